import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { link } from "./link.js";
import { BINARY } from "./server.js";

export const level = (...rows) => link("sokoban", { board: rows.join("\n") });

/** Two levels, which `RR` and `LL` solve. The first comes with its solution. */
export const PAIR = `Title: Pair
Author: Gezi

East
######
#@ $.#
######

Solution
rR

West
######
#.$ @#
######
`;

/** The second of three levels starts on line 5 and has a crate too many. */
export const ONE_BROKEN = "#####\n#@$.#\n#####\n\n######\n#@$$.#\n######\n\n#####\n#.$@#\n#####\n";

/** Five cells wide, with 9 for its crate. */
export const NUMERIC = "var map = [3,3,3,3,3, 3,2,9,1,3, 3,3,3,3,3];";

export const pack = (name) => readFileSync(new URL(`../../crates/levels/packs/${name}.txt`, import.meta.url), "utf8").replaceAll("\r", "").trimEnd();

export const pushesIn = (moves) => moves.replace(/[^A-Z]/g, "").length;

export const CAMPAIGN = pack("campaign-solutions")
  .split("\n")
  .map((line) => line.split("|"))
  .map(([title, solution], index) => ({ name: `${index + 1} · ${title}`, solution }));

export const SHOWPIECES = pack("showpiece-solutions")
  .split("\n")
  .map((line) => line.split("|"))
  .map(([title, solution]) => ({ title, solution }));

/** Runs a command of the program that prints one line of JSON. */
export const gezi = (args, input) => JSON.parse(execFileSync(BINARY, [...args.map(String), "--json"], { input }));

export const CROWDED_SIDE = 50;

/** 400 crates on every other cell of an open hall, so that each can be pushed nearly anywhere. */
export function crowdedLevel() {
  const onLattice = (n, first) => n >= first && n < first + 40 && (n - first) % 2 === 0;
  const symbol = (row, col) => {
    if (row % (CROWDED_SIDE - 1) === 0 || col % (CROWDED_SIDE - 1) === 0) return "#";
    if (row === 5 && col === 4) return "@";
    if (onLattice(row, 5) && onLattice(col, 5)) return "$";
    return onLattice(row, 6) && onLattice(col, 6) ? "." : " ";
  };
  return level(...Array.from({ length: CROWDED_SIDE }, (_, row) => Array.from({ length: CROWDED_SIDE }, (_, col) => symbol(row, col)).join("")));
}

export const pickLevel = (player, index) => pick(player, `.level[data-index="${index}"]`);
export const pickShowpiece = (player, chapter) => pick(player, `.level[data-showpiece="${chapter}"]`);

/** Scrolls the open picker until a card is there, and plays its level. */
async function pick(player, card) {
  await player.dialog.locator(".shelf").evaluate((shelf, card) => {
    for (let top = 0; top < shelf.scrollHeight && !shelf.querySelector(card); top += 400) {
      shelf.scrollTop = top;
      shelf.dispatchEvent(new Event("scroll"));
    }
  }, card);
  await player.follow(player.dialog.locator(card));
}

export const heading = (player) => player.page.getByRole("heading", { level: 1 });
export const cards = (player) => player.dialog.locator(".level .name");
export const collections = (player) => player.dialog.getByRole("combobox", { name: "Collection" });

export async function openImport(player) {
  await player.openChooser();
  await player.dialog.locator(".tabs button").first().click();
  await expect(player.dialog.getByRole("textbox")).toBeVisible();
}

export const openFile = (player, name, content) => openFiles(player, { [name]: content });

/** Picks files, given by their names and contents, all at once. */
export async function openFiles(player, files) {
  await openImport(player);
  const picked = Object.entries(files).map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) }));
  await player.dialog.locator("input[type=file]").setInputFiles(picked);
}

/** Answers an import's question whether its solutions are the player's own. */
export const disown = (player) => player.button("No", player.dialog).click();

/** Pastes over the page, outside any field. */
export function paste(player, text) {
  return player.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Gives the middle of a cell, by its column and row on the screen, in a picture of so many cells across. */
export async function cellsOf(picture, across) {
  const { x, y, width } = await picture.boundingBox();
  return (col, row) => ({ x: x + ((col + 0.5) * width) / across, y: y + ((row + 0.5) * width) / across });
}

export async function tap(player, { x, y }) {
  await player.page.touchscreen.tap(x, y);
  await player.drawn();
}

export async function dragMouse({ page: { mouse } }, from, to, steps = 4) {
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps });
  await mouse.up();
}

/** A hold needs frozen time, in which a busy machine cannot turn a swipe into one either. */
export async function dragFinger(player, from, to, holdMs = 0) {
  await player.touch("touchStart", from);
  if (holdMs) await player.page.clock.runFor(holdMs);
  await player.touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  await player.touch("touchMove", to);
  await player.touch("touchEnd");
  await player.drawn();
}

/** Moves two fingers apart, from 20 px on each side of a point to 60 px. */
export async function spread(player, { x, y }) {
  const fingers = (type, gap) =>
    player.devtools.send("Input.dispatchTouchEvent", { type, touchPoints: [-gap, gap].map((dx, id) => ({ x: x + dx, y, id })) });
  await fingers("touchStart", 20);
  for (const gap of [40, 60]) await fingers("touchMove", gap);
  await player.touch("touchEnd");
  await player.drawn();
}
