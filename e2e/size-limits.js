// What a browser may have to download, in kB as the server sends it. `cargo xtask web --size` prints today's sizes.

/** Until a board is playable, with the headers. A link also needs the part that reads it. Plain HTTP gets gzip. */
export const FIRST_DOWNLOAD = { route: 150, link: 160, gzip: 180 };

/** Every part that `lazy!` names needs a limit here. */
export const PARTS = {
  account: 150,
  admin: 30,
  analysis: 34,
  around: 4,
  board_2048: 7,
  board_snake: 7,
  board_sokoban: 9,
  branch: 4,
  coach: 15,
  custom: 16,
  daily: 18,
  errors: 5,
  game_2048: 16,
  game_snake: 19,
  game_sokoban: 25,
  history: 22,
  home: 21,
  leaderboard: 118,
  levels: 125,
  link: 13,
  menu: 12,
  progress: 24,
  projector: 90,
  ranked: 98,
  replay: 23,
  review: 54,
  room: 40,
  room_door: 20,
  scenery: 19,
  settings: 58,
  share: 36,
  sound: 4,
  solver: 42,
  study: 43,
};
