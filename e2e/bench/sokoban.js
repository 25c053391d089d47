// node e2e/bench/sokoban.js [part of a case's name]
import { CROWDED_SIDE as SIDE, cellsOf, crowdedLevel, openFile } from "../support/sokoban.js";
import { droppedFrames, percentile, run, slowDown, traceFrames } from "./harness.js";

const LEVELS = 10_000;

/** Rooms of 12 by 10 cells, whose pillars spell their number in binary, so that no two are the same. */
function manyLevels() {
  const pillars = (bits) => `# ${[...bits.toString(2).padStart(8, "0")].map((bit) => " #"[bit]).join("")} #`;
  const [wall, hall] = ["#".repeat(12), `#${" ".repeat(10)}#`];
  const room = (n) => [`Room ${n}`, wall, hall, pillars(n >> 8), hall, "#@ $ $ $ $ #", hall, pillars(n & 255), "#  . . . . #", hall, wall];
  return Array.from({ length: LEVELS }, (_, n) => room(n).join("\n")).join("\n\n");
}

/** The milliseconds from each event of a type until its frame is drawn and the page is free again. */
async function watchDelays(player, type) {
  await player.page.evaluate((type) => {
    let start;
    window.delays = [];
    window.addEventListener(type, () => (start = performance.now()), true);
    window.addEventListener(type, () => {
      const since = start;
      requestAnimationFrame(() => setTimeout(() => window.delays.push(performance.now() - since)));
    });
  }, type);
}

async function picker(player, report) {
  await player.open("/#/sokoban");
  await openFile(player, "many.sok", manyLevels());
  await player.page.getByText(`0 of ${LEVELS} solved`).waitFor({ timeout: 120_000 });
  // A phone has no pointer that hovers over the levels.
  await player.page.mouse.move(0, 0);
  await player.page.waitForTimeout(1000);
  await slowDown(player);
  const dropped = await droppedFrames(player, 6, `document.querySelector(".shelf").scrollTop += 25`);
  if (Number(await player.page.locator(".level").first().getAttribute("data-index")) < 30) throw new Error("the picker did not scroll");
  report("Frames dropped by the picker of 10,000 levels, at 1,500 px a second", dropped, "%", 5);
}

async function move(player, report) {
  await player.open(crowdedLevel());
  // Opening the level is not what is measured.
  await player.page.waitForTimeout(1500);
  await slowDown(player);
  // Pushes a crate aside, then the next one down, through the first column.
  const [down, rounds] = [["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowDown"], 20];
  const moves = await traceFrames(player, "keydown", async () => {
    for (const key of Array(rounds).fill(down).flat()) {
      await player.page.keyboard.press(key);
      await player.page.waitForTimeout(130);
    }
  });
  if ((await player.figure("Pushes").textContent()) !== String(rounds)) throw new Error("the pushes were not made");
  const figures = {
    "A move among 400 crates, checked and painted": moves.map(({ handler, frames }) => handler + frames[0]),
    "The frame after it, which counts and saves the move": moves.map(({ frames }) => frames[1]),
  };
  for (const [name, times] of Object.entries(figures)) {
    report(`${name} (median ${percentile(times, 0.5).toFixed(1)} ms), 95th percentile`, percentile(times, 0.95), " ms", 16);
  }
}

async function reach(player, report) {
  await player.open(crowdedLevel());
  const cell = await cellsOf(player.board.locator("canvas"), SIDE);
  // Opening the level is not what is measured.
  await player.page.waitForTimeout(1500);
  await slowDown(player);
  await watchDelays(player, "pointerup");
  let cells;
  for (let place = 5; place < 35; place += 2) {
    const { x, y } = cell(place, place);
    await player.page.mouse.click(x, y);
    await player.page.locator("#hint", { hasText: "in reach" }).waitFor();
    cells = Number((await player.page.locator("#hint").textContent()).replace(/\D/g, ""));
    if (cells < 1000) throw new Error(`the crate reaches only ${cells} cells`);
    await player.page.keyboard.press("Escape");
    await player.page.waitForTimeout(300);
  }
  const shown = await player.page.evaluate(() => window.delays);
  report(`Showing a reach of ${cells} cells (median ${percentile(shown, 0.5).toFixed(1)} ms), slowest`, Math.max(...shown), " ms", 100);
}

await run([picker, move, reach]);
