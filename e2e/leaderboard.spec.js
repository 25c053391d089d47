import { mkdirSync, writeFileSync } from "node:fs";
import { SNAKE_BOARD, account, answer, badge, crash, entries, join, keepCode } from "./support/leaderboard.js";
import { joinWithoutTickets, openRanked, score, standing, test, watchApi } from "./support/leaderboard.js";
import { checker } from "./support/axe.js";
import { configure } from "./support/hosting.js";
import { Player, spelled } from "./support/player.js";
import { CAMPAIGN, PAIR, collections, level, pack } from "./support/sokoban.js";
import { storedRows } from "./support/storage.js";
import { excuseFailedRequests, expect } from "./support/test.js";

const MARKUP = "<img src=x>שלום";
const rankedKeys = async (page, shelf = "") =>
  Object.keys(await storedRows(page)).filter((key) => key.startsWith("ranked/") && key.includes(shelf));

test.use({ reducedMotion: "reduce" });

test("a player joins and is ranked, and another watches the replay", async ({ page, player, stranger }) => {
  const check = checker(player);
  await page.goto("/#/leaderboard/snake");
  await player.button("Join").click();
  await check("joining", player.dialog.getByRole("textbox"));
  await answer(player, MARKUP);
  await check("the recovery code", player.button("Copy: Recovery code"));
  await keepCode(player);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await player.follow(page.getByRole("link", { name: "Back to the game" }));
  await expect(badge(player)).toHaveText("Ranked");
  await crash(player);
  await expect(standing(player)).toHaveText("Your best ranks No. 1");
  await check("the end card", standing(player));
  const played = await player.record();
  await standing(player).click();
  await check("the board", page.getByText("You are No. 1 of 1"));

  const requests = watchApi(stranger.page);
  await stranger.open("/#/snake");
  await crash(stranger);
  await expect(badge(stranger)).toHaveCount(0);
  expect(requests).toEqual([]);
  await stranger.menu("Leaderboard");
  await expect(entries(stranger).locator("bdi")).toHaveText([MARKUP]);
  await stranger.follow(entries(stranger).getByRole("link"));
  await expect(stranger.page.getByRole("heading", { level: 1 })).toContainText(MARKUP);
  await expect(stranger.page.locator("img")).toHaveCount(0);
  expect(await stranger.record()).toMatchObject({ seed: played.seed, actions: played.actions });
  expect(requests.filter((request) => !request.startsWith("GET "))).toEqual([]);
});

test("a finished game waits while the server is away, and counts once", async ({ page, player, api, faults }) => {
  await join(player, "小明");
  await openRanked(player, "/#/snake");
  await page.route("**/api/v1/scores", (route) => route.abort());
  await crash(player);
  await expect(standing(player)).toHaveText("Saved, to be sent later");
  await expect(player.alert).toHaveCount(0);
  await standing(player).click();
  await account(player, "Sign out");
  await expect(player.dialog).toContainText("Games not yet sent: 1");
  await player.button("Cancel").click();
  expect((await api(SNAKE_BOARD)).total).toBe(0);

  // At the next visit the server takes the game, but its first answer is lost.
  const statuses = [];
  await page.goto("about:blank");
  await page.route("**/api/v1/scores", async (route) => {
    const response = await route.fetch({ url: route.request().url().replace("classroom.test", "127.0.0.1") });
    if (statuses.push(response.status()) > 1) return route.fulfill({ response });
    return route.fulfill({ status: 503, headers: { "retry-after": "1" } });
  });
  await page.goto("/#/");
  await expect.poll(() => statuses).toEqual([201, 200]);
  await expect.poll(() => rankedKeys(page, "/outbox/")).toEqual([]);
  expect((await api(SNAKE_BOARD)).entries).toMatchObject([{ name: "小明" }]);
  excuseFailedRequests(faults);
});

test("a waiting game is sent as soon as the network returns", async ({ page, context, player, api, faults }) => {
  await join(player, "小明");
  await openRanked(player, "/#/snake");
  await context.setOffline(true);
  await crash(player);
  await expect(standing(player)).toHaveText("Saved, to be sent later");
  // With the timers stopped, only the network's return can bring another attempt.
  await page.evaluate(() => {
    const latest = setTimeout(() => {});
    for (let timer = 0; timer < latest; timer++) clearTimeout(timer);
  });
  await context.setOffline(false);
  await expect.poll(async () => (await api(SNAKE_BOARD)).total).toBe(1);
  excuseFailedRequests(faults);
});

test("a banned player is told so", async ({ page, player, ownServer }) => {
  await join(player, "小明");
  ownServer.admin("ban", "1");
  // Timers run late on a busy phone, and meanwhile the page has other reasons to read the board.
  await page.addInitScript(() => {
    const { setTimeout } = window;
    window.setTimeout = (ring, ms) => setTimeout(ring, Math.max(ms ?? 0, 1000));
  });
  await page.reload();
  await expect(player.alert).toContainText("The host has banned this player.");
});

test("a game that met an unknown token is sent once its player signs in again", async ({ page, player, api, faults }) => {
  const code = await join(player, "Ada");
  await openRanked(player, "/#/snake");
  const refuse = (route) => route.fulfill({ status: 401, json: { code: "bad_token" } });
  await page.route("**/api/v1/scores", refuse, { times: 1 });
  await crash(player);
  await expect(badge(player)).toHaveCount(0);
  await page.goto("/#/leaderboard/snake");
  await player.button("Sign in").click();
  await answer(player, code);
  await expect.poll(async () => (await api(SNAKE_BOARD)).total).toBe(1);
  excuseFailedRequests(faults);
});

test("a device that has a ticket takes none from another for its reserve", async ({ page, player, site, faults }) => {
  await joinWithoutTickets(player, "Ada");
  const { token } = await page.evaluate(() => JSON.parse(localStorage.getItem("gezi.player/")));
  const tickets = (options) => fetch(`${site}/api/v1/tickets`, { headers: { authorization: `Bearer ${token}` }, ...options });
  for (let held = 0; held < 9; held++) await tickets({ method: "POST", body: '{"board":"snake-wrap"}' });
  const requests = watchApi(page);
  await openRanked(player, "/#/2048");
  await expect.poll(() => requests).toContain("GET tickets");
  await player.menu("Leaderboard");
  await expect(page.getByText("Nobody is on this board yet.")).toBeVisible();
  expect(requests.filter((request) => request.startsWith("DELETE"))).toEqual([]);
  excuseFailedRequests(faults);
});

test("a ranked game has no link until it ends, and an assisted one is not sent", async ({ page, player, api }) => {
  await join(player, "Ada");
  const requests = watchApi(page);
  await openRanked(player, "/#/2048");
  await score(player);
  const first = await player.record();
  await player.button("Menu").click();
  await expect(player.dialog.getByText("History")).toBeVisible();
  await expect(player.button("Share")).toHaveCount(0);
  await page.keyboard.press("Escape");

  // This game's, two in reserve, and the one for Snake that came with joining.
  await expect.poll(async () => (await rankedKeys(page, "/ticket/")).length).toBe(4);
  await player.tool("New game").click();
  expect((await player.record()).seed).not.toBe(first.seed);
  await expect(badge(player)).toHaveText("Ranked");
  await expect.poll(async () => (await api("boards/2048-classic-4x4")).total).toBe(1);
  // It can still be brought back and played on.
  await player.menu("History");
  await player.follow(page.getByRole("link", { name: "unfinished" }).last());
  await expect(player.button("Share").or(player.button("Play on from here"))).toHaveCount(0);
  await page.goto("/#/leaderboard/2048");
  await player.follow(entries(player).getByRole("link"));
  await expect(player.button("Share").or(player.button("Review"))).toHaveCount(0);

  await openRanked(player, "/#/snake");
  await player.button("Autopilot").click();
  await expect(badge(player)).toHaveText("Assisted");
  await player.menu("Stop");
  await expect.poll(() => requests.filter((request) => request.startsWith("DELETE tickets/")).length).toBe(1);
  await player.menu("New game");
  await expect(badge(player)).toHaveText("Ranked");
  expect(requests.filter((request) => request === "POST scores")).toHaveLength(1);
  await crash(player);
  await player.menu("Share");
  expect(await player.sharedLink("Replay link")).toContain("#/open/");
});

test("a resumed game is still ranked only if it was the last to be replaced", async ({ page, player }) => {
  await join(player, "Ada");
  await openRanked(player, "/#/2048");
  async function replaceThenResume(times) {
    const { seed } = await player.record();
    for (let time = 0; time < times; time++) {
      await score(player);
      await player.tool("New game").click();
    }
    await player.menu("History");
    await player.follow(page.locator("ol.games:not(.ranked)").getByRole("link").last());
    await player.follow(player.button("Resume this game"));
    expect((await player.record()).seed).toBe(seed);
  }
  await replaceThenResume(1);
  await expect(badge(player)).toHaveText("Ranked");
  await replaceThenResume(2);
  await expect(badge(player)).toHaveText("Unranked");
});

test("two tabs and many modes stay within the tickets, each for one game", async ({ page, context, player, api }) => {
  await join(player, "Ada");
  await openRanked(player, "/#/2048");
  const other = await Player.at(await context.newPage());
  await openRanked(other, "/#/2048");
  const seeds = new Set();
  for (const tab of [player, other, player]) {
    await tab.page.bringToFront();
    await expect(tab.figure("Moves")).toHaveText("0");
    await expect(badge(tab)).toHaveText("Ranked");
    await score(tab);
    seeds.add((await tab.record()).seed);
    await tab.tool("New game").click();
    // A game without a move may yet make way for another ticket, so only the two tabs' agreement is final.
    const shareANewGame = async () => {
      const [one, two] = [await player.record(), await other.record()];
      return Boolean(one) && one.seed === two?.seed && !seeds.has(one.seed);
    };
    await expect.poll(shareANewGame).toBe(true);
  }
  expect(seeds.size).toBe(3);
  await other.page.close();
  await expect.poll(async () => (await api("boards/2048-classic-4x4")).total).toBe(1);

  const sizes = [3, 4, 5, 6, 7, 8].map((side) => ["Classic", `${side}×${side}`]);
  for (const [group, name] of [...sizes, ["Variants", "Toolbox"], ["Variants", "8192"], ["Variants", "Sum"]]) {
    await player.choosePreset(group, name);
    await expect(badge(player)).toHaveText("Ranked");
    await player.keys("LDRU");
    expect((await rankedKeys(page, "/ticket/")).length).toBeLessThanOrEqual(8);
  }
  await player.choosePreset("Variants", "Practice");
  await expect(badge(player)).toHaveText("Unranked");
});

test("tickets that a lost browser left unused are given back", async ({ page, player, site, faults }) => {
  await joinWithoutTickets(player, "Ada");
  const { token } = await page.evaluate(() => JSON.parse(localStorage.getItem("gezi.player/")));
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  for (let count = 0; count < 10; count++) {
    const response = await fetch(`${site}/api/v1/tickets`, { method: "POST", headers, body: '{"board":"snake-wrap"}' });
    expect(response.status).toBe(201);
  }
  await openRanked(player, "/#/2048");
  await player.openSettings();
  expect(await player.download(player.button("Export everything"))).not.toContain(token);
  excuseFailedRequests(faults);
});

test("a daily's first game and the site's levels count, and their replays wait", async ({ page, player, stranger, api }) => {
  await join(player, "Ada");
  const requests = watchApi(page);
  await player.open(level("#####", "#@$.#", "#####"));
  await player.keys("R");
  await openRanked(player, "/#/snake/daily");
  await crash(player);
  await expect(standing(player)).toHaveText("Your best ranks No. 1");
  const daily = await standing(player).getAttribute("href");
  await player.menu("Restart");
  await expect(badge(player)).toHaveText("Unranked");
  await crash(player);
  await player.open("/#/sokoban");
  await player.keys(spelled(CAMPAIGN[0].solution));
  await expect(standing(player)).toHaveText("Your best ranks No. 1");
  expect(requests.filter((request) => request === "POST scores")).toHaveLength(2);
  expect((await api("boards/sokoban-solved")).entries).toMatchObject([{ value: 1 }]);

  await stranger.page.goto(`/${daily}`);
  await entries(stranger).getByRole("button").click();
  await expect(stranger.alert).toContainText("once its day has ended everywhere");
  await stranger.button("Sokoban").click();
  await stranger.button("Fewest pushes").click();
  await expect(entries(stranger).locator(".headline")).toContainText("Pushes");
  await entries(stranger).getByRole("button").click();
  await expect(stranger.alert).toContainText("solved its level yourself");
});

const hosted = test.extend({
  flags: ({ folder }, use) => {
    mkdirSync(`${folder}/levels`);
    writeFileSync(`${folder}/levels/pair.txt`, PAIR);
    const preset = '[[2048.presets]]\nname = "Brink"\nsetup = { board = [[2, 4, 8], [16, 32, 64], [128, 256, 0]], undos = 1 }';
    return use([...configure(folder, preset), "--levels", `${folder}/levels`]);
  },
});

hosted("the host's presets and levels count, and so do a revived game and the daily level", async ({ page, player, api }) => {
  await join(player, "Ada");
  await openRanked(player, "/#/2048");
  await player.keys("R");
  await expect(standing(player)).toContainText("No. 1");
  await player.tool("Undo").click();
  await player.keys("R");
  const { actions } = await player.record();
  const board = (await standing(player).getAttribute("href")).replace("#/leaderboard", "boards");
  const sent = async () => (await api(`scores/${(await api(board)).entries[0].id}`)).record?.actions;
  await expect.poll(sent).toBe(actions);

  await player.open("/#/sokoban");
  await player.openChooser();
  await collections(player).selectOption("Pair");
  await player.follow(player.dialog.locator(".level", { hasText: "East" }));
  await player.keys("RR");
  await standing(player).getByText("No. 1").click();
  await expect(page.getByRole("combobox").locator(":checked")).toHaveText("1 · East");

  await openRanked(player, "/#/sokoban/daily");
  const rows = (await player.record()).setup.board;
  await player.keys(spelled(pack("daily").split("\n\n").find((day) => day.endsWith(rows)).split("\n")[0]));
  await expect(standing(player)).toContainText("No. 1");
});

test("a slow sign-in leaves open the dialog that the player has turned to meanwhile", async ({ page, player, site }) => {
  const joined = await fetch(`${site}/api/v1/players`, { method: "POST", body: '{"name":"Ada"}' }).then((answer) => answer.json());
  const held = [];
  await page.route("**/api/v1/tickets", (route) => held.push(route));
  await page.goto("/#/leaderboard");
  await player.button("Sign in").click();
  await answer(player, joined.recovery_code);
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await player.openSettings();
  // This lets the held requests go on too.
  await page.unrouteAll();
  await page.waitForTimeout(1500);
  await expect(player.dialog).toHaveAccessibleName("Settings");
});

test("a long board has pages, and shows a player's neighbours", async ({ page, player, site }) => {
  const post = async (path, body, token) => {
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
    return (await fetch(`${site}/api/v1/${path}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };
  let last;
  for (let number = 1; number <= 25; number++) {
    last = await post("players", { name: `Pupil ${number}` });
    const { ticket, record } = await post("tickets", { board: "snake-wrap" }, last.token);
    await post("scores", { ticket, record }, last.token);
  }
  await page.goto("/#/leaderboard/snake");
  await page.getByRole("combobox", { name: "Board" }).selectOption("Wrap");
  await player.button("Today").click();
  await expect(entries(player)).toHaveCount(20);
  await player.button("Next page").click();
  await expect(page.getByText("21–25 of 25")).toBeVisible();
  await page.reload();
  await player.button("Previous page").click();
  await player.button("Sign in").click();
  await answer(player, last.recovery_code);
  await expect(page.getByText("You are No. 25 of 25")).toBeVisible();
  await player.button("Around me").click();
  await expect(entries(player).last()).toContainText("Pupil 25 (you)");
  await expect(entries(player).last()).toBeInViewport();
});

test("a player renames, recovers, signs out and deletes everything", async ({ page, player, stranger, api, faults }) => {
  const oldCode = await join(player, "Ada");
  await openRanked(player, "/#/snake");
  await crash(player);
  await expect(standing(player)).toContainText("No. 1");
  await standing(player).click();
  await account(player, "Change name");
  await answer(player, "x".repeat(99));
  await expect(player.alert).toContainText("A name has");
  await answer(player, "艾达");
  await expect(entries(player).locator("bdi")).toHaveText(["艾达"]);
  await account(player, "New recovery code");
  await player.button("Make a new code").click();
  const code = await keepCode(player);

  await stranger.page.goto("/#/leaderboard/snake");
  await stranger.button("Sign in").click();
  await answer(stranger, oldCode);
  await expect(stranger.alert).toContainText("not a current recovery code");
  await answer(stranger, code);
  await expect(stranger.page.getByText("You are No. 1 of 1")).toBeVisible();

  await account(player, "Sign out");
  await player.button("Sign out", player.dialog).click();
  await expect(player.button("Join")).toBeVisible();
  await expect.poll(() => rankedKeys(page)).toEqual([]);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("token");
  await player.button("Sign in").click();
  await answer(player, code);
  await expect(player.button("Account")).toBeVisible();

  await account(stranger, "Delete my account");
  await checker(stranger)("deleting", stranger.button("Cancel"));
  await stranger.button("Delete for good").click();
  await expect(stranger.page.getByText("Nobody is on this board yet.")).toBeVisible();
  expect((await api(SNAKE_BOARD)).total).toBe(0);
  await player.button("Today").click();
  await expect(player.button("Join")).toBeVisible();
  excuseFailedRequests(faults);
});
