import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";

const DIRECTIONS = {
  U: { key: "ArrowUp", dx: 0, dy: -1 },
  D: { key: "ArrowDown", dx: 0, dy: 1 },
  L: { key: "ArrowLeft", dx: -1, dy: 0 },
  R: { key: "ArrowRight", dx: 1, dy: 0 },
};
const SWIPE_PX = 40;

/** Spells out counts, so `2R3D` is `RRDDD`. */
export const spelled = (actions = "") => actions.replace(/(\d+)([a-z])/gi, (_, times, step) => step.repeat(times));

/** What a player sees and does in one tab. Input goes through the browser, so the page gets trusted events. */
export class Player {
  static async at(page) {
    return new Player(page, await page.context().newCDPSession(page));
  }

  constructor(page, devtools) {
    this.page = page;
    this.devtools = devtools;
    this.board = page.getByTestId("board");
    this.dialog = page.getByRole("dialog");
    // A form's error and a passing message can show together. The later one is the news.
    this.alert = page.getByRole("alert").last();
    this.announcer = page.locator("#announcer");
    this.tools = page.locator(".tools");
  }

  /** Opens an address, and waits for its board. */
  async open(address) {
    await this.#untilNewBoard(() => this.page.goto(address));
  }

  async reload() {
    await this.#untilNewBoard(() => this.page.reload());
  }

  /** Presses a button that leads to another board, and waits for that. */
  async follow(button) {
    await this.#untilNewBoard(() => button.click());
  }

  async #untilNewBoard(act) {
    await this.board.evaluateAll((boards) => boards.forEach((board) => (board.dataset.left = "")));
    await act();
    await expect(this.board.and(this.page.locator(":not([data-left])"))).toBeVisible();
  }

  /** From here on the page's time passes only through `page.clock`. Frames still come, so what is played is drawn. */
  async freezeTime() {
    await this.page.context().addInitScript(() => void (window.realFrame = requestAnimationFrame.bind(window)));
    await this.page.clock.install({ time: new Date("2030-01-01T08:00:00Z") });
    await this.page.clock.pauseAt(new Date("2030-01-01T09:00:00Z"));
    await this.page.context().addInitScript(shortenTimerIds);
    await this.page.context().addInitScript(keepFramesComing);
  }

  /**
   * Waits for the frame in which the page draws and saves the input so far. It is needed before reading the screen
   * only once, and before expecting that nothing has changed.
   */
  async drawn() {
    await this.page.evaluate(() => {
      window.releaseFrames?.();
      return new Promise((resolve) => (window.realFrame ?? requestAnimationFrame)(resolve));
    });
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  tool(name) {
    return this.tools.getByRole("button", { name });
  }

  /** The card over the board. */
  banner(name) {
    return this.page.getByRole("region", { name });
  }

  figure(name) {
    return this.page.locator(`dt:text-is("${name}") + dd`);
  }

  tile(value) {
    return this.board.locator(`[data-value="${value}"]:not([data-leaving])`);
  }

  record() {
    return this.page.evaluate(() => window.gezi.record());
  }

  async actions() {
    return spelled((await this.record()).actions);
  }

  /** What the rules make of the game on screen. */
  result() {
    return this.page.evaluate(() => window.gezi.verify(window.gezi.record()));
  }

  async openChooser() {
    await this.page.getByRole("heading", { level: 1 }).getByRole("button").click();
    await expect(this.dialog).toBeVisible();
  }

  /** Picks an entry of the play screen's menu. */
  async menu(name) {
    await this.button("Menu").click();
    await this.dialog.getByText(name, { exact: true }).click();
  }

  /** The picture in the dialog that shares a game. Its name says what it shows. */
  get picture() {
    return this.dialog.getByRole("img");
  }

  /** One of that dialog's other links, such as the "Replay link". */
  async sharedLink(name) {
    const more = this.dialog.locator("details");
    if ((await more.getAttribute("open")) === null) await more.locator("summary").click();
    return more.getByRole("textbox", { name }).inputValue();
  }

  /** Presses a button that saves a file, and gives the file's text. */
  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFile(await file.path(), "utf8");
  }

  /** Opens the settings from the home page. */
  async openSettings() {
    await this.page.goto("/#/");
    await this.button("Settings").click();
    await expect(this.dialog).toBeVisible();
  }

  async importFile(text) {
    await this.openSettings();
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.button("Import an export or a game file").click(),
    ]);
    await chooser.setFiles({ name: "file.json", mimeType: "application/json", buffer: Buffer.from(text) });
  }

  async choosePreset(group, name) {
    await this.openChooser();
    await this.follow(this.button(name, this.dialog.getByRole("group", { name: group })));
  }

  async openCustomForm(name = "Custom game") {
    await this.openChooser();
    await this.button(name, this.dialog).click();
    await expect(this.dialog.getByRole("textbox").first()).toBeVisible();
  }

  async fill(fields) {
    for (const [name, value] of Object.entries(fields)) {
      if (typeof value === "boolean") await this.dialog.getByRole("checkbox", { name }).setChecked(value);
      else await this.dialog.getByRole("textbox", { name, exact: true }).first().fill(String(value));
    }
  }

  /** Presses the arrow keys for letters such as `LDru`, without waiting between them, and waits until that is drawn. */
  async keys(letters) {
    const events = directions(letters).flatMap(({ key }) =>
      ["keyDown", "keyUp"].map((type) => ({ type, key, code: key })),
    );
    await Promise.all(events.map((event) => this.devtools.send("Input.dispatchKeyEvent", event)));
    await this.drawn();
  }

  /** Swipes once for each letter, from a point near the top left of the board unless another is given. */
  async swipes(letters, from) {
    const { x, y } = from ?? (await this.board.boundingBox().then((box) => ({ x: box.x + 50, y: box.y + 50 })));
    const swipe = ({ dx, dy }) => [
      this.touch("touchStart", { x, y }),
      this.touch("touchMove", { x: x + dx * SWIPE_PX, y: y + dy * SWIPE_PX }),
      this.touch("touchEnd"),
    ];
    // Chromium now and then cancels a touch that begins before it has dealt with the one before.
    for (const direction of directions(letters)) await Promise.all(swipe(direction));
    await this.drawn();
  }

  touch(type, point, timestamp) {
    return this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints: point ? [point] : [], timestamp });
  }

  /** A headless tab is never really hidden, so this tells the page what a browser would. */
  setHidden(hidden) {
    return this.page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }
}

/** The two ways to play. `press` works a button, by its shortcut or by a tap. */
export const HANDS = {
  keyboard: {
    go: (player, letters) => player.keys(letters),
    async press(player, button, key) {
      await expect(button).toBeVisible();
      await player.page.keyboard.press(key);
    },
  },
  touch: {
    go: (player, letters) => player.swipes(letters),
    press: (_player, button) => button.tap(),
  },
};

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

function directions(letters) {
  return [...letters.toUpperCase()].map((letter) => DIRECTIONS[letter]);
}

/** Serves each request for a frame once: by the screen or by Playwright's clock, whichever comes first. */
function keepFramesComing() {
  const { requestAnimationFrame: clockFrame, realFrame } = window;
  window.requestAnimationFrame = (draw) => {
    let served = false;
    function serve() {
      if (served) return;
      served = true;
      cancelAnimationFrame(id);
      draw(performance.now());
    }
    const id = clockFrame(serve);
    return realFrame(serve);
  };
}

/** A browser's timer ids fit 32 bits, which the page relies on. Those of Playwright's clock do not. */
function shortenTimerIds() {
  const { setTimeout, clearTimeout } = window;
  const ids = [undefined];
  window.setTimeout = (...given) => ids.push(setTimeout(...given)) - 1;
  window.clearTimeout = (id) => clearTimeout(ids[id]);
}
