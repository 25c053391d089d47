import { Player } from "./support/player.js";
import { GAMES, HALL, ROOMY_2048 } from "./support/setups.js";
import { storedRows, untilStored } from "./support/storage.js";
import { expect, link, test } from "./support/test.js";

async function playEachGame(player, check) {
  for (const game of GAMES) {
    await player.open(`/#/${game}`);
    await player.keys(game === "2048" ? "LR" : "R");
    const played = await player.result();
    expect(played.moves, game).toBeGreaterThan(0);
    await check?.(played);
  }
}

async function expectReloadsToKeepEachGame(player) {
  await playEachGame(player, async (played) => {
    await player.reload();
    expect(await player.result()).toEqual(played);
  });
}

test.beforeEach(({ player }) => player.freezeTime());

test("a reload keeps each game", ({ player }) => expectReloadsToKeepEachGame(player));

test.describe("over plain HTTP on a network", () => {
  test.use({ baseURL: ({ server }, use) => use(`http://classroom.test:${new URL(server.url).port}`) });

  test("each game plays and is saved", async ({ page, player }) => {
    await expectReloadsToKeepEachGame(player);
    expect(await page.evaluate(() => window.isSecureContext)).toBe(false);
  });
});

test("a link has its own save, and never costs the game in progress", async ({ player }) => {
  await player.open("/#/2048");
  await player.keys("LR");
  const own = await player.result();
  await player.open(ROOMY_2048);
  await player.keys("LU");
  await player.reload();
  expect(await player.actions()).toBe("LU");
  await player.open("/#/2048");
  expect(await player.result()).toEqual(own);
});

test("a link with moves opens a replay, from which one can play on", async ({ player }) => {
  await player.open(link("2048", { rows: 8, cols: 8 }, { actions: "LURD" }));
  await player.follow(player.button("Play on from here"));
  await expect(player.tool("Restart")).toBeVisible();
  expect(await player.record()).toMatchObject({ seed: "1", setup: { rows: 8, cols: 8 } });
});

test("a new game or a restart by key can be taken back", async ({ page, player }) => {
  for (const [address, key] of [
    ["/#/2048", "n"],
    [HALL, "r"],
  ]) {
    await player.open(address);
    await player.keys("LRU");
    const played = await player.result();
    await page.keyboard.press(key);
    await page.keyboard.press(key);
    await expect(player.figure("Moves")).toHaveText("0");
    await player.button("Take back").tap();
    await expect.poll(() => player.result()).toEqual(played);
  }
});

test("a second tab follows the first", async ({ context, player }) => {
  await player.open(ROOMY_2048);
  const second = await Player.at(await context.newPage());
  await second.open(ROOMY_2048);
  await player.keys("LURD");
  await expect(second.figure("Moves")).toHaveText("4");
});

test("a stale tab does not overwrite a later game", async ({ context, page, player }) => {
  await player.open(ROOMY_2048);
  await player.keys("L");
  await untilStored(page, "L");
  const stale = await Player.at(await context.newPage());
  // As in a tab that was frozen, no word from the other arrives.
  await stale.page.addInitScript(() => delete window.BroadcastChannel);
  await stale.open(ROOMY_2048);
  await player.keys("URD");
  await untilStored(page, "LURD");
  expect(await stale.actions()).toBe("L");

  await stale.keys("R");
  await expect(stale.figure("Moves")).toHaveText("4");
  await player.reload();
  expect(await player.actions()).toBe("LURD");
});

for (const [kind, damage] of [
  ["a corrupt save", (head) => head.slice(0, 20)],
  ["a newer version's save", (head) => JSON.stringify({ ...JSON.parse(head), format: 999 })],
]) {
  test(`${kind} is set aside, with a notice, and play goes on`, async ({ page, player }) => {
    await player.open(ROOMY_2048);
    await player.keys("LU");
    await untilStored(page, "LU");
    const [key, head] = Object.entries(await storedRows(page)).find(([key]) => /^game\/\w+$/.test(key));
    await storedRows(page, { [key]: damage(head) });
    await player.reload();
    await expect(page.getByRole("alert")).toContainText("set aside");
    await player.keys("RD");
    await untilStored(page, "RD");
    expect(Object.values(await storedRows(page))).toEqual(expect.arrayContaining([damage(head), "LU"]));
    await player.reload();
    expect(await player.actions()).toBe("RD");
    await expect(page.getByRole("alert")).toBeHidden();
  });
}

test("corrupt settings do not keep the page from starting", async ({ page, player }) => {
  await page.addInitScript(() => localStorage.setItem("gezi.settings", "{oops"));
  await player.open("/#/2048");
  await expect(page.getByRole("alert")).toContainText("set aside");
});

test("with storage blocked each game plays, and the page says that nothing is saved", async ({ page, player }) => {
  await page.addInitScript(() => {
    function get() {
      throw new DOMException("Access is denied.", "SecurityError");
    }
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  await playEachGame(player);
  await expect(page.getByRole("alert")).toContainText("storage is blocked");
});
