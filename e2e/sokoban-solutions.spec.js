import { checker } from "./support/axe.js";
import { expectTidy } from "./support/geometry.js";
import { NUMERIC, ONE_BROKEN, PAIR, cards, collections, disown, openFile, openFiles, paste } from "./support/sokoban.js";
import { expect, test } from "./support/test.js";

/** Five moves and three pushes solve it. */
const ROOM = "Room\n########\n#      #\n#@$    #\n#   .  #\n#      #\n########\n";
const DETOUR = "ududRRRurrdLulD";
/** Its solution takes the left crate to the top goal first. */
const HALL = "Hall\n#########\n#       #\n#     . #\n#  $ $  #\n#  @  . #\n#       #\n#########\n\nSolution\nUluRRRDldR\n";

const line = (player) => player.page.locator("#hint");
const entry = (player, name) => player.dialog.getByRole("button", { name });

test.use({ reducedMotion: "reduce" });

async function playFile(player, text) {
  await player.open("/#/sokoban");
  await paste(player, text);
  if (text.includes("Solution")) await disown(player);
  await player.follow(cards(player));
}

test("by touch, a solution is shortened and watched, and stays apart from the player's own in a file", async ({ page, player }) => {
  await playFile(player, ROOM);
  await player.swipes(DETOUR);
  await player.button("Shorten my solution").tap();
  await entry(player, "For fewer moves").tap();
  await expect(player.dialog.getByRole("status")).toHaveText("Shortened. Moves: 15 → 5 · Pushes: 5 → 3");
  await checker(player)("shortened", player.button("Watch"));
  await player.follow(player.button("Watch"));
  await expect(player.figure("Moves")).toHaveText("0");
  await page.keyboard.press("End");
  expect(await player.result()).toMatchObject({ status: "won", moves: 5 });

  await player.open("/#/sokoban");
  await expect(player.figure("Best moves")).toHaveText("15");
  await player.openChooser();
  await player.button("About this collection").tap();
  const file = await player.download(player.button("SOK"));
  expect(file).toMatch(/Solution 15\/5\nududRRRurrdLulD\n\nSolution 5\/3 \(shortened by Gezi\)\nRRurD/);
  await paste(player, file);
  await player.button("Yes, mine").tap();
  await player.follow(cards(player));
  await player.menu("Solutions and notes");
  await expect(entry(player, "Yours, from a file")).toContainText("Moves: 15");
  await expect(entry(player, "Shortened by Gezi")).toContainText("Moves: 5");
  await player.follow(player.dialog.getByRole("link", { name: "by moves" }));
  await expect(player.figure("Moves")).toHaveText("0");
});

test("by keyboard, a run shows its best so far, and is stopped with it", async ({ page, player }) => {
  await playFile(player, `${ROOM}\nSolution\n${DETOUR}\n`);
  // The worker's answer arrives as one more report, so the run lasts until it is stopped.
  await page.evaluate(() => {
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
    const asReport = ({ data }) => new MessageEvent("message", { data: { progress: data.progress ?? data.answer } });
    Object.defineProperty(Worker.prototype, "onmessage", {
      set(hear) {
        set.call(this, hear && ((event) => hear(asReport(event))));
      },
    });
  });
  await player.menu("Solutions and notes");
  await entry(player, "Shorten the file’s solution").press("Enter");
  await expect(entry(player, "For fewer moves")).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(player.dialog.getByRole("status")).toHaveText("Best so far: Moves: 5 · Pushes: 3");
  await expect(player.dialog.getByRole("progressbar")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(player.button("Watch")).toBeFocused();
  await expect.poll(() => page.workers().length).toBe(0);
  await expectTidy(player, "shortened");
  await page.keyboard.press("Escape");
  await player.menu("Show me the solution");
  await expect(player.banner("That was the last level!")).toBeVisible();
  expect(await player.actions()).toBe("RRurD");
});

test("hints follow a stored solution without a search, and lead back to it when a search gives up", async ({ page, player }) => {
  await playFile(player, HALL);
  // Every search gives up, as on a hard level.
  await page.evaluate(() => {
    const data = { answer: JSON.stringify({ status: "gave_up", ms: 60_000 }) };
    Worker.prototype.postMessage = function () {
      setTimeout(() => this.onmessage?.(new MessageEvent("message", { data })));
    };
  });
  await player.keys("Uru");
  await page.keyboard.press("h");
  await expect(line(player)).toHaveText("Push the marked crate right (row 3, column 4).");
  await player.keys("L");
  await page.keyboard.press("h");
  await checker(player)("offer", entry(player, "Pushes to undo: 1"));
  await page.keyboard.press("Enter");
  await expect(line(player)).toHaveText("Push the marked crate right (row 3, column 4).");
  expect(await player.actions()).toBe("Uru");

  await player.keys("L");
  await player.menu("Show me the solution");
  await entry(player, "From the start").tap();
  await expect(player.banner("That was the last level!")).toContainText("assisted");
  expect(await player.actions()).toBe("UluRRRDldR");
});

test("several files are picked at once, each problem names its file, and own solutions solve their levels", async ({ page, player }) => {
  await player.open("/#/sokoban");
  await openFiles(player, { "empty.txt": "Nothing.", "pair.sok": PAIR, "broken.xsb": ONE_BROKEN, "map.js": NUMERIC });
  await expect(player.dialog).toContainText("Files added: 2 of 4. Problems found: 2.");
  await expect(player.dialog.getByRole("listitem")).toHaveText(["empty.txt: No level was found.", /^broken\.xsb: Level 2, line 5/]);
  await checker(player)("question", player.button("Yes, mine"));
  await expectTidy(player, "question");
  await player.button("Yes, mine").tap();
  await player.button("Skip").tap();
  await expect(player.dialog).toContainText("1 of 2 solved");
  await expect(collections(player).locator("option")).toHaveText(["Gezi’s levels", "Pair", "broken", "Levels under way"]);
  await expect(player.dialog.getByRole("img", { name: "solved", exact: true })).toHaveCount(1);
  await page.keyboard.press("Escape");
  await openFile(player, "empty.txt", "Nothing.");
  await expect(player.alert).toHaveText("empty.txt: No level was found.");
});

test("an export of the campaign is dropped with another file, and comes back solved without stars", async ({ player, stranger }) => {
  await player.open("/#/sokoban");
  await player.keys("RRR");
  await expect(player.banner("Solved!")).toBeVisible();
  await player.openChooser();
  await player.button("About this collection").click();
  const exported = await player.download(player.button("SOK"));

  await stranger.open("/#/sokoban");
  const dataTransfer = await stranger.page.evaluateHandle((texts) => {
    const dropped = new DataTransfer();
    texts.forEach((text, index) => dropped.items.add(new File([text], `${index}.sok`)));
    return dropped;
  }, [exported, ROOM]);
  await stranger.board.dispatchEvent("drop", { dataTransfer });
  await expect(stranger.dialog).toContainText("Files added: 2 of 2.");
  await expect(stranger.button("No")).toBeFocused();
  await stranger.page.keyboard.press("Shift+Tab");
  await stranger.page.keyboard.press("Enter");
  await expect(stranger.dialog).toContainText("1 of 108 solved");
  await stranger.page.goto("/#/");
  await expect(stranger.page.locator(".facts")).toHaveText("1 of 108");
});
