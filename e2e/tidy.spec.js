// No text is cut off and nothing overlaps, on any screen, at five sizes, in both languages, also with a font twice as large.
import { expectTidy, geometryFaults } from "./support/geometry.js";
import { REPLAY } from "./support/setups.js";
import { expect, link, test } from "./support/test.js";

test.use({ reducedMotion: "reduce" });

const FULL_2048 = link("2048", { board: [[32768, 32768], [8, 16]], undos: 3, hammers: 3, target: 131072 });
const CORNER = link("sokoban", { board: "#######\n#     #\n#@$  ##\n#   . #\n#######" });

for (const language of ["en", "zh"]) {
  const say = (en, zh) => (language === "en" ? en : zh);
  const open = (player, address) => player.open(`/?lang=${language}${address.slice(1)}`);
  const card = (player) => player.page.locator(".banner");

  test(`the games are tidy in ${language}`, async ({ page, player }) => {
    for (const game of ["2048", "snake", "sokoban"]) {
      await open(player, `/#/${game}`);
      await expectTidy(player, game);
    }
    await player.keys("RRR");
    await expect(card(player)).toBeVisible();
    await expectTidy(player, "a solved level");
    await open(player, CORNER);
    await player.keys("RRULURRRD");
    await expectTidy(player, "a level with advice");
    await open(player, FULL_2048);
    await player.keys("L");
    await expect(card(player)).toBeVisible();
    await expectTidy(player, "a lost 2048 with five digits");
    await open(player, "/#/snake/daily/20260101");
    await player.keys("U");
    await page.keyboard.press("p");
    await expectTidy(player, "a paused snake");
    await page.keyboard.press("k");
    await expectTidy(player, "the end of a daily");
  });

  test(`the screens around the games are tidy in ${language}`, async ({ page, player }) => {
    await page.goto(`/?lang=${language}`);
    await expect(page.locator(".picture > *")).toHaveCount(3);
    await expectTidy(player, "a first home");
    await open(player, "/#/2048");
    for (const game of [0, 1]) {
      await player.keys("LDRULDRU".repeat(2 + game));
      await page.keyboard.press("n");
    }
    await player.keys("LDRU");
    for (const [address, sign] of [["/", ".picture > *"], ["/history", ".games"], ["/leaderboard/sokoban", ".vacant"]]) {
      await page.goto(`/?lang=${language}#${address}`);
      await expect(page.locator(sign).first()).toBeVisible();
      await expectTidy(player, address);
    }
    for (const address of [REPLAY, "/#/sokoban/editor"]) {
      await open(player, address);
      await expectTidy(player, address.slice(0, 20));
    }
  });

  test(`the dialogs are tidy in ${language}`, async ({ page, player }) => {
    for (const game of ["2048", "sokoban", "snake"]) {
      await open(player, `/#/${game}`);
      await player.openChooser();
      await expectTidy(player, `the chooser of ${game}`);
    }
    await player.button(say("Custom game", "自定义游戏")).click();
    await expectTidy(player, "the custom form");
    await page.keyboard.press("Escape");
    await player.button(say("Menu", "菜单")).click();
    await expect(player.dialog).toHaveAccessibleName(say("Menu", "菜单"));
    await expectTidy(player, "the menu");
    await player.button(say("Settings", "设置")).click();
    await expect(player.button("English")).toBeVisible();
    await expectTidy(player, "the settings");
  });
}

test("the card of a zoomed level is whole, and covers nothing", async ({ page, player }) => {
  await player.open(link("sokoban", { board: ["#".repeat(30), "#@$.".padEnd(29) + "#", ...Array(28).fill("#".padEnd(29) + "#"), "#".repeat(30)].join("\n") }));
  for (const key of "+++") await page.keyboard.press(key);
  await player.keys("R");
  await expect(player.banner("Solved!")).toBeInViewport({ ratio: 1 });
  await expectTidy(player, "a zoomed level");
});

test("the check finds text that spills, and a button on top of another", async ({ page, player }) => {
  await player.open("/#/2048");
  await player.tool("Hint").evaluate((button) => Object.assign(button.style, { flex: "none", width: "44px", translate: "60px" }));
  await page.locator("dd").first().evaluate((figure) => (figure.textContent = "8".repeat(40)));
  const found = (await page.evaluate(geometryFaults, [360, 640])).join("\n");
  expect(found).toMatch(/8888.* is cut off/);
  expect(found).toMatch(/“Hint” overlaps “New game”/);
});
