import { readFileSync } from "node:fs";
import { HANDS } from "./support/player.js";
import { HALL } from "./support/setups.js";
import { expect, test } from "./support/test.js";

const LEVELS = readFileSync(new URL("../crates/levels/packs/campaign-solutions.txt", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split("|"))
  .map(([title, solution], index) => ({ name: `${index + 1} · ${title}`, solution }));

// On a busy machine a press could otherwise last long enough to count as held.
test.beforeEach(({ player }) => player.freezeTime());

async function solve(player, hand, { name, solution }) {
  await expect(player.page.getByRole("heading", { level: 1 })).toContainText(name);
  await hand.go(player, solution);
  await player.page.clock.fastForward(1000);
  expect(await player.actions()).toBe(solution);
  await expect(player.figure("Moves")).toHaveText(String(solution.length));
  await expect(player.figure("Pushes")).toHaveText(String(solution.match(/[A-Z]/g).length));
}

const goOn = (player, hand) => hand.press(player, player.button("Next level", player.banner("Solved!")), "Enter");
const closing = (player) => player.banner("That was the last level!");

test("by keyboard: every level leads on to the next, and the last to a closing message", async ({ player }) => {
  expect(LEVELS.length).toBeGreaterThanOrEqual(12);
  await player.open("/#/sokoban");
  for (const level of LEVELS) {
    await solve(player, HANDS.keyboard, level);
    if (level !== LEVELS.at(-1)) await goOn(player, HANDS.keyboard);
  }
  await expect(closing(player)).toContainText("Thank you for playing.");
  await player.button("Levels", closing(player)).click();
  await expect(player.dialog.getByRole("img", { name: "solved" })).toHaveCount(LEVELS.length);
});

test("by touch: the first levels, their marks in the picker, and the last level", async ({ player }) => {
  await player.open("/#/sokoban");
  for (const level of LEVELS.slice(0, 2)) {
    await solve(player, HANDS.touch, level);
    await goOn(player, HANDS.touch);
  }
  await player.reload();
  await player.openChooser();
  const cards = player.dialog.getByRole("button", { name: /^\d+ · / });
  await expect(cards.locator(".thumbnail svg")).toHaveCount(LEVELS.length);
  const marked = cards.filter({ has: player.page.getByRole("img", { name: "solved" }) });
  await expect(marked).toHaveText([LEVELS[0].name, LEVELS[1].name]);
  await cards.last().tap();
  await solve(player, HANDS.touch, LEVELS.at(-1));
  await expect(closing(player)).toBeVisible();
});

test("the buttons walk, undo, redo and restart, and redo outlives a reload", async ({ page, player }) => {
  await player.open(HALL);
  await expect(player.tool("Undo")).toBeDisabled();
  for (const name of ["Up", "Up", "Right", "Down", "Left"]) await player.button(name).tap();
  expect(await player.actions()).toBe("urdl");
  await player.tool("Undo").tap();
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press("z");
  await expect(player.figure("Moves")).toHaveText("0");
  await player.reload();
  await player.tool("Redo").tap();
  await page.keyboard.press("y");
  await player.keys("R");
  expect(await player.actions()).toBe("urr");
  await expect(player.tool("Redo")).toBeDisabled();
  await player.tool("Restart").tap();
  await expect(player.figure("Moves")).toHaveText("0");
});

test("a held key walks at least every 150 ms until it is let go", async ({ page, player }) => {
  await player.open(HALL);
  await page.keyboard.down("ArrowRight");
  expect(await player.actions()).toBe("r");
  await page.clock.runFor(300);
  const started = (await player.actions()).length;
  await page.clock.runFor(4 * 150);
  await page.keyboard.up("ArrowRight");
  const walked = (await player.actions()).length;
  expect(walked - started).toBeGreaterThanOrEqual(4);
  await page.clock.fastForward(1000);
  expect(await player.actions()).toHaveLength(walked);
});
