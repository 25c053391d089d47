// How the page answers a player: motion, sound, slips of the thumb, and what it stops saying.
import { centre } from "./support/player.js";
import { ROOMY_2048, TWO_STEPS } from "./support/setups.js";
import { untilStorageRests } from "./support/storage.js";
import { expect, link, test } from "./support/test.js";

const PAIRS = link("2048", { board: [[64, 64, 0, 0], [2, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]], undos: null });
const CORNERED = link("2048", { board: [[2, 4, 0], [0, 0, 0], [0, 0, 0]] });

/** Notes each animation that the page starts, by its element's kind and text. */
function watchAnimations(page) {
  return page.addInitScript(() => {
    const { animate } = Element.prototype;
    window.animated = [];
    Element.prototype.animate = function (...given) {
      window.animated.push(this.matches(".tiles") ? "nudge" : this.dataset.kind + this.textContent);
      return animate.apply(this, given);
    };
  });
}

/** Taps 120 ms apart. An animation times the page's guard, so both run ten times slower, where a busy machine hardly counts. */
async function doubleTap({ page, devtools }, button) {
  await button.click({ trial: true });
  const { x, y } = await centre(button);
  await devtools.send("Animation.setPlaybackRate", { playbackRate: 0.1 });
  await page.touchscreen.tap(x, y);
  await page.waitForTimeout(1200);
  await page.touchscreen.tap(x, y);
  await devtools.send("Animation.setPlaybackRate", { playbackRate: 1 });
}

test("points rise from each merge, a new highest tile bursts once, and a slide that does nothing nudges", async ({ page, player }) => {
  await watchAnimations(page);
  await player.open(PAIRS);
  await player.keys("L");
  const taken = async () => [...new Set(await page.evaluate(() => window.animated.splice(0)))];
  expect(await taken()).toEqual(["points+128", "points+4", "ring", "spark"]);
  await page.keyboard.press("Control+z");
  await player.drawn();
  await player.keys("L");
  expect(await taken()).toEqual(["points+128", "points+4"]);
  await player.open(CORNERED);
  await player.keys("U");
  expect(await taken()).toEqual(["nudge"]);
});

test("with reduced motion nothing is animated", async ({ page, player }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await watchAnimations(page);
  await player.open(PAIRS);
  await player.keys("L");
  await player.open(CORNERED);
  await player.keys("U");
  expect(await page.evaluate(() => window.animated)).toEqual([]);
});

test("sound is offered once, after the first game", async ({ page, player }) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...given) {
      window.heard = true;
      start.apply(this, given);
    };
  });
  await player.open(TWO_STEPS);
  await player.keys("RR");
  await expect(player.button("Turn sound on")).toBeVisible();
  expect(await page.evaluate(() => window.heard)).toBeUndefined();
  // The second game begins and ends between two frames.
  await player.button("Play again").evaluate((button) => {
    button.click();
    for (const key of ["ArrowRight", "ArrowRight"]) {
      for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { key }));
    }
  });
  await player.drawn();
  await expect(player.banner("Solved!")).toBeVisible();
  await expect(player.button("Turn sound on")).toBeHidden();

  await untilStorageRests(page);
  await page.addInitScript(() => localStorage.clear());
  await player.reload();
  await player.button("Turn sound on").click();
  await page.waitForFunction(() => window.heard);
});

test("a double tap on Hint starts no autoplay, and one on Rewind takes no hint", async ({ page, player }) => {
  await player.open(ROOMY_2048);
  await doubleTap(player, player.button("Hint"));
  await expect(player.button("Autoplay")).toBeVisible();
  expect(await player.actions()).toBe("");

  await player.open(link("sokoban", { board: "######\n#    #\n#@$  #\n#  . #\n######" }));
  await player.keys("RR");
  await doubleTap(player, player.button("Rewind"));
  await expect(player.button("Hint")).toBeVisible();
  await page.waitForTimeout(1500);
  await expect(page.locator(".assisted")).toBeHidden();
});

test("Ctrl or Cmd with Z undoes a move, or where there is none a new game", async ({ page, player }) => {
  await player.open(TWO_STEPS);
  await player.keys("R");
  await page.keyboard.press("Meta+z");
  expect(await player.actions()).toBe("");
  await page.keyboard.press("Control+Shift+Z");
  expect(await player.actions()).toBe("r");
  for (const game of ["2048", "snake"]) {
    await player.open(`/#/${game}`);
    await player.keys("ULDR");
    await page.keyboard.press("k");
    const { seed } = await player.record();
    await page.keyboard.press("n");
    await page.keyboard.press("Control+z");
    await expect.poll(async () => (await player.record()).seed).toBe(seed);
  }
});

test("the rule goes once it is learnt, and a screen reader keeps it", async ({ page, player }) => {
  await player.open(ROOMY_2048);
  await expect(page.locator("#hint")).toBeInViewport();
  await player.keys("LURD".repeat(6));
  await player.open("/#/2048");
  await expect(page.locator("#hint")).toHaveCSS("clip-path", "inset(50%)");
  await expect(page.locator(".goal")).toHaveText(/^Next: [48]$/);
  await expect(player.board).toHaveAccessibleDescription(/Equal tiles merge/);
});

test("a touch screen has no Keys, a player's own level no Leaderboard, and mixed levels no chart", async ({ page, player }) => {
  await player.open("/#/sokoban");
  await player.keys("RRR");
  await player.button("Menu").click();
  await expect(player.dialog.getByText("Leaderboard")).toBeVisible();
  await expect(player.button("Keys")).toBeHidden();
  await page.keyboard.press("Escape");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "#####\n#@$.#\n#####");
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await player.follow(player.dialog.locator(".level").first());
  await expect.poll(async () => (await player.record())?.setup.board).toBe("#####\n#@$.#\n#####");
  await player.keys("R");
  await expect(page.locator(".banner")).toBeVisible();
  await expect(page.getByRole("link", { name: "Leaderboard" })).toHaveCount(0);
  await page.goto("/#/history/sokoban");
  await expect(player.figure("Games")).toHaveText("2");
  await expect(page.locator(".chart").or(player.figure("Best streak"))).toHaveCount(0);
});
