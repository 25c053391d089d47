import { checker } from "./support/axe.js";
import { expectTidy } from "./support/geometry.js";
import { expect, link, test } from "./support/test.js";

const PAGE = "/#/2048/analysis";
const BOARD = [
  [2, 0, 0],
  [4, 8, 0],
  [64, 32, 16],
];

const line = (player) => player.page.locator("#hint");
const move = (player, name) => player.page.getByRole("button", { name: new RegExp(`^${name}: `) });
const isAssisted = async (player) => (await player.record()).meta?.assisted === true;
const position = (player) => player.page.evaluate(() => location.hash.replace("#/2048/analysis/", ""));
const expectPosition = (player, rows) => expect.poll(() => position(player)).toBe(rows);

async function tapCell(player, row, col) {
  await player.drawn();
  await player.drawn();
  const { width, height } = await player.board.boundingBox();
  await player.board.tap({ position: { x: ((col + 0.5) * width) / 3, y: ((row + 0.5) * height) / 3 } });
}

test("by touch, a position is set up, played on, stepped through and shared", async ({ page, player }) => {
  await player.open(PAGE);
  await player.button("Size").tap();
  for (const name of ["Rows", "Columns"]) await player.dialog.getByRole("combobox", { name }).selectOption("3");
  await player.button("Show it").tap();
  await expect(player.dialog).toHaveCount(0);
  await player.button("8").tap();
  for (const col of [0, 1, 2, 2]) await tapCell(player, 0, col);
  await player.button("Larger numbers").tap();
  await tapCell(player, 1, 0);
  await expectPosition(player, "8,8,0/2048,0,0/0,0,0");
  await player.button("Done").tap();
  await expect(move(player, "Left")).toHaveAccessibleName(/\d%$/);
  await expect(move(player, "Up")).toHaveAccessibleName("Up: not possible");
  await expect(move(player, "Up")).toHaveText("✕");

  await player.swipes("L");
  await player.button("4").tap();
  await tapCell(player, 0, 0);
  await expectPosition(player, "16,0,0/2048,0,0/0,0,0;due=1");
  await tapCell(player, 2, 2);
  await expectPosition(player, "16,0,0/2048,0,0/0,0,4");
  await player.button("They fall").tap();
  await move(player, "Right").tap();
  await expect(player.tile(2).or(player.tile(4))).toHaveCount(2);
  await player.button("Step back").tap();
  await player.button("Share").tap();
  await expect(player.dialog.getByRole("textbox")).toHaveValue(new URL(`${PAGE}/16,0,0/2048,0,0/0,0,4`, page.url()).href);
  await player.reload();
  await expect(player.tile(2048)).toHaveCount(1);
  await expectPosition(player, "16,0,0/2048,0,0/0,0,4");
});

test("by keyboard, a position is typed, changed and played on, and faults are named", async ({ page, player }) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await player.open(PAGE);
  await player.button("Position as text").press("Enter");
  await player.dialog.getByRole("textbox").fill("2 2 0\n0 3 0");
  await press("Tab", "Enter");
  await expect(player.dialog.getByRole("alert")).toContainText("Row 2, column 2: “3” is not a tile");
  await player.dialog.getByRole("textbox").fill("２，２，。／－ ８ ０");
  await press("Tab", "Enter");
  await expectPosition(player, "2,2,0/0,8,0");
  await press("ArrowDown", "ArrowDown", "+", "Enter", "ArrowRight", "Delete");
  await expectPosition(player, "2,2,0/4,0,0");
  await expect(player.announcer).toContainText("empty, row 2 column 2");
  await press("e", "ArrowLeft", "ArrowRight", "ArrowRight", "Enter");
  await expectPosition(player, "4,2,0/4,0,0");
  await expect(page.getByRole("cell")).toHaveText(["4", "2", "empty", "4", "empty", "empty"]);
  await expect(player.announcer).toContainText("Best move:");
  await press("z", "z", "y");
  await expectPosition(player, "4,0,0/4,0,0;due=1");
  await player.reload();
  await press("f");
  await expect(page.getByRole("cell", { name: "empty" })).toHaveCount(3);

  await page.goto(`${PAGE}/2%2C0/0`);
  await expect(page.locator(".failure")).toContainText("Row 2 has a length of 1");
});

test("the menu opens the live position with its rules, and that is help", async ({ page, player }) => {
  await player.open(link("2048", { board: BOARD, spawn: [[8, 1]] }));
  await player.button("Menu").click();
  await expect(player.button("Analyse this position")).toBeVisible();
  await expect(player.button("Grade my moves")).toHaveCount(0);
  await player.follow(player.button("Analyse this position"));
  await expectPosition(player, "2,0,0/4,8,0/64,32,16;new=8:1");
  await expect(line(player)).toContainText("Best move:");
  await checker(player)("the analysis board", player.board);
  await player.follow(page.getByRole("link", { name: "Back to the game" }));
  expect(await isAssisted(player)).toBe(true);
});

test("the back arrow leads to the same move of a review, and after a shared link to 2048", async ({ page, player }) => {
  await player.open(link("2048", {}, { actions: "LDRU" }));
  await player.follow(player.button("Review"));
  await expect(page.locator(".outlook svg")).toBeVisible();
  await page.getByRole("slider").fill("1");
  await player.follow(player.button("Analyse this position"));
  await player.follow(page.getByRole("link", { name: "Back to review" }));
  await expect(page.locator(".outlook svg")).toBeVisible();
  await expect(page.getByRole("slider")).toHaveValue("1");

  await player.open("/#/snake");
  await player.open(`${PAGE}/2,0/0,4`);
  await player.follow(page.getByRole("link", { name: "Back to the game" }));
  await expect(page).toHaveURL(/#\/2048$/);
});

test("the analysis board is tidy while a tile is due and while it is set up", async ({ player }) => {
  await player.open(`${PAGE}/2,0,0/4,8,0/64,32,16;due=1`);
  await expectTidy(player, "a tile is due");
  await player.button("Set up").click();
  await player.button("Larger numbers").click();
  await expectTidy(player, "setting up");
  await checker(player)("setting up", player.button("Done"));
});

test("Practice grades each move once asked to, and that is help", async ({ page, player }) => {
  await player.open(link("2048", { board: BOARD, undos: null }));
  await player.menu("Grade my moves");
  await expect(line(player)).toContainText("grades each move");
  expect(await isAssisted(player)).toBe(false);
  await player.swipes("U");
  await expect(line(player)).toContainText(/You went up: (the best|a)/);
  await expect(player.announcer).toContainText("You went up:");
  expect(await isAssisted(player)).toBe(true);
  await page.keyboard.press("z");
  await expect(line(player)).toContainText("grades each move");

  await player.reload();
  await expect(line(player)).toContainText("grades each move");
  await player.keys("R");
  await expect(line(player)).toContainText(/You went right: (the best|a)/);
  await player.menu("Stop grading");
  await expect(line(player)).toContainText("Equal tiles merge");
});
