// node e2e/bench/sync.js [part of a case's name]. The processor is not slowed down.
import { expect } from "@playwright/test";
import { Player } from "../support/player.js";
import { joinWithSync, signIn, sync, turnTo } from "../support/sync.js";
import { importGames, run } from "./harness.js";

const MOVES = 200;

const game = (index) => ({
  id: ((BigInt(index + 1) * 0x9e3779b97f4a7c15n) % 2n ** 64n).toString(16).padStart(16, "0"),
  record: { v: 1, game: "2048", setup: { rows: 8, cols: 8 }, seed: "1", actions: "LDRU".repeat(MOVES / 4) },
  cursor: MOVES,
  time: 1.7e12 + index * 3.6e6,
});

/** The requests to sync that finish while something is done. */
async function requestsDuring({ page }, act) {
  const requests = [];
  const note = (request) => request.method() === "POST" && request.url().endsWith("/sync") && requests.push(request);
  page.on("requestfinished", note);
  await act(requests);
  page.off("requestfinished", note);
  return requests;
}

async function bytesOf(requests) {
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  return sizes.reduce((sum, size) => sum + Object.values(size).reduce((a, b) => a + b), 0);
}

/** Waits until no request has finished for so long. */
async function untilQuiet({ page }, requests, ms) {
  for (let count = -1; count !== requests.length; await page.waitForTimeout(ms)) count = requests.length;
}

/** The seconds from the first request until the page says that it is synced, and the longest that the page was busy. */
async function timeFirstSync(player, begin) {
  await player.page.evaluate(() => {
    performance.setResourceTimingBufferSize(10_000);
    window.pauses = [];
    let last = performance.now();
    window.metronome = setInterval(() => {
      window.pauses.push([last, performance.now() - last]);
      last = performance.now();
    }, 4);
  });
  let result;
  await requestsDuring(player, async (requests) => {
    result = await begin();
    await expect.poll(() => requests.length).toBeGreaterThan(1);
    await untilQuiet(player, requests, 1500);
  });
  const figures = await player.page.evaluate(() => {
    clearInterval(window.metronome);
    const requests = performance.getEntriesByType("resource").filter(({ name }) => name.endsWith("/sync"));
    const [start, end] = [requests[0].startTime, requests.at(-1).responseEnd];
    const pauses = window.pauses.filter(([time]) => time >= start).map(([, ms]) => ms);
    return { seconds: (end - start) / 1000, longest: Math.max(...pauses) };
  });
  return { ...figures, result };
}

async function measure(count, phone, report, profile) {
  await importGames(phone, Array.from({ length: count }, (_, index) => game(index)));
  const sent = await timeFirstSync(phone, () => joinWithSync(phone, "Ada"));
  const laptop = await Player.at(await phone.page.context().browser().newPage(profile));
  await laptop.page.goto("/#/");
  const fetched = await timeFirstSync(laptop, () => signIn(laptop, sent.result));
  for (const [name, { seconds, longest }] of Object.entries({ Sending: sent, Fetching: fetched })) {
    report(`${name} ${count} games`, seconds, " s", 10);
    report("The longest that the page is busy meanwhile", longest, " ms", 50);
  }

  await phone.open("/#/2048");
  await sync(phone);
  await phone.open("/#/2048");
  const oneMore = await requestsDuring(phone, async (requests) => {
    await phone.keys("LDRU".repeat(MOVES / 4));
    await untilQuiet(phone, requests, 4000);
  });
  const arriving = await requestsDuring(laptop, (requests) => turnTo(laptop).then(() => untilQuiet(laptop, requests, 3500)));
  const idle = await requestsDuring(laptop, (requests) => turnTo(laptop).then(() => untilQuiet(laptop, requests, 3500)));
  await laptop.page.goto("/#/history/2048");
  await laptop.page.getByRole("combobox", { name: "Mode" }).selectOption("All modes");
  await expect(laptop.figure("Games")).toHaveText(new RegExp(`^(${count}|${count + 1})$`));
  await laptop.open("/#/2048");
  expect(await laptop.actions()).toBe(await phone.actions());
  report(`Sending one more game, with ${count} stored`, (await bytesOf(oneMore)) / 1000, " kB", 5);
  report("Fetching it", (await bytesOf(arriving)) / 1000, " kB", 5);
  report("Requests with nothing new", idle.length, "", 2);
  await laptop.page.close();
}

const few = (...given) => measure(10, ...given);
const many = (...given) => measure(10_000, ...given);

await run([few, many]);
