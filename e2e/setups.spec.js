import { expect, test } from "./support/test.js";

const EVEN = [
  [2, 1],
  [4, 1],
];

/** Whether the game on screen plays as one with the given setup does, however each is spelled. */
async function expectSetup(player, setup) {
  const record = await player.record();
  const wanted = await player.page.evaluate((record) => window.gezi.verify(record), { ...record, setup });
  expect(await player.result()).toEqual(wanted);
  expect({ ...DEFAULTS[record.game], ...record.setup }).toMatchObject(setup);
}

const DEFAULTS = { 2048: { rows: 4, cols: 4 }, snake: { start_ms: 135 } };

test("2048 has every preset", async ({ player }) => {
  await player.open("/#/2048");
  for (const [group, name, setup] of [
    ...[3, 4, 5, 6, 7, 8].map((size) => ["Classic", `${size}×${size}`, { rows: size, cols: size }]),
    ["Variants", "Toolbox", { spawn: [[2, 4], EVEN[1]], undos: 3, hammers: 3 }],
    ["Variants", "8192", { spawn: EVEN, target: 8192, stop_at_target: true }],
    ["Variants", "Sum", { spawn: EVEN, scoring: "board_sum" }],
    ["Variants", "Practice", { undos: null }],
  ]) {
    await player.choosePreset(group, name);
    await expect(player.page.getByRole("heading", { level: 1 })).toContainText(name);
    await expectSetup(player, setup);
  }
});

test("Snake has every preset, with three mazes or more", async ({ player }) => {
  await player.open("/#/snake");
  for (const [group, name, setup] of [
    ["Classic", "Slow", { start_ms: 180 }],
    ["Classic", "Normal", { start_ms: 135 }],
    ["Classic", "Fast", { start_ms: 90 }],
    ["Variants", "Rush", { cols: 32, rows: 32, fruits: 2, body: [99, 98, 97, 96], start_ms: 500, speedup: 90 }],
    ["Variants", "Wrap", { wrap: true }],
    ["Variants", "Stones", { stones: true }],
    ["Variants", "Portals", { portals: true }],
    ["Variants", "Flip", { flip: true }],
    ["Tall", "Slow", { cols: 15, rows: 20, start_ms: 180 }],
    ["Tall", "Normal", { cols: 15, rows: 20, start_ms: 135 }],
    ["Tall", "Fast", { cols: 15, rows: 20, start_ms: 90 }],
  ]) {
    await player.choosePreset(group, name);
    await expectSetup(player, setup);
  }
  const mazes = new Set();
  for (const name of ["Pillars", "Courtyard", "Lanes", "Gates"]) {
    await player.choosePreset("Maze", name);
    mazes.add((await player.record()).setup.obstacles.join());
  }
  expect(mazes.size).toBe(4);
});

test("the 2048 form sets every field", async ({ player }) => {
  await player.open("/#/2048");
  await player.openCustomForm();
  await player.fill({ Rows: 3, Columns: "５", "Tiles at the start": 4, "New tiles per move": 2, "Target tile": 512 });
  await player.fill({ Undos: 7, Hammers: 6, "Stop at the target": true, "Score the sum of the board": true });
  await player.button("Add a new tile").click();
  await player.button("Remove this new tile").first().click();
  await player.fill({ "Chance (weight)": 5 });
  await player.follow(player.button("Start game"));
  const spawn = [
    [4, 5],
    [8, 1],
  ];
  const counts = { rows: 3, cols: 5, start_tiles: 4, tiles_per_move: 2, undos: 7, hammers: 6, target: 512 };
  await expectSetup(player, { ...counts, spawn, stop_at_target: true, scoring: "board_sum" });
  const { width, height } = await player.board.boundingBox();
  expect(width / height).toBeCloseTo(5 / 3, 0);

  await player.openCustomForm();
  await player.fill({ "Unlimited undos": true });
  await player.follow(player.button("Start game"));
  expect((await player.record()).setup).toMatchObject({ ...counts, undos: null });
  await expect(player.tool("Undo")).toContainText("∞");
});

test("the Snake form sets every field", async ({ player }) => {
  await player.open("/#/snake");
  await player.openCustomForm();
  const modes = { stones: true, portals: true, flip: true };
  await player.fill({ Columns: 9, Rows: 12, Fruits: 3, "Wrap around the edges": true });
  await player.fill({ "Step time (ms)": 200, "Speed-up per fruit (%)": 5, Stones: true, Portals: true, Flip: true });
  await player.follow(player.button("Start game"));
  await expectSetup(player, { cols: 9, rows: 12, fruits: 3, wrap: true, start_ms: 200, speedup: 95, ...modes });
});

const WORDS = {
  en: { custom: "Custom game", start: "Start game" },
  zh: { custom: "自定义游戏", start: "开始游戏" },
};
const MISTAKES = [
  ["2048", "en", "Rows", 13, "Rows: enter a whole number from 2 to 12."],
  ["2048", "en", "Tiles at the start", "", "Tiles at the start: enter a whole number from 1 to 16."],
  ["2048", "en", "New tile", 4, "New tile: each value can appear only once."],
  ["2048", "en", "Target tile", 100, "Target tile: enter a power of two from 4 to"],
  ["2048", "zh", "列数", "五", "列数：请输入 2 到 12 之间的整数。"],
  ["2048", "zh", "新方块", 3, "新方块：请输入 2 到 1048576 之间的 2 的幂。"],
  ["snake", "en", "Fruits", 1.5, "Fruits: enter a whole number from 1 to 16."],
  ["snake", "en", "Step time (ms)", 29, "Step time (ms): enter a whole number from 30 to 2000."],
  ["snake", "en", "Speed-up per fruit (%)", 51, "Speed-up per fruit (%): enter a whole number from 0 to 50."],
  ["snake", "zh", "行数", -4, "行数：请输入 4 到 64 之间的整数。"],
];

for (const game of ["2048", "snake"]) {
  for (const [language, words] of Object.entries(WORDS)) {
    test(`the ${game} form names a wrong field in ${language}`, async ({ player }) => {
      await player.open(`/?lang=${language}#/${game}`);
      await player.openCustomForm(words.custom);
      for (const [, , name, value, message] of MISTAKES.filter((row) => row[0] === game && row[1] === language)) {
        const field = player.dialog.getByRole("textbox", { name, exact: true }).first();
        const before = await field.inputValue();
        await field.fill(String(value));
        await player.button(words.start).click();
        await expect(player.dialog.getByRole("alert")).toContainText(message);
        await expect(field).toBeFocused();
        await field.fill(before);
      }
      await player.follow(player.button(words.start));
    });
  }
}
