import { createHash } from "node:crypto";
import { checker } from "./support/axe.js";
import { spelled } from "./support/player.js";
import { ROOMY_2048 } from "./support/setups.js";
import { pack } from "./support/sokoban.js";
import { expect, link, test } from "./support/test.js";

const SHORT_LEVEL = link("sokoban", { board: "######\n#@$ .#\n######" });

/** Stands in for the system's share sheet. It notes what it gets, and then fails with the error of this name, if any. */
function addShareSheet(refusal) {
  navigator.canShare = ({ files }) => files.every((file) => file.type === "image/png");
  navigator.share = async ({ files: [file], text, url }) => {
    const isActive = navigator.userActivation.isActive;
    const { width, height } = await createImageBitmap(file);
    window.sent = { isActive, width, height, text, url };
    if (refusal) throw new DOMException("", refusal);
  };
}

/** The pixels of the picture's middle, where the board is. */
const boardPixels = (player) =>
  player.picture.evaluate(async (image) => {
    await image.decode();
    const pen = new OffscreenCanvas(500, 500).getContext("2d");
    pen.drawImage(image, -200, -310);
    const pixels = new Uint32Array(pen.getImageData(0, 0, 500, 500).data.buffer);
    return { colours: new Set(pixels).size, sum: pixels.reduce((sum, pixel) => sum + pixel, 0) };
  });

test("one button on the end card's dialog hands the picture and its link to the share sheet", async ({ page, player, stranger }) => {
  await page.addInitScript(addShareSheet);
  await player.open(SHORT_LEVEL);
  await player.keys("RR");
  await player.button("Share").click();
  await checker(player)("sharing", player.picture);
  await expect(player.dialog.getByRole("textbox")).toHaveCount(0);
  await player.button("Share", player.dialog).click();
  const sent = await (await page.waitForFunction(() => window.sent)).jsonValue();
  expect(sent).toMatchObject({ isActive: true, width: 900, height: 1200, text: expect.stringContaining("Pushes 2 · Moves 2") });
  await stranger.open(sent.url);
  expect(await stranger.result()).toEqual(await player.result());
});

for (const [refusal, buttons] of [["AbortError", 0], ["NotAllowedError", 1]]) {
  test(`only a share sheet that fails gives way to copying: ${refusal}`, async ({ page, player }) => {
    await page.addInitScript(addShareSheet, refusal);
    await player.open(SHORT_LEVEL);
    await player.menu("Share");
    await expect(player.picture).toBeVisible();
    await player.button("Share", player.dialog).click();
    await page.waitForFunction(() => window.sent);
    await expect(player.button("Copy the link")).toHaveCount(buttons);
  });
}

for (const [game, moves] of [["2048", "LURD"], ["snake", "U"], ["sokoban", "RR"]]) {
  test(`the picture shows the position: ${game}`, async ({ page, player }) => {
    await player.open(game === "sokoban" ? SHORT_LEVEL : link(game, { rows: 5, cols: 5 }));
    await player.menu("Share");
    const before = await boardPixels(player);
    expect(before.colours).toBeGreaterThan(20);
    await page.keyboard.press("Escape");
    await expect(player.dialog).toBeHidden();
    await player.keys(moves);
    await expect.poll(() => player.actions()).not.toBe("");
    await player.menu("Share");
    expect((await boardPixels(player)).sum).not.toBe(before.sum);
  });
}

test("the picture of a daily level gives no move away", async ({ player }) => {
  const pictures = [];
  for (const moves of [3, 6]) {
    await player.open("/?lang=en#/sokoban/daily/20270101");
    await player.keys(spelled(pack("daily").split("\n")[0]).slice(moves - 3, moves));
    await player.menu("Share");
    await expect(player.picture).toHaveAccessibleName(new RegExp(`Moves ${moves}$`));
    pictures.push(await boardPixels(player));
    await player.page.goto("about:blank");
  }
  expect(pictures[1]).toEqual(pictures[0]);
});

test("a replay link shows the game to another player, and a challenge link its start", async ({ player, stranger }) => {
  await player.open("/?lang=en#/2048");
  const start = await player.result();
  await player.keys("LURD");
  await player.menu("Share");
  const [replay, challenge] = [await player.sharedLink("Replay link"), await player.sharedLink("Challenge link")];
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

  test("the picture can be saved, and its link is copied without the clipboard API", async ({ page, player }) => {
    await player.open(ROOMY_2048);
    expect(await page.evaluate(() => navigator.clipboard)).toBeUndefined();
    await player.menu("Share");
    const challenge = await player.sharedLink("Challenge link");
    await expect(player.picture).toHaveAttribute("src", /^data:image\/png/);
    await expect(player.picture).toHaveJSProperty("naturalWidth", 900);
    await player.button("Copy the link").click();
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

  test("ends with a result that leads to the day, not to a replay", async ({ baseURL, page, player }) => {
    await page.addInitScript(addShareSheet);
    await player.freezeTime();
    await page.goto("/");
    await player.follow(page.getByRole("link", { name: "Daily Snake" }));
    await player.keys("U");
    await page.keyboard.press("k");
    await player.button("Share result").click();
    const { score, body } = await player.result();
    await player.button("Share", player.dialog).click();
    await expect.poll(() => page.evaluate(() => window.sent)).toMatchObject({
      text: `Gezi Snake · Daily 2030-01-01\nScore ${score} · Length ${body.length} · Moves 1`,
      url: `${baseURL}/#/snake/daily/20300101`,
    });
  });

  test("says so in its result and its replay if it was assisted", async ({ page, player }) => {
    await player.open("/#/snake/daily");
    await player.button("Autopilot").click();
    await expect.poll(async () => (await player.record()).meta?.assisted).toBe(true);
    await page.keyboard.press("k");
    await player.button("Share result").click();
    await expect(player.picture).toHaveAccessibleName(/ · assisted /);
    await player.open(await player.sharedLink("Replay link"));
    await expect(page.getByRole("heading", { level: 1 })).toContainText("assisted");
  });
});
