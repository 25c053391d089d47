// A ranked game never loses its rank in silence, and a board says why a game is not on it.
import { checker } from "./support/axe.js";
import { SNAKE_BOARD, account, answer, badge, crash, entries, join, keepCode } from "./support/leaderboard.js";
import { openRanked, score, test } from "./support/leaderboard.js";
import { signIn } from "./support/sync.js";
import { excuseFailedRequests, expect } from "./support/test.js";

test.use({ reducedMotion: "reduce" });

test("help in a ranked game that has begun is asked about first, once", async ({ page, player }) => {
  await join(player, "Ada");
  await openRanked(player, "/#/2048");
  await score(player);
  await player.button("Hint").click();
  await checker(player)("the question before help", player.button("Use help"));
  await expect(player.button("Play on")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(badge(player)).toHaveText("Ranked");
  await page.keyboard.press("o");
  await player.button("Use help").click();
  await expect(badge(player)).toHaveText("Assisted");
  await player.button("Stop").click();
  await player.button("Hint").click();
  await expect(player.button("Autoplay")).toBeVisible();
  await expect(player.dialog).toHaveCount(0);
});

test("a restart asks before it spends the day's try, and another device then says Unranked", async ({ player, stranger, api }) => {
  const code = await join(player, "Ada");
  await openRanked(player, "/#/2048/daily");
  await score(player);
  await player.tool("Restart").click();
  await player.button("Play on").click();
  expect((await player.result()).score).toBeGreaterThan(0);
  await player.tool("Restart").click();
  await player.button("Restart", player.dialog).click();
  await expect(badge(player)).toHaveText("Unranked");
  const date = player.page.url().split("/").pop();
  await expect.poll(async () => (await api(`boards/2048-daily-${date}`)).total).toBe(1);

  await signIn(stranger, code);
  await stranger.open(`/#/2048/daily/${date}`);
  await expect(badge(stranger)).toHaveText("Unranked");
});

test("a player whose account was deleted elsewhere is told in mid-game", async ({ player, stranger, faults }) => {
  // A sync might bring the news before the reload.
  await player.page.route("**/api/v1/sync", (route) => (route.request().method() === "PUT" ? route.continue() : undefined));
  const code = await join(player, "Ada");
  await openRanked(player, "/#/2048");
  await score(player);
  await signIn(stranger, code);
  await account(stranger, "Delete my account");
  await stranger.button("Delete for good").click();
  await expect(stranger.button("Join")).toBeVisible();
  await player.reload();
  await expect(player.alert).toContainText("signed out");
  await expect(badge(player)).toHaveCount(0);
  excuseFailedRequests(faults);
});

test("whoever joins after a game is told why it cannot count, and offered a ranked one", async ({ page, player }) => {
  await player.open("/#/snake/daily");
  await crash(player);
  await player.menu("Leaderboard");
  await player.button("Join").click();
  await answer(player, "Ada");
  await keepCode(player);
  await checker(player)("the advice", page.getByText("before you joined"));
  await player.follow(player.button("Play a ranked game"));
  await expect(badge(player)).toHaveText("Ranked");
  await expect(page.locator(".variant")).toHaveText("Classic · Normal");
  expect(await player.actions()).toBe("");
});

test("a snake steered right after joining is ranked, however slow the server is by then", async ({ page, player }) => {
  await player.open("/#/snake");
  await join(player, "Ada");
  await page.route("**/api/v1/tickets", () => {});
  await player.open("/#/snake");
  await player.keys("U");
  expect(await player.actions()).not.toBe("");
  await expect(badge(player)).toHaveText("Ranked");
});

test("without a ticket a snake sets off all the same, and says Unranked", async ({ page, player, faults }) => {
  await page.route("**/api/v1/tickets", (route) => route.abort());
  await join(player, "Ada");
  await player.open("/#/snake");
  await expect(badge(player)).toHaveText("Unranked");
  await player.keys("U");
  expect(await player.actions()).not.toBe("");
  await expect(badge(player)).toHaveText("Unranked");
  excuseFailedRequests(faults);
});

test("an open board recovers when the server is back, and shows the game that waited", async ({ page, player, api, faults }) => {
  await join(player, "Ada");
  await openRanked(player, "/#/snake");
  await page.route("**/api/v1/**", (route) => route.abort());
  await crash(player);
  await player.menu("Leaderboard");
  await expect(player.alert).toContainText("cannot be reached");
  expect((await api(SNAKE_BOARD)).total).toBe(0);
  await page.unroute("**/api/v1/**");
  await expect(entries(player)).toHaveText([/Ada/]);
  excuseFailedRequests(faults);
});

test("a future daily leads to no board", async ({ player, faults }) => {
  await join(player, "Ada");
  await player.open("/#/snake/daily/20990101");
  await crash(player);
  await expect(player.page.locator("a.standing:visible")).toHaveCount(0);
  await player.button("Menu").click();
  await expect(player.dialog.getByText("History")).toBeVisible();
  await expect(player.dialog.getByText("Leaderboard")).toHaveCount(0);
  excuseFailedRequests(faults);
});
