import { excuseFailedRequests, expect, link, test } from "./support/test.js";

const SMALL = link("snake", { cols: 6, rows: 4, start_ms: 30 });

test("the autopilot fills a board though its answers come late, and sets no best score", async ({ page, player }) => {
  await player.open(SMALL);
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.sent = [];
    Worker.prototype.postMessage = function (message) {
      window.sent.push(message[2]);
      setTimeout(() => post.call(this, message), 70);
    };
  });
  await player.button("Autopilot").click();
  await expect(player.banner("You filled the board!")).toContainText("assisted");
  await expect(player.figure("Best")).toHaveText("0");
  expect(Object.keys(JSON.parse(await page.evaluate(() => window.sent.at(-1))))).toEqual(["setup", "fruits"]);
});

test("the path shows without steering, and a direction takes over from the autopilot", async ({ page, player }) => {
  await player.open(link("snake", { start_ms: 2000 }));
  await page.keyboard.press("t");
  await expect(page.locator(".path path")).toHaveAttribute("d", /^M/);
  expect(await player.record()).toMatchObject({ meta: { assisted: true } });
  expect(await player.actions()).toBe("");
  await page.keyboard.press("t");
  await expect(page.locator(".path")).toHaveCount(0);

  await page.keyboard.press("o");
  await expect(player.tool("Autopilot")).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => player.actions()).not.toBe("");
  const turn = (await player.actions()).endsWith("R") ? "U" : "R";
  await player.keys(turn);
  await expect(player.tool("Autopilot")).toHaveAttribute("aria-pressed", "false");
  await expect.poll(async () => (await player.actions()).at(-1)).toBe(turn);
});

test("the game pauses if the autopilot cannot be fetched", async ({ context, faults, player }) => {
  await context.route(/worker\.\w+\.wasm$/, (route) => route.abort());
  await player.open(SMALL);
  await player.button("Autopilot").click();
  await expect(player.alert).toContainText("did not load");
  await expect(player.banner("Paused")).toBeVisible();
  expect((await player.record()).meta?.assisted).toBeUndefined();
  excuseFailedRequests(faults);
});

for (const [how, takeBack] of [
  ["its button", (player) => player.tool("Autopilot").tap()],
  ["steering", (player) => player.keys("U")],
]) {
  test(`the autopilot hands back with a countdown, by ${how}`, async ({ page, player }) => {
    await player.freezeTime();
    await player.open(link("snake", { wrap: true }));
    await player.tool("Autopilot").tap();
    await expect.poll(() => player.actions()).not.toBe("");
    await page.clock.fastForward(1000);
    await takeBack(player);
    const played = await player.actions();
    for (const count of ["3", "2", "1"]) {
      await expect(player.banner(count)).toBeVisible();
      expect(await player.actions()).toBe(played);
      await page.clock.fastForward(1000);
    }
    expect(await player.actions()).toHaveLength(played.length + 1);
    await expect(player.tool("Autopilot")).toHaveAttribute("aria-pressed", "false");
  });
}

test("the autopilot stays on through a change of language", async ({ player }) => {
  await player.open(link("snake", { cols: 6, rows: 6, start_ms: 60 }));
  await player.tool("Autopilot").click();
  await expect.poll(() => player.actions()).not.toBe("");
  await player.menu("Settings");
  await player.follow(player.dialog.getByRole("button", { name: "中文" }));
  await expect(player.tool("自动驾驶")).toHaveAttribute("aria-pressed", "true");
  await player.button("继续").click();
  await expect(player.banner("整个棋盘都被你填满了！")).toBeVisible({ timeout: 40_000 });
});

test("Stones, Portals and Flip offer neither the autopilot nor its path", async ({ page, player }) => {
  for (const mode of ["stones", "portals", "flip"]) {
    await player.open(link("snake", { [mode]: true }));
    await expect(player.tools.getByRole("button")).toHaveText(["Start"]);
    for (const key of "ot") await page.keyboard.press(key);
    await player.button("Menu").click();
    await expect(player.dialog).toContainText("Restart");
    await expect(player.dialog).not.toContainText("autopilot");
    expect([await player.actions(), (await player.record()).meta?.assisted]).toEqual(["", undefined]);
    await page.keyboard.press("Escape");
  }
});
