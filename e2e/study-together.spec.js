// The study tools where they meet leaderboards, rooms, other tabs and the history.
import { account, badge, join, openRanked, score, standing, test } from "./support/leaderboard.js";
import { Player, spelled } from "./support/player.js";
import { CAMPAIGN, cards, disown, level, pack, paste } from "./support/sokoban.js";
import { expect } from "./support/test.js";

const HALL = ["########", "#      #", "#@$   .#", "#      #", "########"];

test.use({ reducedMotion: "reduce" });

const expectActions = (player, actions) => expect.poll(() => player.actions()).toBe(actions);

test("analysing a ranked game asks first, and then unranks it", async ({ page, player }) => {
  await join(player, "Ann");
  await openRanked(player, "/#/2048");
  await score(player);
  await player.menu("Analyse this position");
  const consent = player.button("Use help", player.dialog);
  await expect(consent).toBeVisible();
  await expect(badge(player)).toHaveText("Ranked");
  await player.follow(consent);
  await player.follow(page.getByRole("link", { name: "Back to the game" }));
  await expect(badge(player)).toHaveText("Assisted");
});

test("pasted moves stay assisted through a restart, a bookmark and a reload", async ({ page, player }) => {
  await player.open("/#/sokoban");
  const { solution } = CAMPAIGN[0];
  const [most, last] = [solution.slice(0, -1), solution.at(-1)];
  await paste(player, most);
  await expectActions(player, most);
  await player.menu("Slider and bookmarks");
  await player.button("Bookmarks").tap();
  await player.button("Add", player.dialog).tap();
  const bookmark = player.dialog.getByRole("button", { name: /^Move \d/ });
  await expect(bookmark).toContainText("Assisted");
  await player.reload();
  await player.tool("Restart").tap();
  await expect(page.locator(".assisted")).toBeHidden();
  await page.keyboard.press("End");
  await expectActions(player, most);
  await expect(page.locator(".assisted")).toBeVisible();
  await player.tool("Restart").tap();
  await player.menu("Slider and bookmarks");
  await player.button("Bookmarks").tap();
  await bookmark.tap();
  await expect(player.dialog).toHaveCount(0);
  await player.keys(last);
  await expect(player.banner("Solved!")).toContainText("assisted");
});

test("going back and forth through a solved level leaves one game in the history", async ({ page, player }) => {
  await player.open(level(...HALL));
  await player.keys("RRRR");
  const undoing = [["z", "RRR"], ["y", "RRRR"], ["q", "RRR"], ["ArrowRight", "RRRR"]];
  for (const [key, actions] of [...undoing, ["Home", ""], ["End", "RRRR"], ["PageUp", ""], ["y", "R"], ["PageDown", "RRRR"], ["r", ""], ["End", "RRRR"]]) {
    await page.keyboard.press(key);
    await expectActions(player, actions);
  }
  await player.menu("Slider and bookmarks");
  for (const [key, actions] of [["ArrowLeft", "RRR"], ["End", "RRRR"]]) {
    await page.getByRole("slider").press(key);
    await expectActions(player, actions);
  }
  await player.menu("History");
  await expect(player.figure("Games")).toHaveText("1");
});

test("a reverse game joins the forward game as another tab has left it", async ({ context, player }) => {
  await player.open(level(...HALL));
  await player.button("Menu").click();
  await player.follow(player.button("Reverse play", player.dialog));
  for (const key of [...Array(5).fill("Shift+ArrowRight"), "Enter"]) await player.page.keyboard.press(key);
  await player.keys("LLLL");
  const other = await Player.at(await context.newPage());
  await other.open(level(...HALL));
  await paste(other, "RR");
  await expectActions(other, "RR");
  await other.reload();
  await player.page.bringToFront();
  await player.follow(player.button("Join"));
  await expect(player.banner("Solved!")).toContainText("assisted");
});

test("a room's card offers no shortening, and its restart nothing to redo", async ({ page, player, site }) => {
  const post = (path, body, token) =>
    fetch(`${site}/api/v1/rooms${path}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
    });
  const { code, host_token } = await (await post("", {})).json();
  await post(`/${code}/rounds`, { game: "sokoban", levels: [HALL.join("\n")], seconds: 600 }, host_token);
  await page.goto(`/#/room/${code}`);
  await page.getByRole("textbox").fill("Ann");
  await page.keyboard.press("Enter");
  await expect(player.board).toBeVisible();
  await player.keys("RRRR");
  await expect(player.figure("Solved")).toHaveText("1/1");
  await expect(page.locator(".banner")).toBeVisible();
  await expect(page.locator(".shorten")).toHaveCount(0);
  await page.keyboard.press("Home");
  await expectActions(player, "");
  await page.keyboard.press("End");
  await expectActions(player, "RRRR");
  await page.keyboard.press("r");
  await expectActions(player, "");
  await expect(player.tool("Redo")).toBeDisabled();
  await expect(player.figure("Solved")).toHaveText("1/1");
});

test("of an exported collection, only the player's solutions become their own", async ({ player, stranger }) => {
  await player.open("/#/sokoban");
  await paste(player, "East\n######\n#@ $.#\n######\n\nSolution\nrR\n\nWest\n######\n#.$ @#\n######\n\nSolution\nlL\n");
  await disown(player);
  await player.follow(cards(player).first());
  await player.keys("RLRR");
  await player.openChooser();
  await player.button("About this collection").tap();
  const file = await player.download(player.button("SOK"));

  await stranger.open("/#/sokoban");
  await paste(stranger, file);
  await stranger.button("Yes, mine").click();
  await expect(stranger.dialog).toContainText("1 of 2 solved");
  await stranger.follow(cards(stranger).first());
  await stranger.menu("Solutions and notes");
  await expect(stranger.dialog.getByRole("button", { name: "Yours, from a file" })).toContainText("Moves: 4");
});

test("the day's solution is sent once for its player, and counts for the next one who plays it", async ({ page, player, api }) => {
  await join(player, "Ann");
  await openRanked(player, "/#/sokoban/daily");
  const rows = (await player.record()).setup.board;
  const solution = spelled(pack("daily").split("\n\n").find((day) => day.endsWith(rows)).split("\n")[0]);
  await player.keys(solution);
  await expect(standing(player)).toContainText("No. 1");
  const board = (await standing(player).getAttribute("href")).replace("#/leaderboard", "boards");
  const playAgain = async () => {
    await page.keyboard.press("Home");
    await expectActions(player, "");
    await player.keys(solution);
    await expect(standing(player)).toContainText("No. ");
    await expect(badge(player)).toHaveText("Ranked");
  };
  await playAgain();
  expect((await api(board)).total).toBe(1);

  await page.goto("/#/leaderboard");
  await account(player, "Sign out");
  await player.button("Sign out", player.dialog).click();
  await expect(player.alert).toContainText("You are signed out");
  await join(player, "Bob");
  await player.open("/#/sokoban/daily");
  await expect(badge(player)).toHaveText("Unranked");
  await playAgain();
  expect((await api(board)).total).toBe(2);
});

test("reverse play leaves the day's level ranked", async ({ page, player }) => {
  await join(player, "Ann");
  await openRanked(player, "/#/sokoban/daily");
  await player.button("Menu").click();
  await player.follow(player.button("Reverse play", player.dialog));
  await page.keyboard.press("Escape");
  await expect(badge(player)).toHaveText("Ranked");
});
