// What a browser may have to download, in kB as the server sends it. `cargo xtask web --size` prints today's sizes.

/** Until a board is playable, with the headers. A link also needs the part that reads it. Plain HTTP gets gzip. */
export const FIRST_DOWNLOAD = { route: 150, link: 160, gzip: 180 };

/** Every part that `lazy!` names needs a limit here. */
export const PARTS = {
  account: 151,
  admin: 27,
  analysis: 34,
  around: 3,
  board_2048: 6,
  board_snake: 7,
  board_sokoban: 8,
  branch: 3,
  coach: 16,
  custom: 17,
  daily: 16,
  errors: 4,
  game_2048: 14,
  game_snake: 20,
  game_sokoban: 23,
  history: 22,
  home: 21,
  leaderboard: 121,
  levels: 128,
  link: 11,
  menu: 8,
  progress: 20,
  projector: 76,
  ranked: 102,
  replay: 23,
  review: 54,
  room: 35,
  room_door: 17,
  scenery: 19,
  settings: 59,
  share: 34,
  sound: 3,
  solver: 44,
  study: 45,
};
