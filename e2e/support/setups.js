import { link } from "./link.js";

/** A Sokoban level with room to walk ten steps to the right, and one up or down. */
export const HALL = link("sokoban", {
  board: ["##############", "#            #", "# @          #", "#          $.#", "##############"].join("\n"),
});

/** A game of 2048 so roomy that each of the first hundred slides round `LURD` moves something. */
export const ROOMY_2048 = link("2048", { rows: 8, cols: 8, start_tiles: 8 });

export const GAMES = ["2048", "snake", "sokoban"];

/** A game of Snake with a fruit on every free cell, so that each step scores. */
export const ORCHARD = link("snake", { cols: 5, rows: 4, fruits: 16 });

/** A Sokoban level that `RR` solves. */
export const TWO_STEPS = link("sokoban", { board: "######\n#@ $.#\n######" });

/** The replay of 40 moves of 2048. */
export const REPLAY = link("2048", { rows: 8, cols: 8, start_tiles: 8 }, { actions: "LURD".repeat(10) });
