import { configure, test as base } from "./support/hosting.js";
import { startServer } from "./support/server.js";
import { expect, link } from "./support/test.js";

const CONFIGURATION = `title = "3B <b>&amp;"
language = "zh"
games = ["snake", "2048"]

[2048]
background = "pink"
width = 70
gap = 4
colors = { 0 = "white", 2 = "#777", 4 = "navy", 8 = "#747474", 16 = "red" }

[[2048.presets]]
name = "Wide"
setup = { rows = 3, cols = 6 }

[[2048.presets]]
name = "<i>Tall</i>"
setup = { rows = 6, cols = 3, undos = "unlimited" }

[[snake.presets]]
name = "Gentle"
setup = { cols = 9, rows = 8 }
`;
const TILES = link("2048", { board: [[2, 4, 8, 16], [0, 0, 0, 32]] }).replace("/", "/?lang=en");

const test = base.extend({
  baseURL: async ({ folder }, use) => {
    const server = await startServer(configure(folder, CONFIGURATION));
    await use(server.url);
    await server.stop();
  },
  reducedMotion: "reduce",
});

function luminance(rgb) {
  const linear = (share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = rgb.match(/\d+/g).map((channel) => linear(channel / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

async function expectReadableTile(player, value, colour) {
  const face = player.tile(value).locator("b");
  await expect(face).toHaveCSS("background-color", colour);
  const pair = [colour, await face.evaluate((face) => getComputedStyle(face).color)].map((rgb) => luminance(rgb) + 0.05);
  expect(Math.max(...pair) / Math.min(...pair)).toBeGreaterThanOrEqual(4.5);
}

test("a host chooses the title, language, games and presets", async ({ page, player }) => {
  await page.goto("/");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("3B <b>&amp;");
  await expect(page).toHaveTitle("3B <b>&amp;");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["贪吃蛇", "2048", "每日挑战"]);
  await player.open("/?lang=en#/snake");
  expect((await player.record()).setup).toMatchObject({ cols: 9, rows: 8 });
  await player.open("/?lang=en#/2048");
  expect((await player.record()).setup).toMatchObject({ rows: 3, cols: 6 });
  await player.openChooser();
  await player.follow(player.button("<i>Tall</i>", player.dialog));
  expect((await player.record()).setup).toMatchObject({ rows: 6, cols: 3, undos: null });
});

test("2048 has the host's width, gap and colours, unless the player has other colours", async ({ page, player }) => {
  await player.open(TILES);
  const tray = page.locator(".tiles");
  await expect(tray).toHaveCSS("background-color", "rgb(255, 192, 203)");
  expect((await tray.boundingBox()).width).toBeCloseTo(360 * 0.7, 0);
  const [two, four] = await Promise.all([2, 4].map((value) => player.tile(value).locator("b").boundingBox()));
  expect(four.x - two.x - two.width).toBeCloseTo(4, 0);
  const hosts = { 2: "119, 119, 119", 4: "0, 0, 128", 8: "116, 116, 116", 16: "255, 0, 0" };
  for (const [value, rgb] of Object.entries(hosts)) await expectReadableTile(player, value, `rgb(${rgb})`);

  async function openColours() {
    await player.menu("Settings");
    await player.button("Colours of 2048").click();
  }
  const swatch = (name) => player.dialog.getByLabel(name, { exact: true });
  await openColours();
  await expect(swatch("4")).toHaveValue("#000080");
  await swatch("4").fill("#ffff00");
  await swatch("Board").fill("#008000");
  await expectReadableTile(player, 4, "rgb(255, 255, 0)");
  await player.reload();
  await expectReadableTile(player, 4, "rgb(255, 255, 0)");
  await expect(tray).toHaveCSS("background-color", "rgb(0, 128, 0)");
  await openColours();
  await player.button("Reset the colours").click();
  await expect(swatch("4")).toHaveValue("#000080");
  await expectReadableTile(player, 4, "rgb(0, 0, 128)");
});
