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
    await tick(page, 9);
    expect(await player.result()).toMatchObject({ status: "over", moves: 8 });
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
    await player.tool("Stop").tap();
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
  for (const name of ["Up", "Left", "Up", "Right", "Down"]) await player.button(name).tap().then(() => tick(page));
  await player.tool("Pause").tap();
  await tick(page, 2);
  await expect(player.banner("Paused")).toBeVisible();
  expect(await player.actions()).toBe("RULURD");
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
