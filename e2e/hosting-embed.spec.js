import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFileServer, test as base } from "./support/hosting.js";
import { centre } from "./support/player.js";
import { GAMES } from "./support/setups.js";
import { expect } from "./support/test.js";

const test = base.extend({
  /** Opens a long page of another origin with a game in a frame, and gives that frame. */
  embed: async ({ baseURL, faults, folder, page }, use) => {
    const blog = await startFileServer(folder);
    await use(async (game, width, height) => {
      writeFileSync(
        join(folder, "index.html"),
        `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
         <body style="margin: 0; height: 5000px"><input autofocus><br>
         <iframe src="${baseURL}/?embed=1#/${game}" width="${width}" height="${height}" style="border: 0"></iframe>`,
      );
      await page.goto(blog.url);
      const frame = page.mainFrame().childFrames()[0];
      await expect(frame.getByTestId("board")).toBeVisible();
      return frame;
    });
    blog.stop();
    faults.splice(0, Infinity, ...faults.filter((fault) => fault !== `request: ${blog.url}/`));
  },
  // Without smooth scrolling, a scroll is over when it shows.
  reducedMotion: "reduce",
});

const moves = (frame) => frame.evaluate(() => window.gezi.verify(window.gezi.record()).moves);
const scrolled = (page) => page.evaluate(() => window.scrollY);

for (const [name, scroll] of Object.entries({
  keys: ({ page }) => page.getByRole("textbox").blur().then(() => page.keyboard.press("ArrowDown")),
  wheel: ({ page }, { x, y }) => page.mouse.move(x, y).then(() => page.mouse.wheel(0, 100)),
  async touch(player, { x, y }) {
    await player.touch("touchStart", { x, y });
    for (const up of [30, 60, 90]) await player.touch("touchMove", { x, y: y - up });
    await player.touch("touchEnd");
  },
})) {
  test(`a framed game at rest leaves the page its focus and its scrolling by ${name}`, async ({ embed, page, player }) => {
    const frame = await embed("2048", 360, 560);
    await expect(page.getByRole("textbox")).toBeFocused();
    await scroll(player, await centre(frame.getByTestId("board")));
    await expect.poll(() => scrolled(page)).toBeGreaterThan(0);
    await expect(page.locator("iframe")).not.toBeFocused();
    expect(await moves(frame)).toBe(0);
  });
}

test("a framed game plays once it is tapped, and rests again when the page is", async ({ embed, page, player }) => {
  const frame = await embed("2048", 360, 560);
  const board = frame.getByTestId("board");
  await board.tap();
  await expect(board).toBeFocused();
  await player.keys("LURD");
  const byKeys = await moves(frame);
  expect(byKeys).toBeGreaterThan(0);
  await player.swipes("LDRU", await centre(board));
  await expect.poll(() => moves(frame)).toBeGreaterThan(byKeys);
  expect(await scrolled(page)).toBe(0);
  await page.getByRole("textbox").click();
  await expect(frame.locator("html")).toHaveAttribute("data-at-rest");
});

test("each game fills its frame, however small, and has no link to other screens", async ({ embed, page }) => {
  await page.setViewportSize({ width: 800, height: 700 });
  for (const game of GAMES) {
    const frame = await embed(game, 360, 560);
    await expect(frame.getByRole("link")).toHaveCount(0);
    for (const [width, height] of [[360, 560], [300, 300], [640, 360]]) {
      await page.locator("iframe").evaluate((element, size) => Object.assign(element, size), { width, height });
      await expect(async () => {
        const room = await frame.locator("html").evaluate((root) => [root.scrollWidth, root.scrollHeight]);
        expect(room, game).toEqual([width, height]);
        const box = await frame.getByTestId("board").locator("> :not(.unseen)").first().boundingBox();
        expect(Math.max(box.width / width, box.height / height), `${game} in ${width}×${height}`).toBeGreaterThan(0.5);
      }).toPass({ timeout: 15_000 });
    }
  }
});
