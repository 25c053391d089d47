import { centre } from "./support/player.js";
import { HALL, ROOMY_2048 } from "./support/setups.js";
import { expect, test } from "./support/test.js";

test.beforeEach(({ player }) => player.freezeTime());

test("100 presses 30 ms apart are 100 moves", async ({ page, player }) => {
  await player.open(ROOMY_2048);
  const presses = "LURD".repeat(25);
  for (const letter of presses) {
    await player.keys(letter);
    await page.clock.fastForward(30);
  }
  expect(await player.actions()).toBe(presses);
  await expect(player.figure("Moves")).toHaveText("100");
  const tiles = (await player.result()).board.flat().filter(Boolean);
  await expect(player.board.locator("[data-value]")).toHaveCount(tiles.length);
});

test("directions go by a key's place, and shortcuts by its name", async ({ player }) => {
  await player.open(HALL);
  async function press(code, key) {
    for (const type of ["keyDown", "keyUp"]) await player.devtools.send("Input.dispatchKeyEvent", { type, code, key });
  }
  await press("KeyW", "z"); // French
  await press("KeyD", "Process"); // a Chinese input method
  await press("KeyS", "ы"); // Russian
  await press("KeyA", "a");
  await press("KeyQ", "a");
  expect(await player.actions()).toBe("urdl");
  await press("KeyY", "z"); // German
  expect(await player.actions()).toBe("urd");
});

test("game keys never scroll, and other keys and combinations are left alone", async ({ page, player }) => {
  await player.open(HALL);
  await page.evaluate(() => {
    window.taken = [];
    window.addEventListener("keydown", (event) => event.defaultPrevented && window.taken.push(event.key));
  });
  const blocked = "ArrowUp";
  for (const key of ["ArrowUp", blocked, "Control+d", "Meta+s", "Alt+d", "Control+c", "Control+ArrowDown", "q", "5"]) {
    await page.keyboard.press(key);
  }
  expect(await player.actions()).toBe("u");
  expect(await page.evaluate(() => window.taken)).toEqual(["ArrowUp", blocked]);
});

test("typing in a field plays nothing", async ({ page, player }) => {
  await player.open(ROOMY_2048);
  await player.openCustomForm();
  const field = player.dialog.getByRole("textbox", { name: "Rows" });
  await field.clear();
  await field.pressSequentially("wasdn");
  await page.keyboard.press("ArrowLeft");
  await expect(field).toHaveValue("wasdn");
  expect(await player.actions()).toBe("");
});

test("a tap is no swipe, and a swipe fires once, before the finger lifts", async ({ player }) => {
  await player.open(ROOMY_2048);
  const { x, y } = await centre(player.board);
  await player.touch("touchStart", { x, y });
  await player.touch("touchMove", { x: x + 17, y });
  await player.touch("touchEnd");
  expect(await player.actions()).toBe("");

  await player.touch("touchStart", { x, y });
  await player.touch("touchMove", { x: x - 26, y });
  await expect.poll(() => player.actions()).toBe("L");
  await player.touch("touchMove", { x: x - 120, y });
  await player.touch("touchEnd");
  expect(await player.actions()).toBe("L");
});

test("a swipe starts anywhere, even on a button, which it does not press", async ({ player }) => {
  await player.open(ROOMY_2048);
  await player.swipes("D", await centre(player.figure("Score")));
  await player.swipes("L", await centre(player.tool("Restart")));
  await player.swipes("U", { x: 3, y: 630 });
  expect(await player.actions()).toBe("DLU");
});

test("the tap after a quick swipe presses its button", async ({ page, player }) => {
  await player.open(HALL);
  const { x, y } = await centre(player.board);
  const start = Date.now() / 1000;
  await player.touch("touchStart", { x, y }, start);
  for (let step = 1; step <= 8; step++) await player.touch("touchMove", { x: x + 18 * step, y }, start + step * 0.008);
  await player.touch("touchEnd", undefined, start + 0.07);
  await expect(player.figure("Moves")).toHaveText("1");
  const undo = await centre(player.tool("Undo"));
  await page.touchscreen.tap(undo.x, undo.y);
  await expect(player.figure("Moves")).toHaveText("0");
});

test("a mouse drag slides, and selects no text", async ({ page, player }) => {
  await player.open(ROOMY_2048);
  const { x, y } = await centre(player.figure("Score"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 20, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(x, y + 200);
  expect(await player.actions()).toBe("R");
  expect(await page.evaluate(() => String(getSelection()))).toBe("");
});

test("a direction button fires on the press, and not again on the release", async ({ player }) => {
  await player.open(HALL);
  await player.touch("touchStart", await centre(player.button("Right")));
  await expect.poll(() => player.actions()).toBe("r");
  await player.touch("touchEnd");
  await player.button("Up").tap();
  expect(await player.actions()).toBe("ru");
});

test("the browser's gestures are off during play, and pinch zoom works elsewhere", async ({ page, player }) => {
  await player.open("/#/2048");
  await expect(page.getByRole("main")).toHaveCSS("touch-action", "none");
  await page.getByRole("link", { name: "Home" }).tap();
  await expect(page.getByRole("navigation", { name: "Games" })).toBeVisible();
  await expect(page.getByRole("main")).toHaveCSS("touch-action", /auto|manipulation/);
  await expect(page.locator("meta[name=viewport]")).not.toHaveAttribute("content", /user-scalable|maximum-scale/);
});
