// One visit in each of the other browsers. The rest of the suite runs in Chromium.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test as base } from "@playwright/test";
import { BROWSERS } from "./support/browsers.js";
import { link } from "./support/link.js";
import { spelled } from "./support/player.js";
import { startServer } from "./support/server.js";
import { level } from "./support/sokoban.js";

const test = base.extend({
  /** Starts a browser and a server, and ends them whatever becomes of the test. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  visit: async ({}, use) => {
    const [server, home] = [await startServer(), mkdtempSync(join(tmpdir(), "gezi-browser-"))];
    let browser;
    await use(async (start) => new Visitor((browser = await start(home)), server.url));
    await Promise.all([browser?.close(), server.stop()]);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  },
});

class Visitor {
  constructor(browser, site) {
    this.browser = browser;
    this.site = site;
  }

  /** Expects what a function gives in the page, sooner or later. */
  sees(work, ...given) {
    return expect.poll(() => this.browser.evaluate(work, ...given), { intervals: [50], timeout: 40_000 });
  }

  reads(selector) {
    return this.sees((selector) => document.querySelector(selector)?.innerText ?? "", selector);
  }

  async actions() {
    return spelled(await this.browser.evaluate(() => window.gezi.record().actions ?? ""));
  }

  async open(game, address) {
    await this.browser.goto(`${this.site}/?lang=en${address.slice(1)}`);
    await this.#untilBoard(game);
  }

  /** Reloads, and expects the same game with no error so far. */
  async reload() {
    const game = () => ({ ...window.gezi.record(), meta: null });
    const before = await this.browser.evaluate(game);
    await this.sees(() => window.errors).toEqual([]);
    await this.browser.reload();
    await this.#untilBoard(before.game);
    expect(await this.browser.evaluate(game)).toEqual(before);
  }

  async #untilBoard(game) {
    await this.sees((game) => document.querySelector(`[data-game="${game}"] [data-testid=board]`)?.clientWidth ?? 0, game).toBeGreaterThan(100);
    await this.browser.evaluate(() => {
      if (window.errors) return;
      window.errors = [];
      addEventListener("error", ({ message }) => window.errors.push(message));
      addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
    });
  }

  /** The middle of the first element that matches and has a text in it. */
  async centre(selector, text = "") {
    const find = (selector, text) => {
      // A button that has just appeared lets taps pass for a moment.
      const fits = (it) => it.textContent.includes(text) && getComputedStyle(it).pointerEvents !== "none";
      const box = [...document.querySelectorAll(selector)].find(fits)?.getBoundingClientRect();
      return box ? { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) } : null;
    };
    await this.sees(find, selector, text).not.toBeNull();
    return this.browser.evaluate(find, selector, text);
  }

  async click(text) {
    await this.browser.stroke([await this.centre("button", text)]);
  }

  /** Expects a picture on the board: more colours than an empty field has. */
  async seesPainting() {
    await this.sees(() => {
      const canvas = document.querySelector("[data-testid=board] canvas");
      return new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
    }).toBeGreaterThan(10);
  }
}

const STEPS = {
  async "2048: a key, a swipe, a hint from the worker, and a reload"(visitor) {
    const board = [[2, 2, 0, 0], ...Array(3).fill([0, 0, 0, 0])];
    await visitor.open("2048", link("2048", { board }));
    await visitor.browser.press("ArrowRight");
    const { x, y } = await visitor.centre("[data-testid=board]");
    await visitor.browser.stroke([0, 30, 60].map((down) => ({ x, y: y + down })));
    await expect.poll(() => visitor.actions()).toBe("RD");
    await visitor.reads("[data-testid=board]").toContain("4");
    await visitor.click("Hint");
    await visitor.reads("#hint").toContain("Best move:");
    // The coach would say so if it had to do without its weights.
    await visitor.reads("#toast").toBe("");
    await visitor.reload();
  },

  async "Snake: a run into the wall, and a reload"(visitor) {
    await visitor.open("snake", "/#/snake");
    await visitor.browser.press("ArrowUp");
    await visitor.reads(".banner").toContain("Game over");
    // The window's shape decides between the classic board and the tall one.
    expect(await visitor.actions()).toMatch(/^(U{8}|U{11})$/);
    await visitor.seesPainting();
    await visitor.reload();
  },

  async "Sokoban: a push, a reload, and a hint from the worker that solves the level"(visitor) {
    await visitor.open("sokoban", level("######", "#@$ .#", "######"));
    await visitor.browser.press("ArrowRight");
    await visitor.reads(".figures dd").toBe("1");
    await visitor.seesPainting();
    await visitor.reload();
    await visitor.click("Hint");
    await visitor.click("Push it");
    await visitor.reads(".banner").toContain("Solved!");
    await visitor.reload();
  },

  async "a dialog: Escape closes it, and the next key plays"(visitor) {
    await visitor.open("2048", link("2048", { board: [[0, 2], [0, 0]] }));
    await visitor.browser.press("?");
    await visitor.reads("dialog h2").toBe("Keys");
    await visitor.browser.press("Escape");
    await visitor.browser.press("ArrowLeft");
    await expect.poll(() => visitor.actions()).toBe("L");
    await visitor.reload();
  },

  async "a panic: the notice, and the move before it"(visitor) {
    await visitor.open("2048", link("2048", { rows: 8, cols: 8 }));
    await visitor.browser.evaluate(() => {
      // Any sooner, a timer could panic before the move.
      addEventListener("keydown", () => (Document.prototype.createElement = null), { capture: true, once: true });
    });
    await visitor.browser.press("ArrowLeft");
    await visitor.reads("#panic:not([hidden])").toContain("ran into a fault");
    await visitor.browser.reload();
    await visitor.sees(() => window.gezi?.record()?.actions ?? "").toBe("L");
  },
};

for (const { name, missing, start } of BROWSERS) {
  test(`${name} plays each game, saves it and runs the worker`, async ({ visit }) => {
    if (missing.length) {
      const note = `${name} is not tested: ${missing.join(", ")} not found on PATH.`;
      if (process.env.GEZI_SKIP_NOTHING !== undefined) throw new Error(note);
      console.warn(note);
      test.skip(true, note);
    }
    const visitor = await visit(start);
    for (const [title, step] of Object.entries(STEPS)) await test.step(title, () => step(visitor));
  });
}
