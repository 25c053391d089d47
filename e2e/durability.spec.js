import { Player } from "./support/player.js";
import { ROOMY_2048 } from "./support/setups.js";
import { untilStored } from "./support/storage.js";
import { expect, test } from "./support/test.js";

test("a browser that is killed in mid-game loses no move", async ({ playwright, launchOptions, baseURL }, info) => {
  async function launch() {
    const context = await playwright.chromium.launchPersistentContext(info.outputPath("profile"), { ...launchOptions, baseURL });
    const player = await Player.at(context.pages()[0]);
    await player.open(ROOMY_2048);
    return [context, player];
  }
  const [doomed, before] = await launch();
  const { processInfo } = await (await doomed.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const moves = "LURD".repeat(5);
  await before.keys(moves);
  await untilStored(before.page, moves);
  const closed = doomed.waitForEvent("close");
  // The browser goes first, so that it never sees the others die and gets to write nothing more.
  for (const { id } of processInfo.toSorted((a, b) => (b.type === "browser") - (a.type === "browser"))) {
    try {
      process.kill(id, "SIGKILL");
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  }
  await closed;

  const [revived, after] = await launch();
  expect(await after.actions()).toBe(moves);
  await revived.close();
});

test("a reload in the same instant as a key keeps that move", async ({ page, player }) => {
  await page.addInitScript(() => addEventListener("keydown", () => location.reload()));
  await player.open(ROOMY_2048);
  for (const key of ["ArrowLeft", "ArrowUp", "ArrowRight"]) {
    await Promise.all([page.waitForEvent("load"), page.keyboard.press(key)]);
    await expect(player.board).toBeVisible();
  }
  expect(await player.actions()).toBe("LUR");
});

test("two tabs can take turns at one game", async ({ context, player }) => {
  await player.open(ROOMY_2048);
  const tabs = [player, await Player.at(await context.newPage())];
  await tabs[1].open(ROOMY_2048);
  for (const [turn, move] of [..."LURD"].entries()) {
    await tabs[turn % 2].keys(move);
    for (const tab of tabs) await expect(tab.figure("Moves")).toHaveText(String(turn + 1));
  }
  await player.reload();
  expect(await player.actions()).toBe("LURD");
});

test("each preset and size keeps its own game", async ({ player }) => {
  await player.open("/#/2048");
  const played = new Map();
  for (const preset of [["Classic", "5×5"], ["Classic", "4×4"], ["Variants", "Toolbox"]]) {
    await player.choosePreset(...preset);
    expect(await player.actions()).toBe("");
    await player.keys("LRU");
    played.set(preset, await player.result());
  }
  await player.reload();
  for (const [preset, result] of played) {
    await player.choosePreset(...preset);
    expect(await player.result()).toEqual(result);
  }
});

test("a custom game is offered again after a switch of mode", async ({ player }) => {
  await player.open("/#/2048");
  await player.openCustomForm();
  await player.fill({ Rows: 4, Columns: 6, Hammers: 7 });
  await player.follow(player.button("Start game"));
  await player.keys("LRU");
  const played = await player.result();
  await player.choosePreset("Classic", "5×5");
  await player.keys("LRU");
  await player.openChooser();
  const offered = player.dialog.getByRole("group", { name: "Your custom games" }).getByRole("button");
  await expect(offered).toHaveText([/^Custom 4×6 · Hammers 7/]);
  await player.follow(offered);
  expect(await player.result()).toEqual(played);
});

test("a lost connection to storage is made again, and an export is refused while that fails", async ({ page, player }) => {
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      if (window.losses > 0 && window.losses--) this.close();
      return transaction.apply(this, given);
    };
  });
  await player.open(ROOMY_2048);
  await player.keys("LU");
  await untilStored(page, "LU");
  await player.openSettings();
  await page.evaluate(() => (window.losses = 1));
  const { games } = JSON.parse(await player.download(player.button("Export everything")));
  expect(games.map((game) => game.record.actions)).toEqual(["LU"]);

  const downloads = [];
  page.on("download", (file) => downloads.push(file));
  await page.evaluate(() => (window.losses = Infinity));
  await player.button("Export everything").click();
  await expect(player.alert).toContainText("does not answer");
  expect(downloads).toEqual([]);
});

test("Snake comes back paused, and goes on when asked", async ({ page, player }) => {
  await player.freezeTime();
  await player.open("/#/snake");
  await player.keys("U");
  await player.reload();
  await page.clock.runFor(1000);
  await expect(player.banner("Paused")).toBeVisible();
  expect(await player.actions()).toBe("U");
  await player.button("Resume", player.banner("Paused")).click();
  for (let second = 0; second < 6; second++) await page.clock.fastForward(1000);
  expect(await player.actions()).toMatch(/^UU+$/);
});

test("with storage full the game plays on, says so once, and is saved when there is room", async ({ page, player }) => {
  await player.open(ROOMY_2048);
  await player.keys("L");
  await untilStored(page, "L");
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.full = true;
    IDBObjectStore.prototype.put = function (...row) {
      const request = put.apply(this, row);
      // A browser that is out of room takes the request, and then aborts the transaction.
      if (window.full) request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
  });
  await player.keys("U");
  await expect(player.alert).toContainText("blocked or full");
  await player.button("Close", player.alert).click();
  await player.keys("RD");
  await page.goto("/#/");
  await player.open(ROOMY_2048);
  expect(await player.actions()).toBe("LURD");
  await expect(player.alert).toBeHidden();

  await page.evaluate(() => (window.full = false));
  await player.keys("L");
  await untilStored(page, "LURDL");
});
