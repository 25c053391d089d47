import { createHash } from "node:crypto";
import { ROOMY_2048 } from "./support/setups.js";
import { expect, link, test } from "./support/test.js";

const shared = (player, name) => player.dialog.getByRole("textbox", { name }).inputValue();

test("a replay link shows the game to another player, and a challenge link its start", async ({ player, stranger }) => {
  await player.open("/?lang=en#/2048");
  const start = await player.result();
  await player.keys("LURD");
  await player.menu("Share");
  const [replay, challenge] = [await shared(player, "Replay link"), await shared(player, "Challenge link")];
  expect(replay).not.toContain("lang=");
  await stranger.open(replay);
  await expect(stranger.page.getByRole("heading", { name: "Replay" })).toBeVisible();
  expect(await stranger.result()).toEqual(await player.result());
  await stranger.open(challenge);
  expect(await stranger.result()).toEqual(start);
  await stranger.keys("LURD");
  expect(await stranger.result()).toEqual(await player.result());
});

test("a game that is too long for a link travels as a file", async ({ player, stranger }) => {
  // Steps there and back, in an order that does not compress.
  const noise = createHash("shake256", { outputLength: 30_000 }).update("walk").digest();
  const actions = [...noise].map((byte) => ["lr", "rl", "ud", "du"][byte % 4]).join("");
  await player.open(link("sokoban", { board: "#######\n#     #\n# @   #\n#   $.#\n#######" }, { actions }));
  await player.button("Share").click();
  await expect(player.dialog).toContainText("Too long for a link");
  await expect(player.dialog.getByRole("textbox", { name: "Replay link" })).toBeHidden();
  await stranger.importFile(await player.download(player.button("Save as a file")));
  await expect(stranger.figure("Moves")).toHaveText("60000");
  expect(await stranger.result()).toEqual(await player.result());
});

test("a link from a newer version, with an illegal move or to a game elsewhere says so", async ({ page, player }) => {
  for (const [address, message] of [
    [link("2048", {}, { v: 2 }), "newer version"],
    [link("sokoban", { board: "#####\n#@$.#\n#####" }, { actions: "l" }), "not valid"],
    ["/#/replay/0123456789abcdef", "not stored in this browser"],
  ]) {
    await page.goto(address);
    await expect(player.alert).toContainText(message);
  }
  await player.alert.getByRole("link", { name: "Home" }).click();
  await expect(page.getByRole("navigation")).toBeVisible();
});

test.describe("over plain HTTP on a network", () => {
  test.use({ baseURL: ({ server }, use) => use(`http://classroom.test:${new URL(server.url).port}`) });

  test("a link is copied without the clipboard API", async ({ page, player }) => {
    await player.open(ROOMY_2048);
    expect(await page.evaluate(() => navigator.clipboard)).toBeUndefined();
    await player.menu("Share");
    const challenge = await shared(player, "Challenge link");
    await player.dialog.getByRole("button", { name: "Copy: Challenge link" }).click();
    await expect(player.alert).toHaveText("Copied.");
    await page.goto("about:blank");
    await page.setContent("<textarea></textarea>");
    await page.getByRole("textbox").press("ControlOrMeta+v");
    await expect(page.getByRole("textbox")).toHaveValue(challenge);
  });
});

test.describe("the daily challenge", () => {
  test.use({ timezoneId: "Asia/Shanghai" });

  test("goes by each player's own date, and is the same game on a date", async ({ player, stranger }) => {
    // At the frozen time it is New Year's Day in Shanghai, and still the evening before for the stranger.
    for (const each of [player, stranger]) await each.freezeTime();
    for (const game of ["2048", "snake"]) {
      for (const each of [player, stranger]) await each.open(`/#/${game}/daily`);
      expect([(await player.record()).seed, (await stranger.record()).seed]).toEqual(["20300101", "20291231"]);
      await stranger.open(player.page.url());
      expect(await stranger.result()).toEqual(await player.result());
    }
  });

  test("ends with a short result for a chat", async ({ baseURL, page, player }) => {
    await player.freezeTime();
    await page.goto("/");
    await player.follow(page.getByRole("link", { name: "Daily Snake" }));
    await player.keys("U");
    await page.keyboard.press("k");
    await player.button("Share result").click();
    const { score, body } = await player.result();
    expect((await shared(player, "Your result")).split("\n")).toEqual([
      "Gezi Snake · 2030-01-01",
      `Score ${score} · Length ${body.length} · Moves 1`,
      `${baseURL}/#/snake/daily/20300101`,
    ]);
  });

  test("says so in its result and its replay if it was assisted", async ({ page, player }) => {
    await player.open("/#/snake/daily");
    await player.button("Autopilot").click();
    await expect.poll(async () => (await player.record()).meta?.assisted).toBe(true);
    await page.keyboard.press("k");
    await player.button("Share result").click();
    expect(await shared(player, "Your result")).toContain(" · assisted\n");
    await player.open(await shared(player, "Replay link"));
    await expect(page.getByRole("heading", { level: 1 })).toContainText("assisted");
  });
});
