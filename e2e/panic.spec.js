import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runExport, test } from "./support/hosting.js";
import { Player } from "./support/player.js";
import { untilStored } from "./support/storage.js";
import { expect, link } from "./support/test.js";

const ROOMY = link("2048", { rows: 8, cols: 8 });
const notice = (player) => player.alert.filter({ hasText: "ran into a fault" });

/**
 * Makes a method of the browser trap when the page's module calls it, and presses keys in the same task, so that no
 * frame comes between them.
 */
function trapIn(page, owner, method, keys = []) {
  return page.evaluate(
    ([owner, method, keys]) => {
      // A module whose one function is `unreachable`, the instruction in which a panic ends.
      const bytes = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 7, 5, 1, 1, 102, 0, 0, 10, 5, 1, 3, 0, 0, 11];
      window[owner].prototype[method] = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes))).exports.f;
      for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    },
    [owner, method, keys],
  );
}

/** The page expects a new element, so it panics when it makes one after the next key. Any sooner, a timer could be first. */
function refuseElements(page) {
  return page.evaluate(() => {
    function refuse() {
      throw new Error("refused");
    }
    addEventListener("keydown", () => (Document.prototype.createElement = refuse), { capture: true, once: true });
  });
}

/** Expects the notice in place of the page, reloads by its button, and takes the errors off the faults. */
async function reloadFromNotice(player, faults) {
  await expect(notice(player)).toContainText("游戏出错");
  await expect(player.board.or(player.dialog)).toHaveCount(0);
  await expect(player.button("刷新 · Reload")).toBeFocused();
  await player.follow(player.button("刷新 · Reload"));
  await expect(notice(player)).toBeHidden();
  expect(faults.splice(0)[0]).toMatch(/^uncaught/);
}

test("a trap keeps the moves that no frame has saved yet", async ({ page, player, faults }) => {
  await player.open("/#/sokoban");
  await player.keys("U");
  await trapIn(page, "CanvasRenderingContext2D", "fillRect", ["ArrowDown", "ArrowUp"]);
  await reloadFromNotice(player, faults);
  expect(await player.actions()).toBe("udu");
});

test("a panic keeps the moves that the database has not taken, without waiting to be closed", async ({ context, page, player, faults }) => {
  await player.open(ROOMY);
  // A request that is never answered holds up every save.
  await page.evaluate(() => void (IDBObjectStore.prototype.get = () => ({})));
  await player.keys("LUR");
  await refuseElements(page);
  await player.keys("D");
  await expect(notice(player)).toBeVisible();
  const next = await Player.at(await context.newPage());
  await next.open(ROOMY);
  expect(await next.actions()).toBe("LURD");
  expect(faults.splice(0)[0]).toMatch(/^uncaught/);
});

test("a game that stops the page after every reload can be set aside", async ({ page, player, faults }) => {
  await player.open("/#/2048");
  await player.keys("LDRU");
  const { seed, actions } = await player.record();
  await untilStored(page, actions);
  // Here it is the count of its moves that cannot be drawn.
  await page.addInitScript((moves) => {
    const { set } = Object.getOwnPropertyDescriptor(Node.prototype, "textContent");
    Object.defineProperty(Node.prototype, "textContent", {
      ...Object.getOwnPropertyDescriptor(Node.prototype, "textContent"),
      set(text) {
        if (text === moves && this.previousSibling?.textContent === "Moves") throw new WebAssembly.RuntimeError("unreachable");
        set.call(this, text);
      },
    });
  }, String((await player.result()).moves));
  await page.reload();
  await player.button("刷新 · Reload").click();
  await player.button("搁置这一局 · Set this game aside").click();
  await expect(player.alert).toContainText("set aside");
  await player.open("/#/2048");
  expect((await player.record()).seed).not.toBe(seed);
  await player.menu("History");
  await expect(page.getByRole("link", { name: "unfinished" }).first()).toBeVisible();
  expect(faults.splice(0)[0]).toMatch(/^uncaught/);
});

test("a panic under a dialog closes it", async ({ page, player, faults }) => {
  await player.open(ROOMY);
  await player.button("Menu").click();
  await expect(player.dialog).toBeVisible();
  await trapIn(page, "HTMLDialogElement", "close");
  await player.button("Close", player.dialog).click();
  await reloadFromNotice(player, faults);
});

test("the single file has the notice too", async ({ folder, page, player, faults }) => {
  const file = join(folder, "gezi.html");
  runExport("--single-file", file);
  await player.open(pathToFileURL(file) + ROOMY.slice(1));
  await refuseElements(page);
  await player.keys("L");
  await reloadFromNotice(player, faults);
  expect(await player.actions()).toBe("L");
});

test("an error of another script does not stop the game", async ({ page, player, faults }) => {
  await player.open(ROOMY);
  await page.evaluate(() => reportError(new Error("an add-on's")));
  await player.keys("LU");
  expect(await player.actions()).toBe("LU");
  await expect(notice(player)).toBeHidden();
  expect(faults.splice(0)).toHaveLength(1);
});
