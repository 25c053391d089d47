// The home page remembers the player: their boards, goals and dailies.
import { checker } from "./support/axe.js";
import { badge, crash, join, score, test as hosted } from "./support/leaderboard.js";
import { Player, spelled } from "./support/player.js";
import { pack } from "./support/sokoban.js";
import { holdOpening, storedRows, untilStored } from "./support/storage.js";
import { excuseFailedRequests, expect, test } from "./support/test.js";

const card = (page, name) => page.getByRole("navigation").getByRole("link", { name });
const daily = (within, name) => within.getByRole("link", { name: `Daily ${name}` });
const tiles = (within) => within.locator("[data-value]:not([data-leaving])").allTextContents().then((all) => all.sort());

async function finishDailySnake(player) {
  await player.keys("U");
  await player.page.keyboard.press("k");
  await expect(player.button("Share result")).toBeVisible();
}

/** A finished daily of Snake, as an export has it. */
function dailyOf(date) {
  const record = { v: 1, game: "snake", seed: date.replaceAll("-", ""), actions: "U" };
  return { id: record.seed.repeat(2), record, cursor: 1, daily: true, stopped: true, time: Date.parse(`${date}T08:00Z`) };
}

async function importGames(player, games) {
  await player.importFile(JSON.stringify({ format: "gezi-export", version: 1, games }));
  await expect(player.alert).toContainText(`Games added: ${games.length}`);
  await player.page.goto("/");
}

test.use({ timezoneId: "UTC" });

test("a first visit has the rules, no figures, and no part for them", async ({ page }) => {
  const parts = [];
  page.on("request", (request) => parts.push(request.url()));
  await page.goto("/");
  await expect(page.getByText("Equal tiles merge.")).toBeVisible();
  await expect(page.getByText(/Continue|Best|streak/)).toHaveCount(0);
  expect(parts.filter((address) => /part-progress|later/.test(address))).toEqual([]);
});

test("a card shows the player's board, best and goal, and continues the game", async ({ page, player }) => {
  await player.open("/#/sokoban");
  await player.keys(spelled(pack("campaign-solutions").split("\n")[0].split("|")[1]));
  await player.open("/#/2048");
  await score(player);
  const [played, board] = [await player.result(), await tiles(player.board)];
  await page.goto("/#/");
  await expect(card(page, "2048")).toContainText(`Best ${played.score}Make 128Continue`);
  expect(await tiles(card(page, "2048"))).toEqual(board);
  await expect(card(page, "Sokoban")).toContainText("Stars 31 of 108Continue");
  await expect(card(page, "Snake")).toContainText("Steer to the fruit.");
  await player.follow(card(page, "2048"));
  expect(await player.result()).toEqual(played);
});

test("home follows a game in another tab", async ({ context, page }) => {
  await page.goto("/");
  await expect(page.getByText("Equal tiles merge.")).toBeVisible();
  const other = await Player.at(await context.newPage());
  await other.open("/#/2048");
  await score(other);
  await expect(card(page, "2048")).toContainText(`Best ${(await other.result()).score}`);
  await expect.poll(() => tiles(card(page, "2048"))).toEqual(await tiles(other.board));
});

test("home is there before storage answers, with its pictures pale meanwhile", async ({ page, player }) => {
  await player.open("/#/2048");
  await player.keys("LURD");
  await untilStored(page, (await player.record()).actions);
  await holdOpening(page);
  await page.goto("/");
  await expect(page.locator("#health")).toContainText("Waiting");
  await expect(card(page, "2048")).toBeVisible();
  await expect(card(page, "2048").locator(".picture")).toHaveCSS("filter", "saturate(0.3)");
  await page.evaluate(() => window.letOpen());
  await expect(card(page, "2048")).toContainText("Continue");
});

for (const [width, height] of [[360, 640], [390, 844], [844, 390], [1280, 800]]) {
  test(`cards are whole before the player's progress arrives, and stay in place at ${width}×${height}`, async ({ page, player }) => {
    await page.setViewportSize({ width, height });
    await player.open("/#/2048");
    await score(player);
    await untilStored(page, (await player.record()).actions);
    let letThrough;
    const allowed = new Promise((resolve) => (letThrough = resolve));
    await page.route(/part-progress/, (route) => allowed.then(() => route.continue()));
    await page.goto("/");
    await expect(page.locator(".picture > :visible")).toHaveCount(3);
    await expect(page.getByText("Equal tiles merge.")).toBeVisible();
    const places = () => page.locator(".card, .picture, .today").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const before = await places();
    letThrough();
    await expect(card(page, "2048")).toContainText("Continue");
    await expect(card(page, "2048").locator(".picture")).toHaveCSS("filter", "none");
    const shifts = (await places()).flatMap((box, index) => ["top", "bottom", "left"].map((edge) => Math.abs(box[edge] - before[index][edge])));
    expect(Math.max(...shifts)).toBeLessThan(1);
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
  });
}

test("home says so if storage fails, and can try again", async ({ page, player }) => {
  await player.open("/#/2048");
  await player.keys("LURD");
  await untilStored(page, (await player.record()).actions);
  await page.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    window.mend = () => void (IDBDatabase.prototype.transaction = transaction);
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException("broken", "UnknownError");
    };
  });
  await page.goto("/#/");
  await checker(player)("home without storage", page.getByText("storage does not answer"));
  await expect(card(page, "2048").locator(".picture")).toHaveCSS("filter", "saturate(0.3)");
  await page.evaluate(() => window.mend());
  await player.button("Try again").click();
  await expect(card(page, "2048")).toContainText("Continue");
  await expect(page.getByText("storage does not answer")).toHaveCount(0);
});

test("the best of 10,000 games is found", async ({ page, player }) => {
  const line = (index) => `${index.toString(16).padStart(16, "0")} ${1.7e12 + index} ${index} 900 512 2\n`;
  await player.open("/#/2048");
  await player.keys("LURD");
  await untilStored(page, (await player.record()).actions);
  const setup = Object.keys(await storedRows(page)).find((key) => key.startsWith("slot/2048/")).slice("slot/".length);
  await storedRows(page, { [`results/${setup}`]: Array.from({ length: 10_000 }, (_, index) => line(index)).join("") });
  await page.goto("/");
  await expect(card(page, "2048")).toContainText("Best 9999Make 1024");
});

test("today's daily adds to the streak, and a day from the calendar is done but does not", async ({ page, player }) => {
  await page.clock.setFixedTime("2030-01-01T09:00:00Z");
  await importGames(player, [dailyOf("2029-12-31"), dailyOf("2029-12-29")]);
  await expect(page.getByText("1-day streak")).toBeVisible();
  await player.follow(daily(page, "Snake"));
  await finishDailySnake(player);
  await page.goto("/#/");
  await expect(daily(page, "Snake")).toHaveAccessibleName("Daily Snake Score 0 Done");
  await expect(daily(page, "2048")).toHaveAccessibleName("Daily 2048");
  await expect(page.getByText("2-day streak")).toBeVisible();

  await player.button("Past days").click();
  await expect(player.button("2 January")).toBeDisabled();
  await player.button("Previous month").click();
  await player.button("30 December").click();
  await player.follow(daily(player.dialog, "Snake"));
  expect((await player.record()).seed).toBe("20291230");
  await finishDailySnake(player);
  await page.goto("/#/");
  await player.button("Past days").click();
  await player.button("Previous month").click();
  await expect(player.button("30 December, 1 of 3 done")).toBeVisible();
  await expect(page.locator(".streak")).toHaveText("2-day streak");
});

hosted.describe("with leaderboards", () => {
  // Yesterday there has not yet ended everywhere, so the server would still take it.
  hosted.use({ timezoneId: "Pacific/Kiritimati" });

  hosted("they are one tap away, and yesterday's daily is unranked", async ({ page, player, api, faults }) => {
    await join(player, "Ada");
    await page.goto("/#/");
    await page.getByRole("link", { name: "Leaderboard" }).click();
    await expect(page.getByRole("heading", { name: "Leaderboard" })).toBeVisible();
    const yesterday = new Date(Date.now() - 10 * 3.6e6).toISOString().slice(0, 10).replaceAll("-", "");
    await player.open(`/#/snake/daily/${yesterday}`);
    await expect(badge(player)).toHaveText("Unranked");
    await crash(player);
    await expect(badge(player)).toHaveText("Unranked");
    expect((await api(`boards/snake-daily-${yesterday}`)).total).toBe(0);
    excuseFailedRequests(faults);
  });
});

/** Whatever sticks out of the window, or out of its card or button. */
function spills() {
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  for (const box of document.querySelectorAll(".card, .dailies a, .month button, .home .round")) {
    if (box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1) found.push(box.textContent);
  }
  return found;
}

for (const [language, pastDays] of [["en", "Past days"], ["zh", "往日挑战"]]) {
  test(`home and its calendar fit each screen and pass axe: ${language}`, async ({ page, player }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await importGames(player, [dailyOf(new Date().toISOString().slice(0, 10))]);
    for (const game of ["sokoban", "2048"]) {
      await player.open(`/#/${game}`);
      await player.keys("RULDRULD");
    }
    await page.goto(`/?lang=${language}`);
    await checker(player)("home", page.locator(".streak > *"));
    for (const shown of ["home", "calendar"]) {
      for (const [width, height] of [[320, 568], [390, 844], [844, 390], [768, 1024], [1440, 900]]) {
        await page.setViewportSize({ width, height });
        for (const size of ["200%", "100%"]) {
          await page.evaluate((size) => void (document.documentElement.style.fontSize = size), size);
          await expect.poll(() => page.evaluate(spills), `${shown} at ${width}, ${size}`).toEqual([]);
        }
        expect.soft(await page.evaluate(() => document.documentElement.scrollHeight), `${width} wide`).toBe(height);
      }
      if (shown === "home") await player.button(pastDays).click();
      await expect(page.locator(".month i").first()).toBeVisible();
    }
    await checker(player)("calendar", player.dialog);
  });
}
