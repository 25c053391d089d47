import { checker, violationsInEveryTheme } from "./support/axe.js";
import { ORCHARD, REPLAY, TWO_STEPS } from "./support/setups.js";
import { NUMERIC, ONE_BROKEN, PAIR as TWO_LEVELS, disown, openImport, paste } from "./support/sokoban.js";
import { expect, link, test } from "./support/test.js";

const PAIR = link("2048", { board: [[2, 2, 0], [0, 0, 0], [0, 0, 8]], target: 4096, hammers: 1 });

async function tabTo(page, target) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 30; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

test("the keyboard alone leads from the home page through a game to its replay", async ({ page, player }) => {
  const press = (target) => tabTo(page, target).then(() => page.keyboard.press("Enter"));
  await page.goto("/");
  await press(page.getByRole("link", { name: /^2048/ }));
  await expect(player.board).toBeFocused();
  await press(page.getByRole("heading", { level: 1 }).getByRole("button"));
  await press(player.button("5×5"));
  await expect(page.getByRole("heading", { level: 1 })).toContainText("5×5");
  await expect(player.board).toBeFocused();
  await player.keys("LR");
  await press(player.tool("New game"));
  await press(player.button("Menu"));
  await press(page.getByRole("link", { name: "History" }));
  await press(page.getByRole("link", { name: "unfinished" }).last());
  await tabTo(page, page.getByRole("slider"));
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expect(player.figure("Moves")).toHaveText("1");
  await press(player.button("Step back"));
  await expect(player.figure("Moves")).toHaveText("0");
});

test("a dialog holds the focus, and gives it back even after it led to another", async ({ page, player }) => {
  await player.open("/#/2048");
  await player.button("Menu").press("Enter");
  await player.button("Settings").press("Enter");
  await expect(player.dialog).toHaveAccessibleName("Settings");
  await expect(player.dialog.locator(":focus")).toHaveCount(1);
  for (let presses = 0; presses < 20; presses++) {
    await page.keyboard.press("Tab");
    expect(await page.locator("#app :focus").count()).toBe(0);
  }
  await page.keyboard.press("Escape");
  await expect(player.button("Menu")).toBeFocused();
});

test("2048 can be read cell by cell, and its moves are announced", async ({ page, player }) => {
  await player.open(PAIR);
  await expect(page.getByRole("cell")).toHaveText(["2", "2", ...Array(6).fill("empty"), "8"]);
  for (const key of ["Right", "Right", "Right", "Down", "Down"]) await page.keyboard.press(`Shift+Arrow${key}`);
  await expect(player.announcer).toHaveText("8, row 3 column 3");
  expect(await player.actions()).toBe("");
  await page.keyboard.press("Escape");
  await player.keys("L");
  await expect(player.announcer).toHaveText(/Merged 4\..*New [24], row \d column \d\./);
  await expect(player.announcer).toHaveAttribute("aria-live", "polite");
  await expect(page.getByRole("cell").first()).toHaveText("4");
});

test("what was announced goes with its screen", async ({ page, player }) => {
  await player.open(TWO_STEPS);
  await player.keys("U");
  await expect(player.announcer).toContainText("Blocked.");
  await page.goto("/#/");
  await expect(page.getByRole("navigation")).toBeVisible();
  await expect(player.announcer).toHaveText("");
});

test("Sokoban can be read cell by cell, and its moves are announced", async ({ page, player }) => {
  await player.open(TWO_STEPS);
  const corridor = page.getByRole("row").nth(1).getByRole("cell");
  await expect(corridor).toHaveText(["wall", "keeper", "empty", "crate", "goal", "wall"]);
  await player.keys("U");
  await expect(player.announcer).toContainText("Blocked.");
  await player.keys("R");
  await expect(player.announcer).toContainText("row 2 column 3");
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press("Shift+ArrowRight");
  await expect(player.announcer).toHaveText("wall, row 2 column 6");
  await player.keys("R");
  await expect(player.announcer).toContainText("Moves: 2 · Pushes: 1");
  await expect(corridor).toHaveText(["wall", "empty", "empty", "keeper", "crate on a goal", "wall"]);
});

test.describe("Sokoban's collections and editor", () => {
  test.use({ reducedMotion: "reduce" });

  test("axe finds no violation in them, in any theme", async ({ page, player }) => {
    const check = checker(player);
    await player.open("/#/sokoban");
    await openImport(player);
    await check("import", player.button("Open files"));
    await paste(player, ONE_BROKEN);
    await check("problems", player.button("Show the levels"));
    await paste(player, NUMERIC);
    await check("numeric map", player.button("Skip"));
    await paste(player, TWO_LEVELS);
    await disown(player);
    await player.button("About this collection").click();
    await check("collection", player.button("Rename"));
    await player.button("Remove this collection").click();
    await check("removal", player.button("Remove"));
    await player.button("Cancel").click();
    await player.follow(player.button("Next unsolved"));
    await paste(player, "rR");
    await expect(player.banner("Solved!")).toBeVisible();
    await player.menu("Solutions and notes");
    await check("solutions", player.button("Play these moves"));
    await page.keyboard.press("Escape");
    await player.menu("Edit a copy of this level");
    await check("editor", player.button("Mirror"));
    await player.button("Menu").click();
    await check("editor's menu", player.button("Resize"));
  });

  test("axe finds no violation in hints, stars and new levels, in any theme", async ({ page, player }) => {
    const check = checker(player);
    await player.open("/#/sokoban");
    await player.button("Hint").click();
    await check("hint", player.button("Push it"));
    await player.menu("Show me the solution");
    await check("stars", player.banner("Solved!"));
    await player.openChooser();
    await check("chapters", player.dialog.getByRole("img", { name: "solved" }));
    await player.button("New level").click();
    await check("new level", player.button("Very hard"));
    // A worker that is never given its task stays at work, and leaves the processor to axe.
    await page.evaluate(() => void (Worker.prototype.postMessage = () => {}));
    await player.button("Very hard").click();
    await check("making a level", player.dialog.getByRole("progressbar"));
    await player.open(TWO_STEPS);
    await player.button("Hint").click();
    await check("searching", player.button("Cancel"));
  });
});

for (const [locale, words] of Object.entries({
  "en-US": { menu: "Menu", share: "Share", settings: "Settings", keys: "Keys", custom: "Custom game", colours: "Colours of 2048" },
  "zh-CN": { menu: "菜单", share: "分享", settings: "设置", keys: "快捷键", custom: "自定义游戏", colours: "2048 的颜色" },
})) {
  test.describe(locale, () => {
    test.use({ locale, reducedMotion: "reduce" });

    test("axe finds no violation on any screen, dialog or banner, in any theme", async ({ page, player }) => {
      test.slow();
      const check = checker(player);
      const banner = (mood) => page.locator(`.banner[data-mood=${mood}]`);
      await page.goto("/");
      await check("home", page.getByRole("navigation"));
      await page.goto("/#/history");
      await check("empty history", page.locator(".failure"));
      await page.goto("/#/open/broken");
      await check("broken link", player.alert);
      for (const game of ["2048", "snake", "sokoban"]) {
        await player.open(`/#/${game}`);
        await check(game, player.board);
        await player.openChooser();
        await check(`${game} chooser`, player.dialog);
        if (game === "sokoban") continue;
        await player.button(words.custom, player.dialog).click();
        await player.dialog.getByRole("textbox").first().fill("999");
        await page.keyboard.press("Enter");
        await check(`${game} form with an error`, player.alert);
      }
      await player.open(PAIR);
      await player.keys("L");
      await page.keyboard.press("h");
      await check("hammer", page.locator(".tools [aria-pressed=true]"));
      await player.button(words.menu).click();
      await check("menu", player.dialog);
      await page.keyboard.press("Escape");
      await page.keyboard.press("?");
      await check("keys", page.getByRole("dialog", { name: words.keys }));
      await page.keyboard.press("Escape");
      for (const name of [words.settings, words.share]) {
        await page.keyboard.press("Escape");
        await player.button(words.menu).click();
        await player.button(name, player.dialog).click();
        await expect(player.dialog).toHaveAccessibleName(name);
        if (name === words.share) await player.dialog.locator("summary").click();
        if (name === words.share) await player.dialog.locator(".copy button").first().click();
        await check(name, name === words.share ? player.alert : player.dialog);
        if (name !== words.settings) continue;
        await player.button(words.colours).click();
        await check(words.colours, page.locator(".swatches"));
      }
      await player.open(link("2048", { board: [[32, 32], [0, 0]], target: 64 }));
      await player.keys("L");
      await check("2048 won", banner("won"));
      await page.keyboard.press("r");
      await check("take back", page.locator(".hint button:not([data-aid])"));
      await player.open(TWO_STEPS);
      await player.keys("RR");
      await check("Sokoban solved", banner("won"));
      await player.open(REPLAY);
      await check("replay", page.getByRole("slider"));

      await player.open(ORCHARD);
      // The snake and its countdown stand still, while frames and the timers that axe needs run on.
      await page.evaluate(() => {
        const now = performance.now();
        performance.now = () => now;
      });
      await player.keys("U");
      await page.keyboard.press("p");
      await check("Snake paused", banner("paused"));
      await page.keyboard.press("p");
      await check("Snake's countdown", banner("countdown"));
      for (const key of ["k", "Enter", "ArrowUp", "k"]) await page.keyboard.press(key);
      await check("Snake over", page.locator(".banner .podium"));
      await page.goto("/#/history/snake");
      await check("history", page.getByRole("figure"));

      await page.locator("h1").evaluate((heading) => (heading.style.color = "#aaa"));
      expect((await page.evaluate(violationsInEveryTheme)).join(), "a planted fault").toContain("color-contrast");
    });
  });
}
