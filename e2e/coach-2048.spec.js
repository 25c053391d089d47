import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onFileServer, runExport, test } from "./support/hosting.js";
import { Player } from "./support/player.js";
import { untilStorageRests } from "./support/storage.js";
import { excuseFailedRequests, expect, link } from "./support/test.js";

const MIDGAME = [
  [2, 0, 0, 0],
  [4, 8, 0, 2],
  [16, 32, 8, 4],
  [512, 256, 64, 16],
];
const WEIGHTS = /twenty48\.\w+\.bin$/;

const line = (player) => player.page.locator("#hint");
const isAssisted = async (player) => (await player.record()).meta?.assisted === true;

async function hint(player) {
  await player.button("Hint").click();
  await expect(line(player)).toContainText("Best move:");
  return line(player).textContent();
}

test("a hint follows from the position alone, and only then are the weights fetched", async ({ context, page, player }) => {
  const fetched = [];
  context.on("request", (request) => WEIGHTS.test(request.url()) && fetched.push(request));
  await player.open(link("2048", { rows: 5, cols: 3, spawn: [[8, 1]], tiles_per_move: 2 }));
  await hint(player);
  await player.open(link("2048", { board: MIDGAME }, { seed: "1" }));
  expect([fetched.length, await isAssisted(player)]).toEqual([0, false]);

  const first = await hint(player);
  expect([fetched.length, await isAssisted(player)]).toEqual([1, true]);
  const way = await page.locator(".arrow").getAttribute("data-way");
  await expect(player.announcer).toContainText(new RegExp(`^Best move: ${way}\\. Against .*${way} 100%`));
  await expect(player.announcer).toContainText("down not possible");
  await player.keys(way[0]);
  await expect(page.locator(".arrow")).toHaveCount(0);

  await player.open(link("2048", { board: MIDGAME }, { seed: "987654321" }));
  expect(await hint(player)).toBe(first);
  await expect(player.alert).toHaveCount(0);
});

test("autoplay uses one worker, stops when told, and sets no best score", async ({ page, player }) => {
  let workers = 0;
  page.on("worker", () => (workers += 1));
  await player.open(link("2048", { rows: 2, cols: 3 }));
  await player.menu("Autoplay");
  await expect.poll(() => player.actions()).toMatch(/../);
  await player.button("Stop").click();
  const stopped = await player.actions();
  await hint(player);
  expect(await player.actions()).toBe(stopped);

  await player.button("Autoplay").click();
  await player.button("Normal").click();
  await expect(player.banner("Game over")).toContainText("assisted");
  expect(workers).toBe(1);
  await player.reload();
  await expect(player.figure("Best")).toHaveText("0");
  await player.follow(player.button("Review"));
  await expect(page.getByText("None of these moves counts as yours.")).toBeVisible();
  await expect(player.figure("Accuracy")).toHaveText("–");
  await player.follow(player.button("Close"));
  await expect(player.banner("Game over")).toBeVisible();
});

test("a review shows a better move, and playing on from it leaves the game in progress alone", async ({ page, player }) => {
  await player.open("/#/2048");
  await player.keys("LURD".repeat(25));
  await player.tool("New game").click();
  await player.keys("LURD");
  const inProgress = await player.actions();
  await player.menu("History");
  await player.follow(page.locator(".games a").last());
  await player.follow(player.button("Review"));
  await expect(player.figure("Accuracy")).toHaveText(/^\d\d?\.\d%$/);
  const mistake = page.getByRole("group", { name: "Costliest moves" }).getByRole("button").last();
  await mistake.click();
  const name = await mistake.locator("span").textContent();
  await expect(line(player)).toContainText(new RegExp(`^${name}: you went \\w+, but \\w+ was better`));
  await expect(page.locator(".arrow")).toHaveCount(2);

  await player.follow(player.button("Play on from here"));
  expect(`Move ${(await player.result()).moves + 1}`).toBe(name);
  expect(await isAssisted(player)).toBe(true);
  await player.open("/#/2048");
  expect([await player.actions(), await isAssisted(player)]).toEqual([inProgress, false]);
});

test("the review's chart moves the board", async ({ page, player }) => {
  await player.open(link("2048", { rows: 8, cols: 8 }));
  await player.keys("LURD".repeat(10));
  const played = await player.actions();
  await player.open(link("2048", { rows: 8, cols: 8 }, { actions: played }).replace("#/", "#/review/"));
  const chart = page.getByRole("slider", { name: /chart/ });
  for (const index of [0, 17]) {
    await chart.fill(String(index));
    await expect(line(player)).toHaveText(new RegExp(`^Move ${index + 1}\\b`));
    expect(await player.actions()).toBe(played.slice(0, index));
  }
  const { width, height } = await chart.boundingBox();
  await chart.click({ position: { x: width - 1, y: height / 2 } });
  await expect(line(player)).toHaveText(new RegExp(`^Move ${played.length}\\b`));
});

test("a reviewed game is assisted once it is played on", async ({ player }) => {
  await player.open(link("2048", { rows: 2, cols: 2, undos: 1 }));
  await player.keys("LURD".repeat(25));
  await player.follow(player.button("Review"));
  await player.follow(player.button("Close"));
  expect(await isAssisted(player)).toBe(false);
  await player.page.keyboard.press("z");
  expect([(await player.actions()).at(-1), await isAssisted(player)]).toEqual(["Z", true]);
});

test("a review in another tab counts too, and the result from before it stays the best", async ({ context, player }) => {
  const address = link("2048", { rows: 2, cols: 2, undos: 1 });
  await player.open(address);
  await player.keys("LURD".repeat(25));
  const { score } = await player.result();
  await expect(player.banner("Game over")).toContainText("New record");
  const other = await Player.at(await context.newPage());
  await other.open(address);
  await other.follow(other.button("Review"));
  await expect(other.figure("Accuracy")).toContainText("%");
  for (const tab of [other, player]) await untilStorageRests(tab.page);

  const lastMove = (await player.actions()).at(-1);
  await player.page.keyboard.press("z");
  await player.keys(lastMove);
  await expect(player.banner("Game over")).toContainText(`Score: ${score} · assisted`);
  await player.reload();
  await expect(player.figure("Best")).toHaveText(String(score));
});

test("the coach works without its weights, and says so", async ({ context, faults, player }) => {
  await context.route(WEIGHTS, (route) => route.fulfill({ status: 404, body: "Not found" }));
  await player.open(link("2048", { board: MIDGAME }));
  await hint(player);
  await expect(player.alert).toContainText("weaker");
  excuseFailedRequests(faults);
});

test("autoplay does not wait for weights that hang, and fetches them again after a failure", async ({ context, faults, player }) => {
  const requests = [];
  await context.route(WEIGHTS, (route) => void requests.push(route));
  await player.open("/#/2048");
  await player.menu("Autoplay");
  await expect(player.alert).toContainText("weaker");
  await expect.poll(async () => (await player.result()).moves).toBeGreaterThan(2);
  await requests[0].abort().catch(() => {});
  await expect.poll(() => requests.length, { timeout: 30_000 }).toBe(2);
  faults.length = 0;
});

test("the single file carries the weights", async ({ folder, player }) => {
  const path = join(folder, "games.html");
  runExport("--single-file", path);
  await player.open(pathToFileURL(path).href + link("2048", { board: MIDGAME }).slice(1));
  await hint(player);
  await expect(player.alert).toHaveCount(0);
});

const exported = onFileServer((folder) => [folder]);

exported("the weights are stored for offline use only once they have been used", async ({ faults, files, page, player }) => {
  await player.open("/#/2048");
  await player.keys("LU");
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  expect(await page.evaluate(async () => Boolean(await caches.match(document.getElementById("weights").href)))).toBe(false);
  const online = await hint(player);
  files.stop();
  await player.reload();
  expect(await hint(player)).toBe(online);
  excuseFailedRequests(faults);
});
