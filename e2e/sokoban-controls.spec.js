import { centre } from "./support/player.js";
import { cellsOf, dragFinger, dragMouse, level, paste, spread, tap } from "./support/sokoban.js";
import { expect, test } from "./support/test.js";

const YARD = level("#######", "#@    #", "# $   #", "#     #", "#    .#", "#######");
const WALL = "#".repeat(24);
const LARGE = level(WALL, "#@".padEnd(23) + "#", ...Array.from({ length: 21 }, (_, row) => (row === 10 ? "#          $    ." : "#").padEnd(23) + "#"), WALL);
const WIDE = level(WALL, "#@".padEnd(21) + "$.#", "#".padEnd(23) + "#", WALL);

test.use({ reducedMotion: "reduce" });
test.beforeEach(({ player }) => player.freezeTime());

const picture = (player) => player.board.locator("canvas");
const pixels = (player) => picture(player).evaluate((canvas) => canvas.toDataURL());
const pushes = async (player) => (await player.actions()).replace(/[a-z]/g, "");

test("a tap walks, and two push a crate by the fewest pushes, as one step to undo", async ({ page, player }) => {
  await player.open(YARD);
  const cell = await cellsOf(picture(player), 7);
  await tap(player, cell(4, 1));
  expect(await player.actions()).toBe("rrr");
  const unmarked = await pixels(player);
  await tap(player, cell(2, 2));
  await expect(player.announcer).toContainText("(19 in reach)");
  await expect.poll(() => pixels(player)).not.toBe(unmarked);
  await tap(player, cell(0, 0));
  await expect.poll(() => pixels(player)).toBe(unmarked);
  await tap(player, cell(2, 2));
  await tap(player, cell(4, 3));
  expect([...(await pushes(player))].sort().join("")).toBe("DRR");
  const pushed = await player.actions();
  await player.tool("Undo").tap();
  expect(await player.actions()).toBe("rrr");
  await player.tool("Redo").tap();
  expect(await player.actions()).toBe(pushed);
  await player.tool("Last push").tap();
  await expect(player.figure("Pushes")).toHaveText("2");
  await page.keyboard.press("q");
  await expect(player.figure("Pushes")).toHaveText("1");
});

test("a mouse drags a crate at once, and a finger after a hold", async ({ page, player }) => {
  await player.open(YARD);
  const cell = await cellsOf(picture(player), 7);
  await dragMouse(player, cell(2, 2), cell(4, 2));
  expect(await player.actions()).toBe("dRR");
  await page.keyboard.press("z");
  await dragFinger(player, cell(2, 2), cell(4, 2));
  expect(await player.actions(), "without a hold it is a swipe").toBe("r");
  await dragFinger(player, cell(2, 2), cell(2, 4), 500);
  expect(await player.actions()).toBe("rDD");
});

test("the keyboard walks to a cell and pushes a crate to one", async ({ page, player }) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await player.open(YARD);
  await press("Shift+ArrowDown", "Shift+ArrowDown", "Enter");
  expect(await player.actions()).toBe("d");
  await press("Shift+ArrowRight", "Shift+ArrowRight", "Enter");
  await expect(page.locator("#hint")).toContainText("Pick a marked cell");
  await press("ArrowRight", "Shift+ArrowRight", "Enter");
  expect(await player.actions()).toBe("dRR");
  await press("z");
  expect(await player.actions()).toBe("d");
});

test("a large level zooms by buttons, wheel and pinch, pans, and still takes taps and drags", async ({ page, player }) => {
  await player.open(LARGE);
  const [whole, middle] = [await picture(player).boundingBox(), await centre(player.board)];
  const zoom = async () => (await picture(player).boundingBox()).width / whole.width;
  await player.button("Zoom in").tap();
  await expect.poll(zoom).toBeCloseTo(1.5, 1);
  await player.button("Zoom out").tap();
  await expect.poll(zoom).toBe(1);
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.wheel(0, -100);
  await expect.poll(zoom).toBeGreaterThan(1.1);
  await page.keyboard.press("-");
  await expect.poll(zoom).toBe(1);
  await spread(player, middle);
  await expect.poll(zoom).toBeCloseTo(3, 0);
  const before = await picture(player).boundingBox();
  await dragFinger(player, { x: middle.x - 60, y: middle.y - 80 }, { x: middle.x, y: middle.y - 80 });
  expect((await picture(player).boundingBox()).x - before.x).toBeCloseTo(60, 0);
  expect(await player.actions()).toBe("");
  let cell = await cellsOf(picture(player), 24);
  await tap(player, cell(10, 10));
  expect(await player.actions()).toHaveLength(18);
  cell = await cellsOf(picture(player), 24);
  await dragMouse(player, cell(11, 12), cell(12, 13), 30);
  expect(await pushes(player), "a slow, slanting drag is no pan").toHaveLength(2);
});

test("the zoom buttons cover no part of a level that is shown whole", async ({ page, player }) => {
  const overlap = async () => {
    const [level, buttons] = [await picture(player).boundingBox(), await page.locator(".zoom").boundingBox()];
    return Math.min(level.x + level.width - buttons.x, level.y + level.height - buttons.y);
  };
  await player.open(LARGE);
  for (const [width, height] of [[360, 640], [844, 390], [667, 375], [360, 560]]) {
    await page.setViewportSize({ width, height });
    await player.drawn();
    await player.drawn();
    expect(await overlap(), `${width}×${height}`).toBeLessThanOrEqual(0);
  }
  await page.setViewportSize({ width: 1280, height: 800 });
  await expect(player.button("Zoom in")).toBeHidden();
});

test("the figures keep to one line of names on the narrowest phone", async ({ page, player }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await player.open("/#/sokoban");
  expect((await player.figure("Best moves").boundingBox()).y).toBe((await player.figure("Moves").boundingBox()).y);
});

test("a wide level turns on a tall screen, and keys and taps follow the screen", async ({ page, player }) => {
  const isTall = () => picture(player).boundingBox().then(({ width, height }) => height > width);
  await player.open(WIDE);
  expect(await isTall()).toBe(true);
  await player.keys("DD");
  expect(await player.actions()).toBe("rr");
  await tap(player, (await cellsOf(picture(player), 4))(2, 6));
  expect(await player.actions()).toBe("rrrrr");
  await page.setViewportSize({ width: 844, height: 390 });
  await expect.poll(isTall).toBe(false);
  await player.keys("R");
  expect(await player.actions()).toBe("rrrrrr");
  await page.setViewportSize({ width: 360, height: 640 });
  await expect.poll(isTall).toBe(true);
  await player.menu("Settings");
  await player.button("Off", player.dialog.getByRole("group", { name: "Turn wide levels" })).click();
  await expect.poll(isTall).toBe(false);
});

test("a stuck crate is warned of, can be rewound, and the warning can be switched off", async ({ page, player }) => {
  const warning = page.locator(".hint").getByText("A crate is stuck");
  await player.open(YARD);
  await player.keys("RRD");
  await expect(warning).toBeHidden();
  await player.keys("LUR");
  await expect(warning).toBeVisible();
  await player.button("Rewind").tap();
  await expect(warning).toBeHidden();
  expect(await player.actions()).toBe("rrd");
  await player.keys("L");
  await expect(warning).toBeVisible();
  await player.drawn();
  const marked = await pixels(player);
  await player.menu("Settings");
  await player.button("Off", player.dialog.getByRole("group", { name: "Warn of a stuck crate" })).click();
  await page.keyboard.press("Escape");
  await expect(warning).toBeHidden();
  await expect.poll(async () => (await pixels(player)) === marked, "the crate loses its mark").toBe(false);
});

test("moves are pasted as assisted and copied, the bests are kept apart, and links share them", async ({ context, page, player, stranger }) => {
  await context.grantPermissions(["clipboard-read"]);
  await player.open(level("#######", "#     #", "#@$   #", "#    .#", "#     #", "#######"));
  await paste(player, "uu");
  await expect(player.alert).toContainText("Move 2 is not allowed");
  await paste(player, "RRRurD");
  await expect(player.banner("Solved!")).toContainText("assisted");
  await expect(player.figure("Best moves")).toHaveText("–");
  await player.menu("Solutions and notes");
  await player.button("Copy: Your moves (LURD)").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("RRRurD");
  await page.keyboard.press("Escape");
  await player.menu("Share");
  await stranger.open(await player.sharedLink("Challenge link"));
  expect([(await stranger.record()).setup, await stranger.actions()]).toEqual([(await player.record()).setup, ""]);
  await stranger.open(await player.sharedLink("Replay link"));
  expect(await stranger.result()).toMatchObject({ status: "won", moves: 6 });

  await player.open(level("########", "#      #", "#@$    #", "#   .  #", "#      #", "########"));
  for (const moves of ["RRRurrdLulD", "ududududRRurD"]) {
    await player.menu("Solutions and notes");
    await player.fill({ "Paste moves, such as uurDL": moves });
    await player.button("Play these moves").click();
    await expect(player.figure("Moves")).toHaveText(String(moves.length));
  }
  await player.reload();
  await player.menu("Solutions and notes");
  await expect(player.dialog.getByRole("link", { name: "by moves" })).toContainText("Moves: 11 · Pushes: 5");
  await expect(player.dialog.getByRole("link", { name: "by pushes" })).toContainText("Moves: 13 · Pushes: 3");
});
