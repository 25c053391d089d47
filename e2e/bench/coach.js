// node e2e/bench/coach.js [part of a case's name]
// The worker is not slowed down. Set GEZI_BIN to a release build, since the search is compared with it.
import { execFileSync } from "node:child_process";
import { link } from "../support/link.js";
import { BINARY } from "../support/server.js";
import { run, slowDown, timeUntil, workerMemory } from "./harness.js";

const MOVES = 1000;
const NODES = 50_000;
const MEGABYTES = 128;
/** The last 2048 before 32768 is being built, which is where the coach searches most. */
const LATE = [
  [16384, 8192, 4096, 2048],
  [64, 128, 256, 512],
  [32, 16, 8, 4],
  [0, 0, 2, 2],
];
const LATE_MOVES = 100;

/** The coach's own game, since few others last so long. */
async function playLongGame(player) {
  await player.open(link("2048"));
  await player.menu("Autoplay");
  await player.button("Normal").click();
  const isLong = (moves) => window.gezi.record().actions?.length >= moves;
  await player.page.waitForFunction(isLong, MOVES, { timeout: 300_000, polling: 500 });
  return (await player.record()).actions.slice(0, MOVES);
}

/** The page drops a review's worker as soon as it has answered, when its memory is still to be read. */
function keepWorkers() {
  Worker.prototype.terminate = () => {};
}

/** Notes the next task that the page gives to a worker. */
function noteTask() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    window.task ??= message;
    post.call(this, message);
  };
}

/** Runs that task in a new worker, with another budget. */
function repeatTask(nodes) {
  const worker = new Worker(JSON.parse(document.getElementById("worker").textContent).script);
  worker.postMessage(window.task.with(2, JSON.stringify({ ...JSON.parse(window.task[2]), nodes })));
  return new Promise((resolve) => (worker.onmessage = ({ data }) => data.answer && resolve(JSON.parse(data.answer))));
}

async function reviewing(player, report) {
  await player.open(link("2048", {}, { actions: await playLongGame(player) }));
  await player.page.evaluate(noteTask);
  await player.page.evaluate(keepWorkers);
  await slowDown(player);
  const ms = await timeUntil(player, `document.querySelector(".hint .tool").click()`, ".outlook svg");
  report(`The review of ${MOVES} moves`, ms / 1000, " s", 10);
  report("The worker's memory after that review", await workerMemory(player), " MB", MEGABYTES);
  await player.devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });

  const own = await player.page.evaluate(repeatTask, NODES);
  if (own.weights_failed) throw new Error("the worker has no weights");
  const flags = ["autoplay", "2048", "--nodes", NODES, "--seed", 1, "--threads", 1, "--json"];
  const native = JSON.parse(execFileSync(BINARY, flags.map(String), { encoding: "utf8" }).split("\n")[0]);
  const [page, program] = [own, native].map(({ nodes, ms }) => nodes / ms / 1000);
  const speeds = `the program's ${program.toFixed(1)} million nodes a second over the worker's ${page.toFixed(1)}`;
  report(`Searching: ${speeds}`, program / page, "×", 2);
}

async function memory(player, report) {
  await player.open(link("2048"));
  await player.tool("Hint").click();
  await player.page.locator(".overlay .best").waitFor();
  report("The worker's memory after a hint", await workerMemory(player), " MB", MEGABYTES);

  await player.page.goto("about:blank");
  await player.open(link("2048", { board: LATE }));
  await player.menu("Autoplay");
  const hasPlayed = (moves) => window.gezi.record().actions?.length >= moves;
  await player.page.waitForFunction(hasPlayed, LATE_MOVES, { timeout: 300_000, polling: 500 });
  report(`The worker's memory after ${LATE_MOVES} moves of autoplay in a late position`, await workerMemory(player), " MB", MEGABYTES);
}

await run([reviewing, memory]);
