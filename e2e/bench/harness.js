// Runs measurements of the page in Chromium with its processor slowed four times, and prints them as a table.
import { chromium } from "@playwright/test";
import { Player } from "../support/player.js";
import { startServer } from "../support/server.js";

const SLOWDOWN = 4;

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export const slowDown = (player) => player.devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });

/** Hands a file to the button that asks for one. */
function upload(player, name, text) {
  return player.page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

export async function importGames(player, games) {
  const numbered = games.map((game, index) => ({ id: index.toString(16).padStart(16, "0"), ...game }));
  await player.page.goto("about:blank");
  await player.page.goto("/#/");
  await player.button("Settings").click();
  await upload(player, "export.json", JSON.stringify({ format: "gezi-export", version: 1, games: numbered }));
  await player.page.getByText("Imported.").waitFor({ timeout: 120_000 });
}

/** The milliseconds that the page spends on each event of a type, with the work that it queues for right after. */
export async function timeEvents(player, type, act) {
  await player.page.evaluate((type) => {
    if (!window.spent) {
      let start;
      // The first listener of the capture phase, and the last of all.
      window.addEventListener(type, () => (start = performance.now()), true);
      window.addEventListener(type, () => window.spent.push(performance.now() - start));
    }
    window.spent = [];
  }, type);
  await act();
  return player.page.evaluate(() => window.spent);
}

/**
 * For each event of a type, the milliseconds of its handlers and of the two frames after it, with their scripts, layout and
 * painting. They come from the browser's trace, since after input Chromium holds a page's own timers back for some frames.
 */
export async function traceFrames(player, type, act) {
  const browser = player.page.context().browser();
  await browser.startTracing(player.page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  await act();
  const events = JSON.parse(await browser.stopTracing()).traceEvents.toSorted((a, b) => a.ts - b.ts);
  const inputs = events.filter(({ name, args }) => name === "EventDispatch" && args.data.type === type);
  const named = (wanted) => events.filter(({ name, pid, tid }) => name === wanted && pid === inputs[0].pid && tid === inputs[0].tid);
  const callbacks = named("FireAnimationFrame");
  const frames = named("RunTask").filter((task) => callbacks.some(({ ts }) => ts >= task.ts && ts < task.ts + task.dur));
  return inputs.map((input) => ({
    handler: input.dur / 1000,
    frames: frames.filter(({ ts }) => ts > input.ts).slice(0, 2).map(({ dur }) => dur / 1000),
  }));
}

/** The percentage of 60 Hz frames that are missed, over some seconds. `eachFrame` runs in the page. */
export function droppedFrames(player, seconds, eachFrame = "") {
  return player.page.evaluate(`new Promise((resolve) => {
    let first, frames = 0;
    requestAnimationFrame(function frame(now) {
      first ??= now;
      ${eachFrame};
      const due = Math.round(((now - first) * 60) / 1000);
      if (now - first >= ${seconds * 1000}) return resolve(Math.max(0, (100 * (due - frames)) / due));
      frames += 1;
      requestAnimationFrame(frame);
    });
  })`);
}

/** The milliseconds from an action in the page until a selector matches and that frame is drawn. */
export function timeUntil(player, action, selector) {
  return player.page.evaluate(`new Promise((resolve) => {
    const start = performance.now();
    ${action};
    (function look() {
      requestAnimationFrame(() => document.querySelector(${JSON.stringify(selector)}) ? setTimeout(() => resolve(performance.now() - start)) : look());
    })();
  })`);
}

/** The megabytes of the page's latest worker. A module's memory never shrinks, so this is also its peak. */
export async function workerMemory(player) {
  return (await player.page.workers().at(-1).evaluate("wasm_bindgen().then(({ memory }) => memory.buffer.byteLength)")) / 1e6;
}

/** Each case gets a fresh profile, and reports `(name, value, unit, limit)`. It also gets the options for another profile. */
export async function run(cases) {
  const server = await startServer();
  const browser = await chromium.launch({ executablePath: process.env.GEZI_CHROMIUM || undefined });
  const report = (name, value, unit, limit) => {
    const missed = !(value < limit);
    console.log(`| ${name} | ${value.toFixed(1)}${unit} | under ${limit}${unit} |${missed ? " MISSED" : ""}`);
    if (missed) process.exitCode = 1;
  };
  try {
    for (const measure of cases.filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
      const phone = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, locale: "en-US" };
      const context = await browser.newContext({ ...phone, baseURL: server.url, serviceWorkers: "block" });
      // Every effect is on. A blank page has no storage.
      await context.addInitScript(() => location.host && localStorage.setItem("gezi.settings", '{"sound":"on","vibration":"on"}'));
      await measure(await Player.at(await context.newPage()), report, { ...phone, baseURL: server.url, serviceWorkers: "block" });
      await context.close();
    }
  } finally {
    await browser.close();
    await server.stop();
  }
}
