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
  await expect(player.button("Take over")).toBeVisible();
  await expect.poll(() => player.actions()).not.toBe("");
  const turn = (await player.actions()).endsWith("R") ? "U" : "R";
  await player.keys(turn);
  await expect(player.button("Autopilot")).toBeVisible();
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
