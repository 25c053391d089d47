import { isDeepStrictEqual } from "node:util";
import { installMonkey } from "./support/monkey.js";
import { NUMERIC, ONE_BROKEN, PAIR, level } from "./support/sokoban.js";
import { expect, link, test } from "./support/test.js";

const SEED = Number(process.env.GEZI_MONKEY_SEED ?? 1);
const INPUTS = Number(process.env.GEZI_MONKEY_INPUTS ?? 10_000);
const ROUNDS = 20;
/** Each of the first rounds ends in a reload. The others share one life of the page, which the first of them warm up. */
const RELOADS = 6;
const WARM = 12;

const PLAYED = link("2048", { rows: 3, cols: 3, board: [[2, 0, 0], [0, 0, 0], [0, 0, 0]] }, { actions: "RDLU" }).slice(1);
const ROUTES = [
  "#/2048",
  "#/snake",
  "#/sokoban",
  "#/",
  "#/sokoban/editor",
  link("2048", { rows: 2, cols: 2 }).slice(1),
  "#/history",
  PLAYED,
  "#/snake/daily",
  PLAYED.replace("#/", "#/review/"),
  level("#######", "#@ $ .#", "#  $ .#", "#######").slice(1),
  "#/leaderboard/snake",
  "#/2048/daily/20270131",
  link("snake", { cols: 5, rows: 4, fruits: 9, wrap: true }).slice(1),
  "#/sokoban/daily",
  "#/open/broken",
  "#/replay/nothing",
];
const SCREENS = ["home", "sheet", "sheet boards", "play editor swipes", "play replay swipes", "play replay review swipes", "dialog"];
const MOVES = ["2048", "snake", "sokoban"].map((game) => `moves in ${game}`);
const TEXTS = ["", " ", "-1", "0.5", "1e99", "4294967296", "Ada", "格子😀", "<b>x</b>", "x".repeat(300), "rRdLLu", PAIR, ONE_BROKEN, NUMERIC];
const SIZES = [
  { width: 360, height: 640 },
  { width: 640, height: 360 },
];

/** What the page may gain while it is measured: lists keep their capacity, and the browser compiles more code. */
const ALLOWANCE = { wasmBytes: 32 << 10, heapBytes: 256 << 10, nodes: 4, listeners: 0 };

/** Opens a screen that always has the same elements, and counts what the browser cannot collect. */
async function countAtRest({ page, devtools }) {
  await page.evaluate(async () => {
    location.hash = location.hash === "#/open/a" ? "#/open/b" : "#/open/a";
    await new Promise((resolve) => setTimeout(resolve, 200));
    // This waits for the screens that are still opening too, since their reads come after the saves.
    await window.monkey.untilStored();
    await window.monkey.untilShown();
    document.querySelector("#toast button")?.click();
  });
  for (let pass = 0; pass < 2; pass++) await devtools.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  return { nodes, listeners: jsEventListeners };
}

/** What the page holds on to, once the work that the monkey started has ended. */
async function footprint(player) {
  const counts = [];
  do counts.unshift(await countAtRest(player));
  while (!isDeepStrictEqual(counts[0], counts[1]) || !isDeepStrictEqual(counts[0], counts[2]));
  const { usedSize } = await player.devtools.send("Runtime.getHeapUsage");
  const wasmBytes = await player.page.evaluate("wasm_bindgen().then(monkey.wasmBytes)");
  return { wasmBytes, heapBytes: usedSize, ...counts[0] };
}

/**
 * Some screens start things that last as long as the page, such as the ranked flow and its listeners. The monkey may
 * leave a screen before it has opened, so this opens each of them in full.
 */
async function openEveryScreen(page) {
  for (const route of ROUTES) await page.evaluate((route) => window.monkey.visit(route), route);
}

/** The monkey's names and recovery codes are nonsense, and the browser logs each refusal by the server. */
const isRefusal = (fault) => /^console: Failed to load resource: .* status of 4\d\d/.test(fault);

test(`${INPUTS} random inputs from seed ${SEED} cause no error and no growth in memory`, async ({ page, player, faults }) => {
  test.setTimeout(INPUTS * 24);
  // Not through Playwright, whose handle would keep the field and its dialog alive.
  await player.devtools.send("Page.enable");
  await player.devtools.send("Page.setInterceptFileChooserDialog", { enabled: true });
  await page.addInitScript(installMonkey, { seed: SEED, routes: ROUTES, texts: TEXTS });
  await page.goto("/");
  const seen = new Set();
  const forgiveRefusals = () => faults.splice(0, Infinity, ...faults.filter((fault) => !isRefusal(fault)));
  let before;
  for (let round = 0; round < ROUNDS; round++) {
    if (round === WARM) {
      await openEveryScreen(page);
      before = await footprint(player);
    }
    await page.setViewportSize(SIZES[round % SIZES.length]);
    const range = [round, round + 1].map((rounds) => Math.round((INPUTS * rounds) / ROUNDS));
    for (const sight of await page.evaluate((range) => window.monkey.run(...range), range)) seen.add(sight);
    const trail = await page.evaluate(() => window.monkey.trail.join("\n"));
    forgiveRefusals();
    expect(faults, `The last inputs:\n${trail}`).toEqual([]);
    if (round < RELOADS) await page.reload();
  }
  const after = await footprint(player);
  // Games that waited for their saves are sent only now. Once the page is gone, no more refusals come.
  await page.close();
  forgiveRefusals();
  expect([...seen]).toEqual(expect.arrayContaining([...SCREENS, ...MOVES]));
  for (const [measure, allowed] of Object.entries(ALLOWANCE)) {
    expect.soft(after[measure] - before[measure], `growth in ${measure}`).toBeLessThanOrEqual(allowed);
  }
});
