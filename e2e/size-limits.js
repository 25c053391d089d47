// What a browser may have to download, in kB as the server sends it. `cargo xtask web --size` prints today's sizes.

/** Until a board is playable, with the headers. A link also needs the part that reads it. */
export const FIRST_DOWNLOAD = { route: 150, link: 160 };

/** Every part that `lazy!` names needs a limit here. */
export const PARTS = {
  coach: 11,
  custom: 7,
  daily: 18,
  history: 8,
  leaderboard: 47,
  levels: 69,
  link: 13,
  ranked: 22,
  replay: 23,
  review: 25,
  settings: 38,
  share: 19,
  solver: 37,
};
