import { cards, cellsOf, collections, dragFinger, dragMouse, level, paste, tap } from "./support/sokoban.js";
import { storedRows } from "./support/storage.js";
import { expect, test } from "./support/test.js";

test.use({ reducedMotion: "reduce" });

const verdict = (player) => player.page.getByRole("main").getByRole("status");

async function expectRows(player, ...rows) {
  await player.button("Menu").click();
  await expect(player.dialog.getByRole("textbox", { name: "As text" })).toHaveValue(rows.join("\n"));
  await player.page.keyboard.press("Escape");
}

test("a level is painted by touch, mouse and keyboard, judged in words, and outlives a reload", async ({ page, player }) => {
  await player.open("/#/sokoban/editor");
  const cell = await cellsOf(player.board.locator("canvas"), 8);
  await expect(verdict(player)).toHaveText("Place the keeper.");
  await expect(player.button("Try")).toBeDisabled();
  await dragFinger(player, cell(1, 6), cell(6, 6));
  await dragMouse(player, cell(1, 5), cell(6, 5), 1);
  await dragMouse(player, cell(1, 4), cell(6, 4), 1);
  await player.button("Undo").tap();
  await player.button("keeper").tap();
  await tap(player, cell(1, 2));
  await expect(verdict(player)).toHaveText("Add a crate and a goal.");
  await player.button("crate").click();
  await dragMouse(player, cell(2, 2), cell(2, 2));
  await expect(verdict(player)).toContainText("Crates: 1. Goals: 0.");
  for (const key of "4 ArrowDown ArrowDown ArrowRight ArrowRight ArrowRight Space".split(" ")) await page.keyboard.press(key);
  await expect(verdict(player)).toContainText("The level is valid.");
  await expect.poll(async () => JSON.stringify(await storedRows(page))).toContain("#@$.");
  await player.reload();
  await expectRows(player, "########", "#      #", "#@$.   #", "#      #", "#      #", "########", "########", "########");
  await player.button("floor").tap();
  await tap(player, cell(0, 3));
  await expect(verdict(player)).toContainText("The wall is open at row 4, column 1.");
  await page.keyboard.press("z");
  await expect(verdict(player)).toContainText("The level is valid.");
  await page.keyboard.press("y");
  await expect(verdict(player)).toContainText("The wall is open");
  for (const [undo, redo] of [["Control+z", "Control+y"], ["Meta+z", "Meta+Shift+Z"]]) {
    await page.keyboard.press(undo);
    await expect(verdict(player)).toContainText("The level is valid.");
    await page.keyboard.press(redo);
    await expect(verdict(player)).toContainText("The wall is open");
  }
});

test("a copy is turned, mirrored, resized, tried, exported, shared and saved", async ({ page, player, stranger }) => {
  await player.open(level("#####", "#@$.#", "#####"));
  await player.button("Menu").click();
  await player.follow(player.button("Edit a copy of this level"));
  await player.button("Mirror").tap();
  await expectRows(player, "#####", "#.$@#", "#####");
  await player.button("Rotate").tap();
  const upright = "###\n#.#\n#$#\n#@#\n###";
  await expectRows(player, upright);
  await player.button("Menu").click();
  await player.fill({ Rows: 999 });
  await player.button("Resize").click();
  await expect(player.dialog).toContainText("Rows: enter a whole number from 3 to 255.");
  await player.fill({ Rows: 4 });
  await player.button("Resize").click();
  await expect(verdict(player)).toContainText("The wall is open");
  await player.button("Undo").tap();

  await player.follow(player.button("Try"));
  await paste(player, "U");
  await expect(player.banner("Solved!")).toBeVisible();
  await page.goBack();
  await expect(verdict(player)).toContainText("The level is valid.");
  await player.button("Menu").click();
  expect(await player.download(player.button("XSB"))).toContain(upright);
  await player.button("Share").click();
  await stranger.open(await player.dialog.getByRole("textbox", { name: "Challenge link" }).inputValue());
  expect((await stranger.record()).setup.board).toBe(upright);
  await page.keyboard.press("Escape");
  await player.button("Menu").click();
  await player.fill({ Title: "Shaft" });
  await player.button("Save to My levels").click();
  await expect(player.alert).toContainText("Saved to My levels.");
  await player.open("/#/sokoban");
  await player.openChooser();
  await collections(player).selectOption({ label: "My levels" });
  await expect(cards(player)).toHaveText(["1 · Shaft"]);
});
