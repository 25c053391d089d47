import { checker } from "./support/axe.js";
import { holdOpening, untilStored } from "./support/storage.js";
import { expect, link, test } from "./support/test.js";

const ROOMY = link("2048", { rows: 8, cols: 8 });
const sign = (page) => page.locator("#health");

test("slow storage is waited for, under a sign, and is never taken for empty", async ({ page, player }) => {
  await player.open(ROOMY);
  await player.keys("LU");
  await untilStored(page, "LU");
  await holdOpening(page);
  await page.reload();
  await expect(sign(page)).toContainText("Waiting");
  await page.waitForTimeout(4000);
  await expect(player.board).toHaveCount(0);
  await page.evaluate(() => window.letOpen());
  await expect(player.board).toBeVisible();
  expect(await player.actions()).toBe("LU");
  await expect(sign(page)).toBeEmpty();
});

test("where storage never answers, a game can be played meanwhile, and both games are kept", async ({ page, player }) => {
  await player.open("/#/2048");
  await player.keys("LURD");
  const first = await player.record();
  await untilStored(page, first.actions);
  await holdOpening(page);
  await page.reload();
  await expect(player.alert).toContainText("does not answer", { timeout: 60_000 });
  await checker(player)("saves not read", player.alert);
  await player.follow(player.button("Start a new game meanwhile"));
  await expect(player.figure("Best")).toHaveText("–");
  await player.keys("DRUL");
  const second = await player.record();
  await page.evaluate(() => window.letOpen());
  await expect(player.alert).toContainText("Both");
  await player.openSettings();
  const { games } = JSON.parse(await player.download(player.button("Export everything")));
  expect(games.map((game) => game.record.seed).sort()).toEqual([first.seed, second.seed].sort());
});

test("while saving fails a sign stays on every screen, clear of the game", async ({ page, player }) => {
  await player.open(ROOMY);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.full = true;
    IDBObjectStore.prototype.put = function (...row) {
      if (window.full) throw new DOMException("no room", "QuotaExceededError");
      return put.apply(this, row);
    };
  });
  const logged = page.waitForEvent("console", (message) => message.text().includes("QuotaExceededError"));
  await player.keys("L");
  await logged;
  await player.button("Close", player.alert).click();
  await expect(sign(page)).toContainText("Not saving");
  const [strip, header] = [await sign(page).boundingBox(), await page.locator("header").boundingBox()];
  expect(header.y).toBeGreaterThanOrEqual(strip.y + strip.height);
  await page.goto("/#/");
  await player.button("中文").click();
  await expect(sign(page)).toContainText("进度未保存");
  await page.evaluate(() => (window.full = false));
  await untilStored(page, "L");
  await expect(sign(page)).toBeEmpty();
});
