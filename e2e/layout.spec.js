import { GAMES } from "./support/setups.js";
import { expect, link, test } from "./support/test.js";

const SCREENS = [
  { width: 320, height: 568 },
  { width: 360, height: 640 },
  { width: 844, height: 390 },
  { width: 1280, height: 800 },
];

/** Runs in the page, and lists what is wrong with the layout. */
function layoutFaults({ width, height, boardShare }) {
  if (innerWidth !== width || innerHeight !== height) return ["the screen has not turned yet"];
  const faults = [];
  const root = document.documentElement;
  if (root.scrollWidth > width || root.scrollHeight > height) faults.push("the page scrolls");
  const board = document.querySelector("[data-testid=board]");
  const field = board.getBoundingClientRect();
  if (field.width < boardShare * width) faults.push(`the board is only ${field.width} px wide`);
  const controls = [...document.querySelectorAll("main button, main a")].filter((it) => it.checkVisibility() && !it.closest("[data-unseen]"));
  for (const element of [board, ...controls]) {
    const box = element.getBoundingClientRect();
    const name = element.ariaLabel ?? element.textContent;
    if (Math.min(box.width, box.height) < 43.99) faults.push(`${name} is ${box.width}×${box.height}`);
    if (box.left < 0 || box.top < 0 || box.right > width + 0.5 || box.bottom > height + 0.5) {
      faults.push(`${name} leaves the screen`);
    }
    const overlaps =
      box.left < field.right - 1 && box.right > field.left + 1 && box.top < field.bottom - 1 && box.bottom > field.top + 1;
    if (element !== board && !element.closest(".banner") && overlaps) faults.push(`${name} covers the board`);
  }
  return faults;
}

async function expectFit(page, portraitShare) {
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    const wanted = { ...screen, boardShare: screen.width < screen.height ? portraitShare : 0 };
    await expect.poll(() => page.evaluate(layoutFaults, wanted), `at ${screen.width}×${screen.height}`).toEqual([]);
  }
}

for (const game of GAMES) {
  for (const language of ["en", "zh"]) {
    test(`${game} fits every screen in ${language}, and turning keeps the game`, async ({ page, player }) => {
      await player.freezeTime();
      await player.open(`/?lang=${language}#/${game}`);
      await player.keys(game === "2048" ? "LR" : "R");
      const before = await player.result();
      // Snake's tall board is limited by the height.
      await expectFit(page, game === "snake" ? 0.7 : 0.9);
      expect(await player.result()).toEqual(before);
    });
  }
}

test("the level editor fits every screen", async ({ page, player }) => {
  await player.open("/#/sokoban/editor");
  await expectFit(page, 0.9);
});

test("the fullest overlay fits every screen", async ({ page, player }) => {
  const board = [
    [32, 32],
    [8, 16],
  ];
  await player.open(link("2048", { board, undos: 3, hammers: 3 }));
  await player.keys("L");
  await expect(player.banner("Game over").getByRole("button", { name: "Review" })).toBeVisible();
  await expectFit(page, 0);
});

test.describe("on a high-density screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("a drawn board has a pixel for each of the screen's", async ({ player }) => {
    for (const game of ["snake", "sokoban"]) {
      await player.open(`/#/${game}`);
      const density = await player.board.locator("canvas").evaluate((it) => it.width / it.getBoundingClientRect().width);
      expect(density).toBeCloseTo(2, 1);
    }
  });
});
