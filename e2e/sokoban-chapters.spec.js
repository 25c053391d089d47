import { CAMPAIGN, SHOWPIECES, cellsOf, crowdedLevel, heading, level, pack, pickLevel, pickShowpiece, pushesIn, tap } from "./support/sokoban.js";
import { excuseFailedRequests, expect, link, test } from "./support/test.js";

const CHAPTERS = pack("chapters").split("\n").map((line) => line.split("|")[0]);
const LAST_OF_FIRST = 11;

const canvas = (player) => player.board.locator("canvas");
const picture = (player) => canvas(player).evaluate((canvas) => canvas.toDataURL());
const finger = (player) => player.board.locator(".finger");
const dressed = (player) => expect(player.page.locator(".stage[data-chapter]")).toBeVisible();

/** The board's pictures after each of some waits. */
async function film(player, ...waits) {
  const pictures = [];
  for (const ms of waits) {
    await player.page.clock.runFor(ms);
    await player.drawn();
    pictures.push(await picture(player));
  }
  return pictures;
}

/** Imports a solution for each of the campaign's first levels. */
async function solveFirst(player, count) {
  const games = pack("campaign").split("\n\n").slice(0, count).map((paragraph, index) => {
    const [board, actions] = [paragraph.replace(/.*\n/, ""), CAMPAIGN[index].solution];
    const record = { v: 1, game: "sokoban", setup: { board }, actions };
    return { id: String(index + 1).padStart(16, "0"), record, cursor: actions.length, time: 1.7e12 + index };
  });
  await player.importFile(JSON.stringify({ format: "gezi-export", version: 1, games }));
  await expect(player.alert).toContainText(`Games added: ${count}`);
}

test("a chapter ends with the level that completes it, not with its last", async ({ player }) => {
  await solveFirst(player, LAST_OF_FIRST - 1);
  await player.open("/#/sokoban");
  for (const [index, title] of [[LAST_OF_FIRST, "Solved!"], [LAST_OF_FIRST - 1, `${CHAPTERS[0]}: the end`]]) {
    await player.openChooser();
    await pickLevel(player, index);
    await dressed(player);
    await player.keys(CAMPAIGN[index].solution);
    await expect(player.banner(title)).toBeVisible();
  }
  await player.reload();
  await expect(player.banner(`${CHAPTERS[0]}: the end`)).toBeVisible();
});

test("a chapter's ending leads to its showpiece, whose stars count at home, and on to the next chapter", async ({ page, player }) => {
  await solveFirst(player, LAST_OF_FIRST);
  await player.open("/#/sokoban");
  await player.openChooser();
  await pickLevel(player, LAST_OF_FIRST);
  await player.keys(CAMPAIGN[LAST_OF_FIRST].solution);
  const ending = player.banner(`${CHAPTERS[0]}: the end`);
  await expect(ending).toContainText("The yard is waiting.");
  await expect(player.button("Next level", ending)).toBeVisible();
  await player.follow(player.button("Showpiece", ending));

  const [{ title, solution }] = SHOWPIECES;
  await player.reload();
  await expect(heading(player)).toContainText(title);
  await expect(player.figure("Par")).toHaveText(String(pushesIn(solution)));
  await player.keys(solution);
  await expect(player.banner("Solved!").getByRole("img")).toHaveAccessibleName("3 of 3 stars");
  await player.openChooser();
  await expect(player.dialog.locator("[aria-current]")).toHaveAccessibleName(new RegExp(`Showpiece · ${title}.*3 of 3 stars`));
  await expect(player.dialog).toContainText("12 of 108 solved");
  await player.button("Close").click();
  await player.follow(player.button("Next level"));
  await expect(heading(player)).toContainText(CAMPAIGN[LAST_OF_FIRST + 1].name);
  await page.goto("/#/");
  await expect(page.locator(".facts > *")).toHaveText(["Stars 39", "12 of 108"]);
});

test("the last showpiece is in the picker, follows the language, and closes the game", async ({ player }) => {
  await player.open("/#/sokoban");
  await player.openChooser();
  await pickShowpiece(player, 8);
  await player.open("/?lang=zh#/sokoban");
  await expect(heading(player)).toContainText("如意云");
  await player.open("/#/sokoban");
  await player.keys(SHOWPIECES[8].solution);
  await expect(player.banner("That was the last level!")).toBeVisible();
});

test("each chapter has its own colours in every theme, and a goal stands out from each floor", async ({ page, player }) => {
  await player.open("/#/sokoban");
  await dressed(player);
  for (const theme of [{ colorScheme: "light" }, { colorScheme: "dark" }].flatMap((it) => ["no-preference", "more"].map((contrast) => ({ ...it, contrast })))) {
    await page.emulateMedia(theme);
    await player.drawn();
    const looks = await page.locator(".stage").evaluate((stage) => {
      const paint = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
      return Array.from({ length: 9 }, (_, chapter) => {
        stage.dataset.chapter = chapter;
        return ["--wall", "--floor"].map((name) => {
          paint.fillStyle = getComputedStyle(stage).getPropertyValue(name);
          paint.fillRect(0, 0, 1, 1);
          return [...paint.getImageData(0, 0, 1, 1).data.slice(0, 3)];
        });
      });
    });
    expect(new Set(looks.map(([wall]) => String(wall))).size, JSON.stringify(theme)).toBe(9);
    const light = (colour) => colour.reduce((sum, value, index) => sum + [0.2126, 0.7152, 0.0722][index] * (value / 255) ** 2.2, 0.05);
    const contrast = (...pair) => Math.max(...pair.map(light)) / Math.min(...pair.map(light));
    // A goal is a red ring on a pale disc, and a crate is pale with a dark side. One of the two must stand out.
    for (const piece of [[[220, 70, 48], [255, 244, 223]], [[237, 180, 92], [130, 80, 31]], [[76, 193, 148], [18, 86, 63]]]) {
      for (const [, floor] of looks) expect(Math.max(...piece.map((colour) => contrast(colour, floor))), `${piece} on ${floor}`).toBeGreaterThan(2.4);
    }
  }
});

test("a level is painted in its chapter's colours, before its chapter's backdrop", async ({ page, player }) => {
  const seen = [];
  await player.open("/#/sokoban");
  for (const index of [0, 50, 100]) {
    await player.openChooser();
    await pickLevel(player, index);
    await expect(page.locator(".stage")).toHaveAttribute("data-chapter", String(Math.floor(index / 12)));
    await expect(page.locator(".stage")).toHaveCSS("background-image", /gradient/);
    seen.push(await page.locator(".backdrop").innerHTML());
    const hasWallColour = (canvas) => {
      const paint = new OffscreenCanvas(1, 1).getContext("2d");
      paint.fillStyle = getComputedStyle(canvas).getPropertyValue("--wall");
      paint.fillRect(0, 0, 1, 1);
      const pixels = (context) => new Uint32Array(context.getImageData(0, 0, context.canvas.width, context.canvas.height).data.buffer);
      return pixels(canvas.getContext("2d")).includes(pixels(paint)[0]);
    };
    expect(await canvas(player).evaluate(hasWallColour)).toBe(true);
  }
  expect(new Set(seen).size).toBe(3);
});

test("without its scenery a level is plain, and is played all the same", async ({ page, player, faults }) => {
  await page.route(/scenery/, (route) => route.abort());
  await player.open("/#/sokoban");
  await player.keys(CAMPAIGN[0].solution);
  await expect(player.banner("Solved!")).toBeVisible();
  await expect(page.locator(".backdrop")).toHaveCount(0);
  await expect(player.alert).toHaveCount(0);
  excuseFailedRequests(faults);
});

test("a finger teaches walking and pushing by tap, without assisting, and only until they are learnt", async ({ player }) => {
  await player.open("/#/sokoban");
  await dressed(player);
  const cell = await cellsOf(canvas(player), 7);
  for (const [words, col] of [["Tap to walk", 2], ["Tap the crate", 3], ["Tap where it goes", 5]]) {
    await expect(finger(player)).toHaveText(words);
    const { x, y } = await finger(player).evaluate((finger) => finger.getBoundingClientRect().toJSON());
    expect(Math.hypot(x - cell(col, 2).x, y - cell(col, 2).y)).toBeLessThan(2);
    await tap(player, { x, y });
  }
  await expect(player.banner("Solved!").getByRole("img")).toHaveAccessibleName("3 of 3 stars");
  await expect(finger(player)).toHaveCount(0);
  await player.follow(player.button("Next level"));
  await player.reload();
  await dressed(player);
  await expect(finger(player)).toHaveCount(0);
});

test.describe("with a mouse", () => {
  test.use({ hasTouch: false, viewport: { width: 1280, height: 800 } });

  test("the lessons say click", async ({ page, player }) => {
    await player.open("/#/sokoban");
    for (const words of ["Click to walk", "Click the crate", "Click where it goes"]) {
      await expect(finger(player)).toHaveText(words);
      const { x, y } = await finger(player).evaluate((finger) => finger.getBoundingClientRect().toJSON());
      await page.mouse.click(x, y);
    }
    await expect(player.banner("Solved!")).toBeVisible();
  });
});

test("the finger taps a few times and rests, stands still for less motion, and leaves a player with keys alone", async ({ page, player }) => {
  const repeats = () => finger(player).evaluate((finger) => finger.getAnimations({ subtree: true }).map((it) => it.effect.getTiming().iterations));
  await player.open("/#/sokoban");
  expect(await repeats()).toEqual([3, 3]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(repeats).toEqual([]);
  await expect(finger(player).locator("svg")).toBeVisible();
  await player.keys("R");
  await expect(finger(player)).toHaveCount(0);
});

test("a blocked step bumps and a crate settles, and neither leaves a trace", async ({ page, player }) => {
  await player.freezeTime();
  await player.open(level("######", "#@$. #", "# $ .#", "######"));
  await dressed(player);
  await player.keys("DU");
  await film(player, 1000);
  for (const [keys, startsAfter] of [["L", 0], ["R", 100]]) {
    await player.keys(keys);
    await film(player, startsAfter);
    const [early, later, rest, stillRest] = await film(player, 50, 80, 1000, 100);
    expect(new Set([early, later, rest]).size, keys).toBe(3);
    expect(stillRest).toBe(rest);
    // A change of theme and back paints everything afresh.
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    }
    expect((await picture(player)) === rest, keys).toBe(true);
  }
});

test("with less motion a move is whole in its first frame", async ({ page, player }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await player.freezeTime();
  await player.open(level("######", "#@$. #", "# $ .#", "######"));
  await dressed(player);
  for (const keys of "LR") {
    await player.keys(keys);
    expect(new Set(await film(player, 0, 100, 1000)).size).toBe(1);
  }
});

test("stars land one by one, as their notes sound", async ({ page, player }) => {
  await player.open(link("sokoban", { board: "#####\n#@$.#\n#####" }, { meta: { par: 1 } }));
  await dressed(player);
  await player.keys("R");
  const touchdown = (star) => parseFloat(getComputedStyle(star).animationDelay) + 0.4 * parseFloat(getComputedStyle(star).animationDuration);
  const stars = page.locator(".banner .stars svg");
  await expect(stars).toHaveCount(3);
  for (const star of [0, 1, 2]) expect(await stars.nth(star).evaluate(touchdown)).toBeCloseTo(0.5 + 0.28 * star);
});

test("on a large level a move is painted first, and counted and saved with the next frame", async ({ page, player }) => {
  await player.open(crowdedLevel());
  await dressed(player);
  await page.evaluate(() => {
    const look = () => ({ picture: document.querySelector(".board canvas").toDataURL(), moves: document.querySelector(".figures dd").textContent });
    window.looks = [look()];
    const next = () => requestAnimationFrame(() => window.looks.push(look()) < 3 && next());
    window.addEventListener("keydown", next, { once: true });
  });
  await player.keys("R");
  await page.waitForFunction(() => window.looks.length === 3);
  const [before, first, second] = await page.evaluate(() => window.looks);
  expect([first.picture !== before.picture, first.moves, second.moves]).toEqual([true, "0", "1"]);
  await player.reload();
  expect(await player.actions()).toBe("R");
});
