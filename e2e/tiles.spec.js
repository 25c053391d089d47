import { expect, link, test } from "./support/test.js";

/** Every value that a start position may hold, 2 to 2^40. */
const EVERY_VALUE = Array.from({ length: 5 }, (_, row) => Array.from({ length: 8 }, (_, col) => 2 ** (row * 8 + col + 1)));

/** Runs in the page. */
function measure(faces) {
  return faces.map((face) => {
    const { color, backgroundColor } = getComputedStyle(face);
    const text = document.createRange();
    text.selectNodeContents(face);
    const [inner, outer] = [text.getBoundingClientRect(), face.getBoundingClientRect()];
    const fits = inner.width <= outer.width && inner.height <= outer.height && outer.height <= outer.width + 1;
    return { value: face.textContent, color, backgroundColor, fits };
  });
}

function luminance(colour) {
  expect(colour, "an opaque colour").toMatch(/^rgb\(/);
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = colour.match(/[\d.]+/g).map((part) => linear(part / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...colours) {
  const [darker, lighter] = colours.map(luminance).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

for (const colorScheme of ["light", "dark"]) {
  for (const level of ["no-preference", "more"]) {
    test(`each tile has its own colour, reads at 4.5:1 and fits: ${colorScheme}, contrast ${level}`, async ({
      page,
      player,
    }) => {
      await page.emulateMedia({ colorScheme, contrast: level, reducedMotion: "reduce" });
      await player.open(link("2048", { board: EVERY_VALUE }));
      await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
      const tiles = await player.board.locator("[data-value] b").evaluateAll(measure);
      expect(tiles.map(({ value }) => Number(value))).toEqual(EVERY_VALUE.flat());
      expect(tiles.filter((tile) => contrast(tile.color, tile.backgroundColor) < 4.5)).toEqual([]);
      expect(tiles.filter((tile) => !tile.fits)).toEqual([]);
      expect(new Set(tiles.map((tile) => tile.backgroundColor)).size).toBe(tiles.length);
      // A dark yellow is mud, so the run from cream to orange starts light in every theme.
      const [four, eight] = tiles.slice(1).map((tile) => luminance(tile.backgroundColor));
      expect(four).toBeGreaterThan(eight);
    });
  }
}

test("each tile lies exactly over an empty cell", async ({ page, player }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await player.open(link("2048", { board: [[2, 4, 8], [16, 32, 64]] }));
  const places = (selector) =>
    player.board.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const [hollows, faces] = [await places(".hollows > *"), await places(".tile b")];
  expect(hollows).toHaveLength(6);
  hollows.forEach((hollow, cell) => {
    for (const edge of ["left", "top", "right", "bottom"]) expect(hollow[edge]).toBeCloseTo(faces[cell][edge], 0);
  });
});
