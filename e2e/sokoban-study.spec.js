import { checker } from "./support/axe.js";
import { expectTidy } from "./support/geometry.js";
import { cards, cellsOf, level, openFile, tap } from "./support/sokoban.js";
import { storedRows, untilStored } from "./support/storage.js";
import { expect, test } from "./support/test.js";

const ROWS = ["########", "#      #", "#@$   .#", "#      #", "########"];
const HALL = level(...ROWS);

test.use({ reducedMotion: "reduce" });

const slider = (player) => player.page.getByRole("slider");
const cells = (player) => cellsOf(player.board.locator("canvas"), ROWS[0].length);
const expectActions = (player, actions) => expect.poll(() => player.actions()).toBe(actions);
const bookmark = (player, name) => player.dialog.getByRole("button", { name: new RegExp(`^${name}`) });

async function openReverse(player) {
  await player.button("Menu").click();
  await player.follow(player.button("Reverse play", player.dialog));
}

test("keys and the slider go through the moves, which a restart keeps, and a tapped push is one undo after a reload", async ({ page, player }) => {
  await player.open(HALL);
  const [cell, walk] = [await cells(player), "ud".repeat(6)];
  await player.keys(walk);
  await tap(player, cell(2, 2));
  await tap(player, cell(5, 2));
  await untilStored(page, `${walk}RRR`);
  await player.reload();
  for (const [key, actions] of [["z", walk], ["PageUp", "ud"], ["Home", ""], ["PageDown", walk.slice(2)], ["End", `${walk}RRR`], ["r", ""], ["End", `${walk}RRR`]]) {
    await page.keyboard.press(key);
    await expectActions(player, actions);
  }
  await player.tool("Restart").tap();
  await player.menu("Slider and bookmarks");
  await expect(slider(player)).toHaveAttribute("aria-valuetext", "Move 0 of 15");
  const { width, height } = await slider(player).boundingBox();
  await slider(player).tap({ position: { x: width - 2, y: height / 2 } });
  await expectActions(player, `${walk}RRR`);
  for (const [key, move] of [["PageUp", 5], ["ArrowRight", 6], ["Home", 0]]) {
    await slider(player).press(key);
    await expect(slider(player)).toHaveAttribute("aria-valuetext", `Move ${move} of 15`);
    await expect(player.figure("Moves")).toHaveText(String(move));
  }
  await checker(player)("the slider", slider(player));
  await expectTidy(player, "the slider");
  await slider(player).press("Escape");
  await expect(slider(player)).toHaveCount(0);
});

test("a bookmark is added, renamed, gone to and removed, and the game that it leaves can be brought back", async ({ page, player }) => {
  await player.open(HALL);
  await player.keys("RR");
  await player.menu("Slider and bookmarks");
  await player.button("Bookmarks").press("Enter");
  await player.dialog.getByRole("textbox").fill("<b>Half</b>");
  await page.keyboard.press("Enter");
  await player.button("Rename or remove <b>Half</b>").tap();
  await player.dialog.getByRole("textbox", { name: "Name", exact: true }).fill("Halfway");
  await player.button("Rename", player.dialog).tap();
  await checker(player)("the bookmarks", bookmark(player, "Halfway"));
  await player.button("Close", player.dialog).tap();
  await player.tool("Undo").tap();
  await player.keys("u");
  await player.button("Bookmarks").tap();
  await bookmark(player, "Halfway").press("Enter");
  await expectActions(player, "RR");
  await expect(page.locator(".assisted")).toBeHidden();
  await page.getByRole("button", { name: "Menu" }).tap();
  await player.dialog.getByRole("button", { name: /^Bring back/ }).tap();
  await expectActions(player, "Ru");
  await player.button("Bookmarks").tap();
  await player.button("Rename or remove Halfway").tap();
  await player.button("Remove this bookmark").tap();
  await expect(player.dialog).toContainText("A bookmark keeps a position");
});

test("a file's saved game is an assisted bookmark, and is written back with its star", async ({ page, player }) => {
  await player.open("/#/sokoban");
  await openFile(player, "hall.sok", `Hall\n\n${ROWS.join("\n")}\n\nBy the wall\nRu*rr\n`);
  await player.follow(cards(player).filter({ hasText: "Hall" }));
  await player.menu("Slider and bookmarks");
  await player.button("Bookmarks").tap();
  await expect(bookmark(player, "By the wall")).toContainText("Assisted");
  await expectTidy(player, "the bookmarks");
  await bookmark(player, "By the wall").tap();
  await expectActions(player, "Ru");
  await expect(page.locator(".assisted")).toBeVisible();
  await expect(slider(player)).toHaveAttribute("aria-valuetext", "Move 2 of 4");
  await player.openChooser();
  await player.button("About this collection").tap();
  expect(await player.download(player.button("SOK"))).toMatch(/#\n\nBy the wall\nRu\*rr\n$/);
});

test("by touch, pulls outlast a reload outside the record, and join the forward game", async ({ page, player }) => {
  await player.open(HALL);
  await player.swipes("R");
  await openReverse(player);
  let cell = await cells(player);
  for (const at of [cell(5, 1), cell(6, 2), cell(5, 2)]) await tap(player, at);
  await expect(player.figure("Pulls")).toHaveText("1");
  await expect.poll(async () => Object.values(await storedRows(page)).join()).toContain('"steps":"dL"');
  await player.reload();
  expect(await player.actions()).toBe("R");
  await openReverse(player);
  await expect(player.figure("Pulls")).toHaveText("1");
  cell = await cells(player);
  for (const at of [cell(5, 2), cell(3, 2)]) await tap(player, at);
  await player.tool("Undo").tap();
  await expect(player.figure("Pulls")).toHaveText("1");
  await player.tool("Redo").tap();
  await player.follow(player.button("Join"));
  await expect(player.banner("Solved!")).toBeVisible();
  expect(await player.actions()).toBe("RRRR");
  await expect(page.locator(".assisted")).toBeHidden();
});

test("the browser's Back leads from reverse play to the forward game, and only then away", async ({ page, player }) => {
  await player.open("/#/2048");
  await player.open(HALL);
  await player.keys("R");
  for (const hasDialog of [false, true]) {
    await openReverse(player);
    if (hasDialog) {
      await page.keyboard.press("?");
      await expect(player.dialog).toBeVisible();
      await page.goBack();
      await expect(player.dialog).toHaveCount(0);
      await expect(player.figure("Pulls")).toBeVisible();
    }
    await page.goBack();
    await expect(player.figure("Moves")).toHaveText("1");
  }
  await openReverse(player);
  await player.follow(player.button("Back to the game"));
  await page.goBack();
  await expect(page).toHaveURL(/#\/2048$/);
});

test("reverse play comes back to the slider, and to the same move of a solution", async ({ page, player }) => {
  await player.open(HALL);
  await player.keys("RRRR");
  await player.menu("Slider and bookmarks");
  await slider(player).fill("1");
  await expectActions(player, "R");
  await openReverse(player);
  await player.follow(player.button("Back to the game"));
  await expect(slider(player)).toHaveValue("1");
  await expectActions(player, "R");
  await page.keyboard.press("End");
  await expect(slider(player)).toHaveValue("4");
});

test("by keyboard, the keeper is placed, walks or pulls, and meets the start", async ({ page, player }) => {
  await player.open(HALL);
  await openReverse(player);
  for (const key of [...Array(5).fill("Shift+ArrowRight"), "Enter", "p"]) await page.keyboard.press(key);
  await player.keys("LR");
  await expect(player.figure("Pulls")).toHaveText("0");
  await page.keyboard.press("p");
  await player.keys("LLL");
  await page.keyboard.press("z");
  await expect(player.figure("Pulls")).toHaveText("2");
  await expect(player.button("Join")).toBeHidden();
  await player.keys("LL");
  await checker(player)("reverse play", player.button("Join"));
  await expectTidy(player, "reverse play");
  await page.keyboard.press("Enter");
  await expect(player.banner("Solved!")).toBeVisible();
  expect(await player.actions()).toBe("RRRR");
});
