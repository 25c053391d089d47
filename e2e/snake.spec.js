import { HANDS } from "./support/player.js";
import { expect, link, test } from "./support/test.js";

const TICK_MS = 135;
const FRAME_MS = 16;

/** However long a jump of the clock is, it makes one frame, and so at most one tick or count. */
async function tick(page, times = 1) {
  for (let done = 0; done < times; done++) await page.clock.fastForward(1000);
}

const tellWindow = (page, type) => page.evaluate((type) => window.dispatchEvent(new Event(type)), type);

test.beforeEach(({ player }) => player.freezeTime());

for (const [name, hand] of Object.entries(HANDS)) {
  test(`by ${name}: wait for a direction, crash and try again`, async ({ page, player }) => {
    await player.open("/#/snake");
    await tick(page, 2);
    expect(await player.actions()).toBe("");
    await hand.go(player, "U");
    await tick(page, 12);
    expect(await player.result()).toMatchObject({ status: "over", moves: 11 });
    await hand.press(player, player.button("Try again", player.banner("Game over")), "Enter");
    await expect(player.banner("Game over")).toBeHidden();
    expect(await player.actions()).toBe("");
  });

  test(`by ${name}: fill the board`, async ({ page, player }) => {
    // The way on from each cell of a round trip through all sixteen.
    const onward = "RRRD" + "UDLL" + "URRD" + "ULLL";
    await player.open(link("snake", { cols: 4, rows: 4, body: [15, 11, 10, 9, 5, 6, 7, 3, 2, 1, 0] }));
    for (let now = await player.result(); now.status === "playing"; now = await player.result()) {
      await hand.go(player, onward[now.body[0]]);
      if (now.moves > 0) await tick(page);
    }
    await expect(player.banner("You filled the board!")).toContainText("New record: 5!");
    await expect(player.figure("Length")).toHaveText("16");
  });
}

test("stopping records the score, with a top three and a notice for a new record", async ({ page, player }) => {
  // Every free cell holds a fruit, so each step scores.
  await player.open(link("snake", { cols: 5, rows: 4, fruits: 16 }));
  const ending = player.banner("Game over");
  for (const [path, verdict, podium] of [
    ["RU", "New record: 2!", ["2"]],
    ["R", "Score: 1", ["2", "1"]],
    ["RUUL", "New record: 4!", ["4", "2", "1"]],
    ["RUU", "Score: 3", ["4", "3", "2"]],
  ]) {
    await player.keys(path[0]);
    for (const turn of path.slice(1)) await player.keys(turn).then(() => tick(page));
    await player.tool("Pause").tap();
    await tick(page);
    await player.button("Stop", player.banner("Paused")).tap();
    await tick(page);
    await expect(ending).toContainText(verdict);
    await expect(ending.getByRole("listitem")).toHaveText(podium);
    expect(await player.actions()).toBe(path);
    await player.button("Try again").tap();
  }
  await player.reload();
  await expect(player.figure("Best")).toHaveText("4");
  await player.button("Menu").tap();
  await page.getByRole("link", { name: "History" }).tap();
  await expect(page.getByRole("heading", { name: "Top three" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Recent games" })).toBeVisible();
  await player.open("/#/snake");
  await expect(player.figure("Best")).toHaveText("0");
});

test("a reversal is ignored, and two turns within a tick make a U-turn", async ({ page, player }) => {
  await player.open("/#/snake");
  await player.keys("L");
  expect(await player.actions()).toBe("");
  await player.keys("RL");
  await tick(page);
  await player.keys("UL");
  await tick(page, 3);
  expect(await player.actions()).toBe("RRULL");
  expect((await player.result()).status).toBe("playing");
});

test("the buttons start, steer and pause", async ({ page, player }) => {
  await player.open("/#/snake");
  await player.tool("Start").tap();
  // This way never crosses itself, so it is safe however many fruits lie on it.
  for (const name of ["Up", "Left", "Up", "Right", "Right", "Down"]) await player.button(name).tap().then(() => tick(page));
  await player.tool("Pause").tap();
  await tick(page, 2);
  await expect(player.banner("Paused")).toBeVisible();
  expect(await player.actions()).toBe("RULURRD");
});

for (const [event, turnAway, comeBack] of [
  ["losing focus", (it) => tellWindow(it.page, "blur"), (it) => tellWindow(it.page, "focus")],
  ["hiding the tab", (it) => it.setHidden(true), (it) => it.setHidden(false)],
  ["a reload", (it) => it.reload(), () => {}],
]) {
  test(`${event} pauses, and play resumes after a countdown`, async ({ page, player }) => {
    await player.open("/#/snake");
    await player.keys("R");
    await turnAway(player);
    await tick(page, 2);
    await comeBack(player);
    await tick(page, 2);
    await player.button("Resume", player.banner("Paused")).tap();
    for (const count of ["3", "2", "1"]) {
      await expect(player.banner(count)).toBeVisible();
      expect(await player.actions()).toBe("R");
      await tick(page);
    }
    expect(await player.actions()).toBe("RR");
  });
}

test("ticks keep time, and a stall is not made up", async ({ page, player }) => {
  await player.open(link("snake", { wrap: true }));
  await player.keys("R");
  await page.clock.runFor(10 * TICK_MS + FRAME_MS);
  expect((await player.result()).moves).toBe(11);
  await page.clock.fastForward(10_000);
  await page.clock.runFor(TICK_MS - FRAME_MS);
  expect((await player.result()).moves).toBe(12);
});

test("a board that fits the screen keeps its size and runs on when the phone turns", async ({ page, player }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await player.open("/#/snake");
  await player.openCustomForm();
  await player.fill({ "Fit my screen": true });
  await player.follow(player.button("Start game"));
  const { setup } = await player.record();
  expect(setup.rows).toBeGreaterThan(setup.cols ?? 17);
  expect((await player.board.boundingBox()).width).toBeGreaterThan(390 * 0.9);

  await player.keys("R");
  await page.setViewportSize({ width: 844, height: 390 });
  await expect.poll(async () => (await player.board.boundingBox()).height).toBeLessThanOrEqual(390);
  await tick(page, 2);
  expect(await player.actions()).toBe("RRR");
  expect((await player.record()).setup).toEqual(setup);
});

test("Stop and New game keep away from the arrows, and keep their keys", async ({ page, player }) => {
  await player.open("/#/snake");
  await player.keys("R");
  await expect(player.tools.getByRole("button")).toHaveText(["Autopilot", "Pause"]);
  await player.tool("Pause").tap();
  await expect(player.banner("Paused").getByRole("button")).toHaveText(["Resume", "Stop", "New game"]);
  await expect(player.button("Resume")).toHaveCount(1);
  const [stop, anew, up] = await Promise.all(["Stop", "New game", "Up"].map((name) => player.button(name).boundingBox()));
  expect(up.x - Math.max(stop.x + stop.width, anew.x + anew.width)).toBeGreaterThan(44);
  await player.menu("New game");
  expect(await player.actions()).toBe("");
  await player.keys("R");
  await page.keyboard.press("n");
  expect(await player.actions()).toBe("");
  await player.keys("R");
  await page.keyboard.press("k");
  await tick(page);
  await expect(player.banner("Game over")).toBeVisible();
});

test("Space starts again, but not in the instant of the crash nor while it is held", async ({ page, player }) => {
  await player.open(link("snake", { rows: 4 }));
  await player.keys("D");
  await tick(page);
  await page.keyboard.down(" ");
  await tick(page);
  await page.keyboard.down(" ");
  await page.keyboard.up(" ");
  expect(await player.result()).toMatchObject({ status: "over", moves: 2 });
  await page.keyboard.down(" ");
  await page.keyboard.down(" ");
  await tick(page);
  expect(await player.result()).toMatchObject({ status: "playing", moves: 0 });
});

test("once the rule is learnt, the next round length takes its place", async ({ page, player }) => {
  await player.open(link("snake", { cols: 5, rows: 4, fruits: 16 }));
  await player.keys("R");
  await tick(page);
  await player.menu("Restart");
  await player.keys("URD");
  await tick(page, 2);
  await expect(page.locator(".goal")).toHaveText("Grow to 10");
  await expect(page.locator(".goal .on")).toHaveCount(7);
});

test("the line under the board explains every rule of a mode", async ({ page, player }) => {
  const all = { stones: true, portals: true, flip: true, wrap: true };
  for (const [modes, words] of [
    [{ flip: true }, "At each fruit, head and tail swap."],
    [{ stones: true, wrap: true }, "At each fruit, a stone falls. Edges wrap."],
    [all, "At each fruit, a stone falls, you come out of its twin, head and tail swap. Edges wrap."],
  ]) {
    await player.open(link("snake", modes));
    await expect(page.locator("#hint")).toHaveText(words);
    expect((await page.locator("#hint").boundingBox()).height, "two lines at most").toBeLessThan(40);
  }
});

const UPRIGHT = { width: 360, height: 640 };
const SIDEWAYS = { width: 844, height: 390 };

for (const [first, later, mode] of [
  [UPRIGHT, SIDEWAYS, "Tall · Normal"],
  [SIDEWAYS, UPRIGHT, "Classic · Normal"],
]) {
  test(`a new player at ${first.width}×${first.height} gets ${mode}, and keeps it once played`, async ({ page, player }) => {
    await page.setViewportSize(first);
    await player.open("/#/snake");
    await expect(page.getByRole("heading", { level: 1 })).toContainText(mode);
    await player.keys("R");
    await page.keyboard.press("n");
    await page.setViewportSize(later);
    await player.reload();
    await expect(page.getByRole("heading", { level: 1 })).toContainText(mode);
  });
}

test("the daily keeps its board on an upright phone, and does not decide the default", async ({ page, player }) => {
  await player.open("/#/snake/daily");
  expect((await player.record()).setup).toEqual({});
  await player.keys("R");
  await player.open("/#/snake");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Tall");
});

test("the tall board covers 55% of an upright phone's height", async ({ page, player }) => {
  await player.open("/#/snake");
  for (const [width, height] of [[320, 568], [360, 640], [360, 800], [390, 844], [430, 932]]) {
    await page.setViewportSize({ width, height });
    await player.reload();
    expect.soft((await player.board.locator("canvas").boundingBox()).height / height, `${width}×${height}`).toBeGreaterThanOrEqual(0.55);
  }
});

test("each mode has its picture in the chooser", async ({ player }) => {
  await player.open("/#/snake");
  await player.openChooser();
  const pictures = new Set();
  for (const name of ["Rush", "Wrap", "Stones", "Portals", "Flip", "Gates"]) {
    pictures.add(await player.button(name, player.dialog).locator("canvas").evaluate((canvas) => canvas.toDataURL()));
  }
  expect(pictures.size).toBe(6);
});

test("after a flip the snake takes a breath, and goes on from its tail", async ({ page, player }) => {
  // The first fruit lies two cells below the head.
  await player.open(link("snake", { flip: true, wrap: true }));
  await player.keys("D");
  await tick(page);
  expect(await player.result()).toMatchObject({ score: 1, moves: 2 });
  await page.clock.runFor(TICK_MS + FRAME_MS);
  expect(await player.actions()).toBe("DD");
  await tick(page);
  expect(await player.actions()).toBe("DDL");
});

for (const modes of [{}, { stones: true, wrap: true }, { portals: true, fruits: 2 }, { stones: true, portals: true, flip: true, wrap: true }]) {
  test(`animations leave no trace on the field of ${JSON.stringify(modes)}`, async ({ page, player }) => {
    await player.open(link("snake", modes));
    await player.keys("D");
    await page.clock.runFor(900);
    await page.keyboard.press("p");
    await page.clock.runFor(1500);
    await player.drawn();
    // The card of an ended game would resize the board, which paints it afresh.
    const { score, status } = await player.result();
    expect([score > 0, status]).toEqual([true, "playing"]);
    const pixels = await player.board.locator("canvas").evaluateHandle((canvas) => () =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data);
    const animated = await pixels.evaluateHandle((read) => read());
    // Coming back to the tab paints everything afresh.
    await player.setHidden(false);
    const differing = (read, before) => read().filter((value, at) => Math.abs(value - before[at]) > 96).length;
    expect(await pixels.evaluate(differing, animated)).toBe(0);
  });
}
