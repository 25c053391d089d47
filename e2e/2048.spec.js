import { centre, HANDS } from "./support/player.js";
import { ROOMY_2048 } from "./support/setups.js";
import { expect, link, test } from "./support/test.js";

async function playToTheEnd(player, hand) {
  while ((await player.result()).status === "playing") await hand.go(player, "LDRU");
}

/** The tiles' values, by where they stand on the screen once they are at rest. */
function shownBoard(player, rows, cols) {
  return player.board.evaluate(
    (board, [rows, cols]) => {
      const area = board.getBoundingClientRect();
      const values = Array.from({ length: rows }, () => Array(cols).fill(0));
      for (const tile of board.querySelectorAll("[data-value]:not([data-leaving])")) {
        const { x, y, width, height } = tile.getBoundingClientRect();
        const row = Math.floor(((y + height / 2 - area.y) / area.height) * rows);
        values[row][Math.floor(((x + width / 2 - area.x) / area.width) * cols)] += Number(tile.textContent);
      }
      return values;
    },
    [rows, cols],
  );
}

for (const [name, hand] of Object.entries(HANDS)) {
  test(`by ${name}: win, keep going, lose, undo, hammer, lose and try again`, async ({ page, player }) => {
    const board = [
      [32, 32, 0],
      [0, 0, 0],
    ];
    await player.open(link("2048", { board, target: 64, undos: 1, hammers: 1 }));
    await hand.go(player, "L");
    const [won, lost] = [player.banner("You made 64!"), player.banner("Game over")];
    await hand.press(player, player.button("Keep going", won), "Enter");
    await expect(won).toBeHidden();

    await playToTheEnd(player, hand);
    await hand.press(player, player.tool("Undo"), "z");
    await expect(lost).toBeHidden();
    await expect(player.tool("Undo")).toHaveText(/0$/);

    await playToTheEnd(player, hand);
    await hand.press(player, player.tool("Hammer"), "h");
    await expect(lost).toBeHidden();
    await hand.press(player, player.tile(64), "Enter");
    await expect(player.tool("Hammer")).toHaveText(/0$/);

    await playToTheEnd(player, hand);
    await expect(lost.locator(".choices > *")).toHaveText(["Try again", "Review", "Share"]);
    const result = await player.result();
    expect(result).toMatchObject({ status: "over", undos_left: 0, hammers_left: 0 });
    await expect(player.figure("Score")).toHaveText(String(result.score));
    await expect(player.figure("Moves")).toHaveText(String(result.moves));
    await expect.poll(() => shownBoard(player, 2, 3)).toEqual(result.board);

    await hand.press(player, player.button("Try again", lost), "Enter");
    await expect(player.figure("Moves")).toHaveText("0");
    await expect(page.getByRole("region")).toBeHidden();
  });
}

const LAST_MOVE = {
  board: [
    [32, 32],
    [8, 16],
  ],
  target: 64,
};

test("a win on the last possible move is shown as a win", async ({ player }) => {
  await player.open(link("2048", LAST_MOVE));
  await player.keys("L");
  expect((await player.result()).status).toBe("over");
  await expect(player.banner("You made 64!")).toBeVisible();
  await expect(player.banner("Game over")).toBeHidden();
  await expect(player.button("Keep going")).toBeHidden();
});

test("a game that stops at its target offers no going on", async ({ player }) => {
  await player.open(link("2048", { board: [LAST_MOVE.board[0], [0, 0]], target: 64, stop_at_target: true }));
  await player.keys("LDR");
  await expect(player.banner("You made 64!").locator(".choices > *")).toHaveText(["Try again", "Review", "Share"]);
  expect(await player.result()).toMatchObject({ status: "won", moves: 1 });
});

test("the hammer prompts, cancels, works by tap and by keys, and is undone", async ({ page, player }) => {
  const board = [
    [2, 4, 0],
    [8, 16, 32],
  ];
  await player.open(link("2048", { board, hammers: 2, undos: 1 }));
  const [hammer, prompt] = [player.tool("Hammer"), page.getByRole("main").getByText("Pick a tile to remove it")];
  for (const cancel of [() => player.button("Cancel").tap(), () => page.keyboard.press("Escape"), () => hammer.tap()]) {
    await hammer.tap();
    await expect(prompt).toBeVisible();
    await cancel();
    await expect(prompt).toBeHidden();
  }
  await expect(hammer).toHaveText(/2$/);

  await hammer.tap();
  const empty = { x: (await centre(player.tile(32))).x, y: (await centre(player.tile(4))).y };
  await page.touchscreen.tap(empty.x, empty.y);
  await player.tile(32).tap();
  await page.keyboard.press("h");
  await player.keys("DR");
  await page.keyboard.press("Enter");
  expect((await player.record()).actions).toBe("H5H4");

  await expect(hammer).toBeDisabled();
  await page.keyboard.press("h");
  await player.drawn();
  await expect(prompt).toBeHidden();
  await expect(hammer).toHaveText(/\D0$/);
  await player.tool("Undo").tap();
  await expect(hammer).toHaveText(/1$/);
  await expect(player.tile(16)).toBeVisible();
});

test("the clock runs from the first move, and stops while hidden", async ({ page, player }) => {
  await player.freezeTime();
  await player.open(ROOMY_2048);
  await page.clock.fastForward(10_000);
  await player.keys("L");
  await page.clock.fastForward(3_100);
  await expect(player.figure("Time")).toHaveText("0:03");
  await player.setHidden(true);
  await page.clock.fastForward(60_000);
  await player.setHidden(false);
  await page.clock.fastForward(2_000);
  await expect(player.figure("Time")).toHaveText("0:05");
  await player.reload();
  await expect(player.figure("Time")).toHaveText("0:05");
});

test("the clock stops at the end", async ({ page, player }) => {
  await player.freezeTime();
  await player.open(link("2048", { rows: 2, cols: 2 }));
  while ((await player.actions()) === "") await player.keys("LR");
  await page.clock.fastForward(2_100);
  await playToTheEnd(player, HANDS.keyboard);
  await page.clock.fastForward(60_000);
  await player.keys("L");
  await expect(player.figure("Time")).toHaveText("0:02");
});

test("each setup has its own best score, which outlives the game", async ({ page, player }) => {
  await player.open("/#/2048");
  while ((await player.result()).score === 0) await player.keys("LDRU");
  const best = String((await player.result()).score);
  await player.tool("New game").tap();
  await expect(player.figure("Score")).toHaveText("0");
  await expect(player.figure("Best")).toHaveText(best);
  await player.choosePreset("Classic", "5×5");
  await expect(player.figure("Best")).toHaveText("0");
  await player.choosePreset("Classic", "4×4");
  await page.reload();
  await expect(player.figure("Best")).toHaveText(best);
});
