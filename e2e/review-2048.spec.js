import { checker } from "./support/axe.js";
import { expectTidy } from "./support/geometry.js";
import { HANDS } from "./support/player.js";
import { storedRows, untilStorageRests } from "./support/storage.js";
import { expect, link, test } from "./support/test.js";

/** On each of these only down and left slide. Down loses at once, and left lines up a run of merges. */
const TRAPS = [
  [
    [4, 16, 4],
    [64, 8, 32],
    [0, 128, 8],
  ],
  [
    [4, 16, 4, 16],
    [64, 8, 32, 4],
    [0, 128, 8, 32],
  ],
];

const line = (player) => player.page.locator("#hint");
const move = (player, name) => player.page.locator(".four-moves").getByRole("button", { name });

async function loseAndReview(player, board) {
  await player.open(link("2048", { board, spawn: [[2, 1]] }));
  await player.keys("D");
  await player.follow(player.button("Review"));
  await expect(line(player)).toContainText("Move 1: you went down, but left was better.");
  await untilStorageRests(player.page);
}

for (const [name, hand] of Object.entries(HANDS)) {
  test(`by ${name}, a mistake is explained, played out, tried again and drilled`, async ({ page, player }) => {
    await loseAndReview(player, TRAPS[1]);
    await expect(line(player)).toContainText("Going down, the risk of being stuck at once is 100%. Going left, it is 0%.");
    await expect(move(player, "up not possible")).toBeDisabled();
    await expect(move(player, "up not possible")).toHaveText("✕");
    await expect(move(player, "down")).toHaveText("0.0%");
    await expect(player.button("Move 1 Turning point")).toHaveAttribute("aria-pressed", "true");
    for (const [way, words] of [
      ["down", /^After down, this try is stuck at move 1/],
      ["left", /^After left, .* move ([2-9]|1\d)/],
    ]) {
      await move(player, way).focus();
      await hand.press(player, move(player, way), "Enter");
      await expect(line(player)).toHaveText(words);
    }

    await hand.press(player, player.button("Try this again"), "r");
    for (const [way, words] of [
      ["D", "Not down."],
      ["L", "Yes: left is the best move."],
    ]) {
      await expect(line(player)).toContainText("Find a better move.");
      await expect(move(player, "left")).toHaveText("?");
      await hand.go(player, way);
      await expect(line(player)).toContainText(words);
      await hand.press(player, player.button("Undo"), "z");
    }
    await hand.press(player, player.button("Back to review"), "Escape");
    await expect(line(player)).toContainText("The game turned here.");

    await player.follow(player.button("Close"));
    await player.menu("Drills");
    await expect(player.figure("Drill")).toHaveText("1/1");
    await hand.go(player, "D");
    await expect(page.getByText("This drill will come back.", { exact: true })).toBeVisible();
    await hand.press(player, player.button("Next"), "n");
    await hand.press(player, player.button("Next round"), "Enter");
    await expect(line(player)).toContainText("Find a better move.");
    await hand.go(player, "L");
    await hand.press(player, player.button("Next"), "n");
    await expect(page.locator("main")).toContainText("Right at the first try: 1 of 1.No drills are waiting.");
  });
}

test("the coach's moves are never held against the player, and the player's own after them are", async ({ page, player }) => {
  await player.open(link("2048", { rows: 8, cols: 8, start_tiles: 8 }));
  await player.keys("L");
  await player.menu("Autoplay");
  await expect.poll(() => player.actions()).toMatch(/.../);
  await player.button("Stop").click();
  await player.keys("LURD");
  const played = await player.actions();
  await player.tool("Restart").click();
  await player.menu("History");
  await player.follow(page.locator(".games a").last());
  await player.follow(player.button("Review"));
  const chart = page.getByRole("slider", { name: /chart/ });
  await chart.fill("1");
  await expect(line(player)).toContainText("Move 2: the coach went");
  await expect(player.button("Try this again")).toBeDisabled();
  for (const index of [0, played.length - 1]) {
    await chart.fill(String(index));
    await expect(line(player)).toHaveText(new RegExp(`^Move ${index + 1}: (you went|\\w+ was the best)`));
  }
});

test("reviews leave drills of any size and a chart of accuracy, and a link's review leaves nothing", async ({ page, player }) => {
  const shared = link("2048", { board: TRAPS[0] }, { actions: "D" });
  await player.open(shared.replace("#/", "#/review/"));
  await expect(line(player)).toContainText("Move 1 went down, but left was better.");
  for (const board of TRAPS) await loseAndReview(player, board);
  await player.open("/#/2048/drills");
  await expect(player.figure("Drill")).toHaveText("1/2");
  await expect(player.board.locator(".tile")).toHaveCount(8);
  await player.button("Next").tap();
  await expect(player.board.locator(".tile")).toHaveCount(11);
  await player.button("Show the move").tap();
  await checker(player)("a drill", page.locator(".arrow.best"));
  await page.goto("/#/history/2048");
  const games = page.getByRole("list", { name: "Accuracy of reviewed games" }).getByRole("listitem");
  await expect(games).toHaveText([/: 0\.0%$/, /: 0\.0%$/]);
  await checker(player)("the history", games.first());
});

test("the history gives the review's accuracy, in rows of at most three lines on a phone", async ({ page, player }) => {
  await player.open(link("2048", { rows: 3, cols: 3 }));
  while ((await player.result()).status === "playing") await player.keys("LDRU".repeat(5));
  await player.follow(player.button("Review"));
  await expect(player.figure("Accuracy")).toHaveText(/^\d+\.\d%$/);
  const accuracy = await player.figure("Accuracy").textContent();
  await expect.poll(() => storedRows(page)).toHaveProperty(["doc/study/accuracy"]);
  await page.goto("/#/history/2048");
  await expect(page.getByText(`Latest ${accuracy} · average ${accuracy} · best ${accuracy}`)).toBeVisible();
  const lines = (parts) => parts.map((part) => Math.round(part.offsetHeight / parseFloat(getComputedStyle(part).lineHeight)));
  const [tags, details] = await page.locator(".ranked .parts").evaluateAll(lines);
  expect(tags).toBeLessThanOrEqual(2);
  expect(details).toBe(1);
});

test("the drills lead back to the game or review that opened them, in any round, and else to 2048", async ({ page, player }) => {
  const back = (name) => player.follow(page.getByRole("link", { name }));
  await loseAndReview(player, TRAPS[1]);
  await player.button("Try this again").click();
  await player.follow(page.getByRole("link", { name: "Go to your drills" }));
  await player.button("Next").click();
  await player.follow(player.button("Next round"));
  await back("Back to review");
  await player.follow(player.button("Close"));
  const game = page.url();
  await player.menu("Drills");
  await expect(player.figure("Drill")).toBeVisible();
  await back("Back to the game");
  await expect(page).toHaveURL(game);

  await player.open("/#/snake");
  await player.open("/#/2048/drills");
  await back("Back to the game");
  await expect(page).toHaveURL(/#\/2048$/);
});

test("the review and a retry are tidy and accessible", async ({ page, player }) => {
  await loseAndReview(player, TRAPS[1]);
  await checker(player)("the review", page.locator(".arrow.best"));
  await expectTidy(player, "the review");
  await player.button("Try this again").click();
  await player.keys("L");
  await expect(line(player)).toContainText("Yes:");
  await expectTidy(player, "a retry");
});
