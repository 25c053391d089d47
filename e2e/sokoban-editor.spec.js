import { cards, cellsOf, collections, dragFinger, dragMouse, heading, level, paste, tap } from "./support/sokoban.js";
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
  await stranger.open(await player.sharedLink("Challenge link"));
  expect((await stranger.record()).setup.board).toBe(upright);
  await page.keyboard.press("Escape");
  await player.button("Menu").click();
  await player.fill({ Title: "Shaft" });
  await player.button("Save to My levels").click();
  await saved(player, "Shaft");
  await player.open("/#/sokoban");
  await player.openChooser();
  await collections(player).selectOption({ label: "My levels" });
  await expect(cards(player)).toHaveText(["1 · Shaft"]);
});

const CORRIDOR = ["#####", "#@$.#", "#####"];
const MIRRORED = ["#####", "#.$@#", "#####"];
const UPRIGHT = ["###", "#@#", "#$#", "#.#", "###"];

async function editCopy(player, ...rows) {
  await player.open(level(...rows));
  await player.button("Menu").click();
  await player.follow(player.button("Edit a copy of this level"));
}

async function saveAs(player, title) {
  await player.button("Menu").click();
  await player.fill({ Title: title });
  await player.button("Save to My levels").click();
}

async function saved(player, title) {
  await player.alert.filter({ hasText: `Saved “${title}” to My levels.` }).getByRole("button").click();
}

async function openMyLevels(player) {
  await player.open("/#/sokoban");
  await player.openChooser();
  await collections(player).selectOption({ label: "My levels" });
  await expect(player.dialog).toContainText(/of \d solved/);
}

test("saving asks before it replaces a level, the title is remembered, and one level can be removed", async ({ page, player, stranger }) => {
  await editCopy(player, ...CORRIDOR);
  await saveAs(player, "Shaft");
  await saved(player, "Shaft");
  await player.reload();
  await player.button("Mirror").tap();
  await player.button("Menu").click();
  await expect(player.dialog.getByLabel("Title")).toHaveValue("Shaft");
  expect(await player.download(player.button("SOK"))).toMatch(/Shaft\s+#####\s#\.\$@#/);
  await player.button("Save to My levels").click();
  await expect(player.dialog).toContainText("already has a different level called “Shaft”");
  await player.button("Cancel").click();
  await player.button("Save to My levels").click();
  await player.button("Keep both").click();
  await saved(player, "Shaft (2)");
  await player.button("Menu").click();
  await player.button("Share").click();
  await stranger.open(await player.sharedLink("Challenge link"));
  await expect(heading(stranger)).toContainText("Shaft (2)");
  await expect(stranger.button("Back to the editor")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await player.button("Rotate").tap();
  await saveAs(player, "Shaft");
  await player.button("Replace").click();
  await saved(player, "Shaft");

  await openMyLevels(player);
  await expect(cards(player)).toHaveText(["1 · Shaft", "2 · Shaft (2)"]);
  await player.button("About this collection").click();
  await player.button("Remove “2 · Shaft (2)”").click();
  await player.button("Remove").click();
  await expect(cards(player)).toHaveText(["1 · Shaft"]);
  await player.follow(cards(player));
  expect((await player.record()).setup.board).toBe("###\n#.#\n#$#\n#@#\n###");
});

test("an unsaved draft outlasts editing and trying a copy, and Try leads back", async ({ player }) => {
  await editCopy(player, ...CORRIDOR);
  await player.button("Mirror").tap();
  await editCopy(player, ...CORRIDOR);
  await player.alert.filter({ hasText: "under Other drafts" }).getByRole("button").click();
  await player.button("Rotate").tap();
  await player.follow(player.button("Try"));
  await expect(player.button("Hint")).toBeVisible();
  await player.follow(player.button("Back to the editor"));
  await expectRows(player, ...UPRIGHT);
  await player.follow(player.button("Try"));
  await paste(player, "D");
  await player.follow(player.banner("Solved!").getByRole("button", { name: "Back to the editor" }));

  await player.button("Menu").click();
  await player.follow(player.dialog.getByRole("button", { name: "Rows: 3 · Columns: 5" }));
  await expectRows(player, ...MIRRORED);
  await player.button("Menu").click();
  await player.button("Remove “Untitled level”").click();
  await player.button("Remove").click();
  await expect(player.button("Resize")).toBeVisible();
  await expect(player.dialog).not.toContainText("Other drafts");
});

test("a stale tab does not overwrite the draft", async ({ context, page, player }) => {
  await editCopy(player, ...CORRIDOR);
  await expect.poll(async () => (await storedRows(page))["doc/draft"]).toContain("#@$.#");
  const stale = await context.newPage();
  await stale.goto(page.url());
  await expect(stale.getByRole("button", { name: "Mirror" })).toBeVisible();
  await player.button("Rotate").tap();
  await stale.getByRole("button", { name: "Mirror" }).click();
  await expect.poll(async () => (await storedRows(page))["doc/draft"]).toContain("#.$@#");
  await player.reload();
  await expectRows(player, ...MIRRORED);
  await player.button("Menu").click();
  await player.follow(player.dialog.getByRole("button", { name: "Rows: 5 · Columns: 3" }));
  await expectRows(player, ...UPRIGHT);
});

test("a level that is saved while another is played comes next", async ({ player }) => {
  await editCopy(player, ...CORRIDOR);
  await saveAs(player, "First");
  await saved(player, "First");
  await openMyLevels(player);
  await expect(cards(player)).toHaveCount(1);
  await player.follow(cards(player));
  await player.open("/#/sokoban/editor");
  await player.button("Mirror").tap();
  await saveAs(player, "Second");
  await saved(player, "Second");
  await player.open("/#/sokoban");
  await paste(player, "R");
  await expect(player.banner("Solved!")).toBeVisible();
  await player.follow(player.button("Next level"));
  await expect(heading(player)).toContainText("Second");
  await paste(player, "L");
  await player.button("Next level").click();
  await expect(player.alert).toContainText("That was the last level!");
  await expect(player.dialog).toContainText("2 of 2 solved");
});
