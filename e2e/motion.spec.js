import { GAMES } from "./support/setups.js";
import { untilStorageRests } from "./support/storage.js";
import { expect, link, test } from "./support/test.js";

const PAIR = link("2048", {
  board: [
    [0, 8, 8],
    [0, 0, 16],
  ],
});

/** Slides left, and gives the length in milliseconds of each animation that this starts, by name. */
async function animationsOfAMove(player) {
  await player.board.evaluate((board) => {
    board.getAnimations({ subtree: true }).forEach((animation) => animation.finish());
    function note() {
      const started = board.getAnimations({ subtree: true });
      const entries = started.map((it) => [it.animationName ?? it.transitionProperty, it.effect.getTiming().duration]);
      window.started = Object.fromEntries(entries.filter(([, duration]) => duration > 0));
    }
    // The page has asked for its frame by then, so this runs straight after it has drawn.
    window.addEventListener("keydown", () => requestAnimationFrame(note), { once: true });
  });
  await player.keys("L");
  expect(await player.actions()).toBe("L");
  return player.page.evaluate(() => window.started);
}

async function setAnimation(player, speed) {
  await player.button("Menu").tap();
  await player.button("Settings").tap();
  await player.button(speed, player.dialog.getByRole("group", { name: "Animation" })).tap();
  await player.button("Close").tap();
}

test("tiles slide in 100 ms, pop in 200 and grow as they spawn", async ({ player }) => {
  await player.open(PAIR);
  expect(await animationsOfAMove(player)).toMatchObject({ transform: 100, pop: 200, grow: expect.any(Number) });
});

test("animation can be switched off, which a reload keeps", async ({ player }) => {
  await player.open(PAIR);
  await setAnimation(player, "Off");
  await player.reload();
  expect(await animationsOfAMove(player)).toEqual({});
});

test("animation follows the system's wish for less motion until the player chooses", async ({ page, player }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await player.open(PAIR);
  expect(await animationsOfAMove(player)).toEqual({});
  await player.tool("Restart").tap();
  await setAnimation(player, "Slow");
  expect((await animationsOfAMove(player)).transform).toBeGreaterThan(100);
});

test("Snake glides between cells", async ({ page, player }) => {
  await player.freezeTime();
  await player.open(link("snake", { start_ms: 1000 }));
  await player.keys("R");
  const pictures = new Set();
  for (let frame = 0; frame < 4; frame++) {
    await page.clock.fastForward(200);
    pictures.add(await player.board.locator("canvas").evaluate((canvas) => canvas.toDataURL()));
  }
  expect(pictures.size).toBe(4);
  expect(await player.actions()).toBe("R");
});

test("nothing runs while a game is idle", async ({ page, player }) => {
  await player.freezeTime();
  for (const game of GAMES) {
    await player.open(`/#/${game}`);
    if (game !== "2048") await player.keys("R");
    if (game === "snake") await player.tool("Pause").tap();
    for (let frame = 0; frame < 4; frame++) {
      await untilStorageRests(page);
      await player.drawn();
      await page.clock.fastForward(1000);
    }
    await page.evaluate(() => {
      window.asked = [];
      for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
        const original = window[name];
        window[name] = (...given) => window.asked.push(name) && original(...given);
      }
    });
    await page.clock.runFor(3000);
    expect(await page.evaluate(() => window.asked), game).toEqual([]);
    const running = () => document.getAnimations().filter((it) => it.playState === "running").length;
    await expect.poll(() => page.evaluate(running), game).toBe(0);
  }
});
