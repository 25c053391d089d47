// Playwright's `test`, with a server of its own. Any test fails on a console error, an uncaught error, a native
// dialog or a request to another host.
import { test as base, expect } from "@playwright/test";
import { seedGames } from "./chance.js";
import { addLag } from "./lag.js";
import { Player } from "./player.js";
import { startServer } from "./server.js";

export { expect };
export { link } from "./link.js";

const excusing = new WeakSet();

/** Takes the browser's complaints about failed requests off the faults, in a test that cuts the network. That holds for those still under way too. */
export function excuseFailedRequests(faults) {
  excusing.add(faults);
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.startsWith("console: Failed to load resource")));
}

export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  browser: [({ browser }, use) => use(addLag(browser)), { scope: "worker" }],
  page: async ({ page }, use, info) => {
    await seedGames(page, info);
    await use(page);
  },
  faults: [
    async ({ context, baseURL }, use) => {
      const faults = [];
      context.on("console", (message) => message.type() === "error" && faults.push(`console: ${message.text()}`));
      context.on("weberror", (event) => faults.push(`uncaught: ${event.error().stack}`));
      context.on("dialog", (dialog) => {
        faults.push(`native dialog: ${dialog.message()}`);
        return dialog.dismiss();
      });
      context.on("request", (request) => {
        const { protocol, host } = new URL(request.url());
        if (protocol.startsWith("http") && host !== new URL(baseURL).host) faults.push(`request: ${request.url()}`);
      });
      await use(faults);
      if (excusing.has(faults)) excuseFailedRequests(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  /** A player in another profile, who shares no storage with the first. */
  stranger: async ({ browser, baseURL, faults }, use) => {
    const context = await browser.newContext({ baseURL, timezoneId: "Pacific/Honolulu" });
    context.on("weberror", (event) => faults.push(`uncaught: ${event.error().stack}`));
    await use(await Player.at(await context.newPage()));
    await context.close();
  },
  player: async ({ page }, use) => use(await Player.at(page)),
});
