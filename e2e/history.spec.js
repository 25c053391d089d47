import { ORCHARD, REPLAY } from "./support/setups.js";
import { expect, link, test } from "./support/test.js";

const recent = (page) => page.locator("ol.games:not(.ranked)").getByRole("link");

test.beforeEach(({ player }) => player.freezeTime());

test("an abandoned game is in the history until it is brought back", async ({ page, player }) => {
  await player.open("/#/2048");
  await player.keys("LURD");
  const played = await player.result();
  await page.keyboard.press("n");
  await player.menu("History");
  await expect(recent(page)).toHaveText([/unfinished/]);
  await player.follow(recent(page));
  expect(await player.result()).toEqual(played);

  await player.open("/#/2048");
  await player.reload();
  await player.menu("Bring back the previous game");
  await expect(player.announcer).toHaveText("The previous game is back.");
  expect(await player.result()).toEqual(played);
  await player.menu("History");
  await expect(page.getByText("No finished games yet")).toBeVisible();
});

test("the history has figures, streaks and a chart of scores", async ({ page, player }) => {
  await player.open(ORCHARD);
  for (const path of ["RU", "RUUL", "RUU"]) {
    await page.clock.fastForward("24:00:00");
    await player.keys(path[0]);
    for (const turn of path.slice(1)) await player.keys(turn).then(() => page.clock.fastForward(1000));
    await page.keyboard.press("k");
    await player.button("Try again").click();
  }
  await player.menu("History");
  for (const [name, value] of Object.entries({ Games: 3, Wins: 0, Best: 4, Average: 3, "Days in a row": 3 })) {
    await expect(player.figure(name)).toHaveText(String(value));
  }
  await expect(recent(page).locator("b")).toHaveText(["3", "4", "2"]);
  await expect(page.getByRole("figure")).toContainText("last 3 games, highest 4");
  const heights = await page.locator(".chart i").evaluateAll((bars) => bars.map((bar) => bar.offsetHeight));
  expect(heights.map((height) => Math.round((4 * height) / heights[1]))).toEqual([2, 4, 3]);
  await page.getByRole("combobox", { name: "Mode" }).selectOption("All modes");
  await expect(recent(page).first()).toContainText("Custom 4×5");
  await player.button("Sokoban").click();
  await expect(page.getByText("No finished games yet")).toBeVisible();
});

test("an ended game's menu has its replay, and the way back leads through the history to the game", async ({ page, player }) => {
  await player.open("/#/snake");
  await player.keys("U");
  await page.keyboard.press("k");
  await expect(player.banner("Game over")).toBeVisible();
  const played = await player.actions();
  await player.menu("Watch the replay");
  await expect(page.getByRole("slider", { name: "Position" })).toBeVisible();
  expect(await player.actions()).toBe(played);
  await page.getByRole("link", { name: "History" }).click();
  await expect(recent(page)).toHaveCount(1);
  await player.open("/#/snake");
  await player.menu("History");
  await page.getByRole("link", { name: "Back to the game" }).click();
  await expect(player.banner("Game over")).toBeVisible();
});

test("a replay scrubs, steps, plays, pauses and changes speed", async ({ page, player }) => {
  await player.open(REPLAY);
  const [moves, position] = [player.figure("Moves"), page.getByRole("slider", { name: "Position" })];
  await expect(moves).toHaveText("40");
  await position.fill("7");
  expect(await player.actions()).toBe("LURDLUR");
  await player.button("Step back").click();
  await expect(moves).toHaveText("6");
  await player.button("Step forward").click();
  await expect(position).toHaveValue("7");
  await player.board.focus();
  await player.keys("RRL");
  await expect(moves).toHaveText("8");

  async function watchFromStart() {
    await position.fill("0");
    await player.button("Play").click();
    await page.clock.runFor(1300);
    await player.button("Pause").click();
    await player.drawn();
    return Number(await position.inputValue());
  }
  const usual = await watchFromStart();
  expect(usual).toBeGreaterThan(2);
  await page.clock.runFor(1000);
  await expect(moves).toHaveText(String(usual));
  await player.button("Speed 1×").click();
  await player.button("Speed 2×").click();
  expect(await watchFromStart()).toBeGreaterThan(3 * usual);
  await player.board.focus();
  await page.keyboard.press("Space");
  await page.clock.runFor(3000);
  await expect(moves).toHaveText("40");
  await expect(player.button("Play")).toBeVisible();
});

test("a game that is played on from a replay is assisted, and sets no best score", async ({ page, player }) => {
  await player.open(REPLAY);
  await page.getByRole("slider").fill("20");
  await player.follow(player.button("Play on from here"));
  await player.keys("R");
  await player.reload();
  expect(await player.actions()).toBe(`${"LURD".repeat(5)}R`);
  await expect(player.figure("Score")).not.toHaveText("0");
  await expect(player.figure("Best")).toHaveText("0");
  await page.keyboard.press("r");
  await player.menu("History");
  await expect(recent(page)).toHaveText([/assisted/, /assisted/]);
  await expect(player.figure("Games")).toHaveText("2");
  await expect(player.figure("Best")).toHaveCount(0);
});

test("a copy from a replay's start is assisted too", async ({ page, player }) => {
  await player.open(REPLAY);
  await page.getByRole("slider").fill("0");
  await player.follow(player.button("Play on from here"));
  expect((await player.record()).meta.assisted).toBe(true);
});

for (const [kind, address, again, newGames] of [
  ["replaced twice", "/#/2048", "n", 2],
  ["of a daily, replaced once", "/#/2048/daily/20300101", "r", 1],
  ["of a daily that was only left", "/#/2048/daily/20300101", "r", 0],
]) {
  test(`an unfinished game ${kind} is resumed from the history as itself`, async ({ page, player }) => {
    await player.open(address);
    await player.keys("LURD".repeat(3));
    const played = await player.result();
    for (let game = 0; game < newGames; game++) {
      await page.clock.fastForward(1000);
      await page.keyboard.press(again);
      await player.keys("LR");
    }
    await player.menu("History");
    await player.follow(recent(page).last());
    await player.follow(player.button("Resume this game"));
    expect(page.url()).toContain(address);
    await player.reload();
    expect(await player.result()).toEqual(played);
    await expect(player.figure("Best")).toHaveText(String(played.score));
    expect((await player.record()).meta?.assisted).toBeUndefined();
  });
}

test("a game that starts with the target tile is no win", async ({ page, player }) => {
  await player.open(link("2048", { board: [[2048, 0], [0, 2]] }));
  await player.keys("R");
  await player.menu("History");
  await expect(player.figure("Wins")).toHaveText("0");
  await expect(recent(page)).toHaveCount(1);
});
