// node e2e/bench/solver.js [part of a case's name]
// The worker is not slowed down. Set GEZI_BIN to a release build, since the solver is compared with it.
import { readFileSync } from "node:fs";
import { gezi } from "../support/sokoban.js";
import { percentile, run, timeUntil, workerMemory } from "./harness.js";

const LEVELS = 20;

/** From the tap on a difficulty until its level is drawn. */
async function generating(player, report) {
  await player.open("/#/sokoban");
  for (const difficulty of [1, 2, 3]) {
    const times = [];
    while (times.length < LEVELS) {
      await player.openChooser();
      await player.button("New level").click();
      await player.dialog.locator(".new-level").waitFor();
      await player.board.evaluate((board) => (board.dataset.left = ""));
      const tap = `document.querySelector(".new-level .menu > :nth-child(${difficulty})").click()`;
      times.push(await timeUntil(player, tap, "[data-testid=board]:not([data-left])"));
    }
    report(`A new level of difficulty ${difficulty} (median ${percentile(times, 0.5).toFixed(0)} ms), slowest of ${LEVELS}`, Math.max(...times), " ms", 2000);
  }
}

/** Runs a task in a new worker, as the page does. The worker stays until the next has finished. */
function inWorker([task, given]) {
  const { script, wasm } = JSON.parse(document.getElementById("worker").textContent);
  const worker = new Worker(script);
  worker.postMessage([new URL(wasm, location.href).href, task, JSON.stringify(given), new Uint8Array()]);
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data.progress) return;
      window.finished?.terminate();
      window.finished = worker;
      resolve(JSON.parse(data.answer));
    };
  });
}

/** Each side times its own search, without starting up or tidying. */
async function solving(player, report) {
  await player.open("/#/sokoban");
  let [page, native] = [0, 0];
  for (let seed = 1; seed <= LEVELS; seed++) {
    const { board } = gezi(["generate", "--difficulty", 5, "--seed", seed]).record.setup;
    const own = await player.page.evaluate(inWorker, ["solve", { board, seconds: 60 }]);
    const other = gezi(["solve", "-", "--threads", 1, "--time", 60], board);
    if (own.status !== "solved" || other.status !== "solved") throw new Error(`seed ${seed} was not solved`);
    [page, native] = [page + own.ms, native + other.search_ms];
  }
  report(`Solving ${LEVELS} levels of difficulty 5: the worker's ${page} ms over the program's ${native.toFixed(0)} ms`, page / native, "×", 2);
}

/** GEZI_HARD_LEVEL is a file with one board. */
async function memory(player, report) {
  if (!process.env.GEZI_HARD_LEVEL) return console.log("The worker's memory is not measured: GEZI_HARD_LEVEL is not set.");
  await player.open("/#/sokoban");
  const board = readFileSync(process.env.GEZI_HARD_LEVEL, "utf8").trimEnd();
  const { status, ms } = await player.page.evaluate(inWorker, ["solve", { board, seconds: 60 }]);
  report(`The worker's memory (${status} after ${ms} ms)`, await workerMemory(player), " MB", 256);
}

await run([generating, solving, memory]);
