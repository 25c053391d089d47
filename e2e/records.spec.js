// What the screens say of a game: its best score, whether it is assisted, and its name.
import { Player } from "./support/player.js";
import { expect, link, test } from "./support/test.js";

test.use({ reducedMotion: "reduce" });

const assisted = (player) => player.page.locator("h1 .assisted");
const title = (player) => player.page.getByRole("heading", { level: 1 });

async function scoreAtLeast(player, points) {
  while ((await player.result()).score < points) await player.keys("LDRU");
}

test("a best score survives undo, a new game and a reload", async ({ player }) => {
  await player.open("/#/2048");
  await player.choosePreset("Variants", "Practice");
  await scoreAtLeast(player, 20);
  const best = String((await player.result()).score);
  while ((await player.result()).score > 0) await player.tool("Undo").click();
  await player.tool("New game").click();
  await expect(player.figure("Best")).toHaveText(best);
  await player.reload();
  await expect(player.figure("Best")).toHaveText(best);
});

test("a helped game says so at once, and what came before the help stands", async ({ player }) => {
  await player.open("/#/2048");
  await player.choosePreset("Classic", "6×6");
  await scoreAtLeast(player, 8);
  const before = (await player.result()).score;
  await expect(assisted(player)).toBeHidden();
  await player.button("Hint").click();
  await expect(assisted(player)).toBeVisible();
  await scoreAtLeast(player, before + 1);
  await expect(player.figure("Best")).toHaveText(String(before));
  await player.tool("New game").click();
  await expect(assisted(player)).toBeHidden();
  await expect(player.figure("Best")).toHaveText(String(before));
});

test("a copy restarts where it was made, is still assisted, and does not celebrate an old win", async ({ page, player }) => {
  await player.open(link("2048", { board: [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [1024, 1024, 0, 0]] }));
  await player.keys("L");
  await player.button("Keep going").click();
  await player.keys("UR");
  await player.menu("Share");
  await player.open(await player.sharedLink("Replay link"));
  await page.keyboard.press("ArrowLeft");
  await player.follow(player.button("Play on from here"));
  await expect(title(player)).toContainText("Copy");
  await expect(player.banner("You made 2048!")).toHaveCount(0);
  await player.keys("DR");
  await player.tool("Restart").click();
  expect(await player.actions()).toBe("LU");
  await expect(assisted(player)).toBeVisible();
});

test("unfinished dailies and challenges are in History after an import", async ({ player, stranger }) => {
  for (const address of ["/#/2048/daily/20270131", link("2048", { rows: 5, cols: 5 })]) {
    await player.open(address);
    await scoreAtLeast(player, 4);
  }
  await player.openSettings();
  await stranger.importFile(await player.download(player.button("Export everything")));
  await expect(stranger.alert).toContainText("Games added: 2");
  await stranger.page.goto("/#/history/2048");
  await expect(stranger.page.locator("ol.games:not(.ranked) > li")).toHaveCount(2);
});

test("a day's result is its first try, and an older try resumes as the daily", async ({ context, page, player }) => {
  await player.open("/#/2048");
  await player.keys("LDRU");
  const ordinary = await player.record();
  await player.open("/#/2048/daily/20270131");
  await scoreAtLeast(player, 4);
  const first = await player.result();
  for (const points of [40, 60]) {
    await player.tool("Restart").click();
    await scoreAtLeast(player, points);
  }
  await player.menu("Share");
  await expect(player.picture).toHaveAccessibleName(new RegExp(`first try Score ${first.score} `));
  await page.goto("/#/history/2048");
  await player.follow(page.locator("ol.games:not(.ranked)").getByRole("link").last());
  await player.follow(player.button("Resume this game"));
  await expect(title(player)).toContainText("Daily 2027-01-31");
  expect(await player.result()).toEqual(first);
  const other = await Player.at(await context.newPage());
  await other.open("/#/2048");
  expect(await other.record()).toMatchObject({ seed: ordinary.seed, actions: ordinary.actions });
});

test("custom setups of one size have names of their own, rows first", async ({ player }) => {
  await player.open("/#/2048");
  const names = [];
  for (const fields of [{ Rows: 3, Columns: 5 }, { Hammers: 2 }, { "Target tile": 256 }, { "Target tile": 512 }]) {
    await player.openCustomForm();
    await player.fill(fields);
    await player.follow(player.button("Start game"));
    names.push(await title(player).locator(".variant").textContent());
  }
  expect(names.slice(0, 2)).toEqual(["Custom 3×5", "Custom 3×5 · Hammers 2"]);
  expect(new Set(names).size).toBe(4);
});
