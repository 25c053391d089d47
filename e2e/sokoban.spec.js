import { HANDS } from "./support/player.js";
import { HALL } from "./support/setups.js";
import { CAMPAIGN as LEVELS, pack, pickLevel, pushesIn } from "./support/sokoban.js";
import { expect, link, test } from "./support/test.js";

// On a busy machine a press could otherwise last long enough to count as held.
test.beforeEach(({ player }) => player.freezeTime());

async function solve(player, hand, { name, solution }) {
  await expect(player.page.getByRole("heading", { level: 1 })).toContainText(name);
  await hand.go(player, solution);
  await player.page.clock.fastForward(1000);
  expect(await player.actions()).toBe(solution);
  await expect(player.figure("Moves")).toHaveText(String(solution.length));
  await expect(player.figure("Pushes")).toHaveText(String(pushesIn(solution)));
  await expect(player.figure("Par")).toHaveText(String(pushesIn(solution)));
  await expect(player.page.locator(".banner").getByRole("img")).toHaveAccessibleName("3 of 3 stars");
}

const goOn = (player, hand) => hand.press(player, player.button("Next level", player.banner("Solved!")), "Enter");
const closing = (player) => player.banner("That was the last level!");

test("by keyboard: a level leads on to the next, and the last to a closing message", async ({ player }) => {
  await player.open("/#/sokoban");
  const sample = [0, Math.floor(LEVELS.length / 2), LEVELS.length - 2];
  for (const index of sample) {
    await player.openChooser();
    await pickLevel(player, index);
    await solve(player, HANDS.keyboard, LEVELS[index]);
    await goOn(player, HANDS.keyboard);
    await solve(player, HANDS.keyboard, LEVELS[index + 1]);
  }
  await expect(closing(player)).toContainText("Thank you for playing.");
  await player.button("Levels", closing(player)).click();
  await expect(player.dialog).toContainText(`${2 * sample.length} of ${LEVELS.length} solved`);
});

test("stars fall with pushes over par, and the picker keeps the most", async ({ player }) => {
  const stars = player.banner("Solved!").getByRole("img");
  await player.open(link("sokoban", { board: "############\n#          #\n#@$       .#\n#          #\n############" }, { meta: { par: 8 } }));
  const backAndForth = "RurrdLulld";
  for (const [detours, earned] of [[0, 3], [1, 2], [2, 1]]) {
    await player.keys(backAndForth.repeat(detours) + "R".repeat(8));
    await expect(stars).toHaveAccessibleName(`${earned} of 3 stars`);
    await player.tool("Restart").click();
  }
  await player.open("/#/sokoban");
  for (const moves of [LEVELS[0].solution, `r${backAndForth.repeat(2)}RR`]) {
    await player.keys(moves);
    await expect(stars).toBeVisible();
    await player.tool("Restart").click();
  }
  await player.openChooser();
  await expect(player.dialog.getByRole("img", { name: "solved" })).toHaveAccessibleName("solved · 3 of 3 stars");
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
  await expect(cards.first().locator(".thumbnail svg")).toBeVisible();
  const chapter = player.dialog.getByRole("heading", { level: 3 }).first();
  await expect(chapter).toContainText(pack("chapters").split("|")[0]);
  await expect(chapter.getByRole("img")).toHaveAccessibleName(/^6 of \d+ stars$/);
  const marked = cards.filter({ has: player.page.getByRole("img", { name: "solved · 3 of 3 stars" }) });
  await expect(marked).toHaveText([LEVELS[0].name, LEVELS[1].name]);
  await pickLevel(player, LEVELS.length - 1);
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
