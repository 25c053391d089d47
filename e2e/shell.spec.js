import { expect, link, test } from "./support/test.js";

test("the home page leads to each game, with a line on how to play", async ({ page, player }) => {
  await page.goto("/");
  for (const [name, howTo] of [
    ["2048", "Equal tiles merge."],
    ["Snake", "Steer to the fruit."],
    ["Sokoban", "Push every crate onto a goal."],
  ]) {
    const card = page.getByRole("navigation", { name: "Games" }).getByRole("link", { name });
    await expect(card).toContainText(howTo);
    await player.follow(card);
    await expect(page).toHaveTitle(`${name} · Gezi`);
    await expect(player.board).toHaveAccessibleDescription(new RegExp(howTo));
    await expect(player.dialog).toBeHidden();
    await page.getByRole("link", { name: "Home" }).tap();
  }
});

test("the language switch keeps the game and is remembered, and ?lang= overrides it", async ({ page, player }) => {
  await player.open("/#/2048");
  await player.keys("LR");
  const played = await player.result();
  await player.menu("Settings");
  await player.button("中文").tap();
  await expect(player.tool("新游戏")).toBeVisible();
  await expect(page.getByRole("term")).toHaveText(["分数", "最高分", "步数", "用时"]);
  expect(await player.result()).toEqual(played);
  await player.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await player.open("/?lang=en#/2048");
  await expect(player.tool("New game")).toBeVisible();
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page is Chinese until the player switches", async ({ page, player }) => {
    await page.goto("/");
    await expect(page.getByRole("heading", { level: 2 })).toHaveText(["2048", "贪吃蛇", "推箱子", "每日挑战"]);
    await player.button("EN").tap();
    await expect(page.getByRole("heading", { level: 2 })).toHaveText(["2048", "Snake", "Sokoban", "Daily challenge"]);
  });
});

test("a link that is cut short or invalid says so", async ({ page }) => {
  await page.goto(link("2048").slice(0, -12));
  await expect(page.getByRole("alert")).toContainText("damaged or was cut short");
  await page.goto(link("2048", { rows: 99 }));
  await expect(page.getByRole("alert")).toContainText("rows");
});

test("without WebAssembly a notice says so in both languages", async ({ page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto("/");
  await expect(page.getByText("has WebAssembly turned off")).toBeVisible();
  await expect(page.getByText("关闭了 WebAssembly")).toBeVisible();
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a notice says so in both languages", async ({ page }) => {
    await page.goto("/");
    await expect(page.locator("p:visible")).toHaveCount(2);
    expect(await page.locator("body").innerText()).toMatch(/这些游戏需要 JavaScript。.*These games need JavaScript\./s);
  });
});
