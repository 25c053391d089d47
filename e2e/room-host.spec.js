// The way into a room, its projector and its host's controls, over plain HTTP. The players speak to the API.
import { readFile } from "node:fs/promises";
import { checker } from "./support/axe.js";
import { expectTidy } from "./support/geometry.js";
import { NGINX, configure, startNginx, test as base } from "./support/hosting.js";
import { Bot, endRound, expectScene, hostControls, openRoom, places, startRound } from "./support/room.js";
import { startServer } from "./support/server.js";
import { CAMPAIGN, PAIR, disown, openFile } from "./support/sokoban.js";
import { excuseFailedRequests, expect } from "./support/test.js";

const onNetwork = (url) => url.replace("127.0.0.1", "classroom.test");
const test = base.extend({ baseURL: ({ server }, use) => use(onNetwork(server.url)), viewport: { width: 1024, height: 768 } });

const PROJECTORS = [
  { width: 1024, height: 768 },
  { width: 1920, height: 1080 },
];

/** Legal moves of 2048 that score, for the seed of this record. */
const scoringMoves = (page, record) =>
  page.evaluate((record) => {
    let actions = "";
    const result = (more) => window.gezi.verify({ ...record, actions: actions + more });
    while (result("").score === 0) actions += [..."LDRU"].find((way) => result(way).ok);
    return actions;
  }, record);

async function joinAll(server, code, names) {
  const bots = [];
  for (const name of names) bots.push(await Bot.join(server.url, code, name));
  return bots;
}

test("a code is taken however it is typed, and a wrong one is told why", async ({ page, player, faults }) => {
  const code = await openRoom(page);
  await page.goto("/#/room");
  await expect(page.getByRole("link", { name: `Back to room ${code} as its host` })).toBeVisible();
  const join = async (typed) => {
    await page.getByLabel("Room code").fill(typed);
    await player.button("Join").click();
  };
  const causes = [["", "Type the six digits"], ["12 34", "this has 4"], ["12345x", "only digits"], ["000000", "No room has the code 000000"]];
  for (const [typed, cause] of causes) {
    await join(typed);
    await expect(page.locator("#code-error")).toContainText(cause);
  }
  excuseFailedRequests(faults);
  await checker(player)("the way in", page.locator(".door"));
  await expectTidy(player, "the way in");
  await join([...code].map((digit) => "０１２３４５６７８９"[digit]).join(" "));
  await expect(page).toHaveURL(new RegExp(`#/room/${code}$`));
});

test("a round of 2048 goes from the lobby to the podium, and into a file", async ({ page, player, server, baseURL }) => {
  const code = await openRoom(page);
  await expect(page.getByRole("img", { name: `QR code for ${baseURL}/#/room/${code}` })).toBeVisible();
  const [, ming] = await joinAll(server, code, ["<b>Ann", "小明"]);
  await expect.poll(() => places(page)).toEqual(["<b>Ann", "小明"]);
  await startRound(page, { game: "2048", mode: "Classic · 5×5", length: "2 minutes" });
  await expectScene(page, "race");
  await expect(page.getByRole("timer")).toHaveText(/^1:[0-5]\d$/);
  await expect(page.locator(".late")).toContainText(code);

  const { record } = await ming.game();
  const actions = await scoringMoves(page, record);
  const score = await ming.play(actions);
  await expect.poll(() => places(page)).toEqual([`小明 ${score}`, "<b>Ann 0"]);
  const { board } = await page.evaluate((played) => window.gezi.verify(played), { ...record, actions });
  const tiles = () => page.locator(".leader:first-child .tile:not([data-leaving])").allTextContents();
  await expect.poll(async () => (await tiles()).sort()).toEqual(board.flat().filter(Boolean).map(String).sort());

  await page.reload();
  await endRound(page);
  await expect(page.getByRole("list", { name: "Podium" }).locator("bdi")).toHaveText(["小明"]);
  await expect.poll(() => places(page)).toEqual(["小明 2", "<b>Ann 0"]);
  await expect(page.locator(".rerun").getByRole("button", { name: "Pause" })).toBeVisible();
  await player.button("More").click();
  const [download] = await Promise.all([page.waitForEvent("download"), player.button("Download results").click()]);
  expect(await readFile(await download.path(), "utf8")).toMatch(new RegExp(`^\ufeffround,.*\r\n1,2048,1,小明,${score},`));
  await player.button("Close").click();
  await player.button("Next round").click();
  await expect(page.getByLabel("Mode").locator(":checked")).toHaveText("Classic · 5×5");
  await expect(page.getByLabel("Length")).toHaveValue("120");
});

test("Sokoban takes a range and a pick, and shows progress but no board", async ({ page, player, server }) => {
  const [ann] = await joinAll(server, await openRoom(page), ["Ann"]);
  await player.button("Choose a game").click();
  await player.button("Sokoban").click();
  const numbers = player.dialog.getByRole("textbox");
  await expect(numbers).toHaveValue("1-5");
  await player.button("Level 3").click();
  await expect(numbers).toHaveValue("1-2, 4-5");
  await numbers.fill("2-999");
  await player.button("Start").click();
  await expect(player.dialog.getByRole("alert")).toContainText("There is no level 999");
  await player.button("Close").click();
  await startRound(page, { game: "Sokoban", levels: "2, 4-5" });
  await expectScene(page, "race");
  await ann.play(CAMPAIGN[3].solution, { level: 1 });
  await expect.poll(() => places(page)).toEqual(["Ann 1/3"]);
  await expect(page.locator("canvas")).toHaveCount(0);
});

test("a round can have the host's own levels", async ({ page, player, server }) => {
  await player.open("/#/sokoban");
  await openFile(player, "pair.sok", PAIR);
  await disown(player);
  await expect(player.dialog.locator("button.level")).toHaveCount(2);
  await player.button("Close", player.dialog).first().click();
  const [ann] = await joinAll(server, await openRoom(page), ["Ann"]);
  await startRound(page, { game: "Sokoban", collection: "Pair", levels: "2" });
  await expectScene(page, "race");
  expect((await ann.game({ level: 0 })).record.setup.board).toBe("######\n#.$ @#\n######");
});

test("the host renames, removes, locks and closes, and another screen follows", async ({ page, player, stranger, server, faults }) => {
  const code = await openRoom(page);
  await joinAll(server, code, ["Ann", "Rude", "Gone"]);
  await stranger.page.goto(`/#/room/${code}/screen`);
  await expect.poll(() => places(page)).toEqual(["Ann", "Rude", "Gone"]);
  await player.button("Players").click();
  await player.button("Rude").click();
  await player.dialog.getByLabel("Name").fill("Ann");
  await player.button("Rename").click();
  await expect(player.alert).toContainText("Somebody in this room has that name");
  await player.dialog.getByLabel("Name").fill("Bo");
  await player.button("Rename").click();
  await page.locator(".places").getByText("Gone").click();
  await player.button("Remove from the room").click();
  await expect.poll(() => places(stranger.page)).toEqual(["Ann", "Bo"]);
  await expect(hostControls(stranger.page)).toHaveCount(0);

  await player.button("More").click();
  await player.button("Lock the room").click();
  await expect(stranger.page.getByText("The room is locked")).toBeVisible();
  await expect(Bot.join(server.url, code, "Late")).rejects.toThrow("room_locked");
  await player.button("More").click();
  const token = await page.evaluate((code) => JSON.parse(localStorage[`gezi.room/.host.${code}`]).token, code);
  expect(page.url() + (await page.content())).not.toContain(token);
  await player.button("Close the room").click();
  await player.button("Close and delete").click();
  await expect(stranger.page.getByRole("heading", { name: "This room is closed" })).toBeVisible();
  await expect(player.button("Open a room")).toBeVisible();
  await expect(page.getByRole("link", { name: "Back to room" })).toHaveCount(0);
  excuseFailedRequests(faults);
});

test("a projector says when it is cut off, and comes back by itself", async ({ page, server, faults }) => {
  let isCut = false;
  await page.route("**/events*", (route) => route.abort());
  await page.route(/rooms\/\d+$/, (route) => (isCut ? route.abort() : route.continue()));
  const code = await openRoom(page);
  isCut = true;
  await expect(page.getByText("Cut off from the server")).toBeVisible();
  await Bot.join(server.url, code, "Ann");
  await page.unrouteAll();
  await expect.poll(() => places(page)).toEqual(["Ann"]);
  await expect(page.getByText("Cut off from the server")).toBeHidden();
  excuseFailedRequests(faults);
});

/** Runs in the page: what does not fit, and the height of the smallest name as a share of the screen's. */
function fit() {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const faults = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page scrolls"] : [];
  const rows = [...document.querySelectorAll(".places li > div")];
  const boxes = [...rows, ...document.querySelectorAll(".desk, .picture > *")].map((it) => it.getBoundingClientRect());
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  boxes.forEach((box, index) => {
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) faults.push(`${index} leaves the screen`);
    if (boxes.slice(0, index).some((other) => overlap(box, other))) faults.push(`${index} overlaps another`);
  });
  faults.push(...rows.filter((row) => row.scrollWidth > row.clientWidth || row.scrollHeight > row.clientHeight).map((row) => `${row.textContent} spills`));
  const smallest = Math.min(...rows.map((row) => parseFloat(getComputedStyle(row.querySelector("bdi")).fontSize)));
  return { faults, rows: rows.length, isLegible: smallest / innerHeight > 0.018 };
}

test.describe("with reduced motion", () => {
  test.use({ reducedMotion: "reduce" });

  test("40 long names fit both projectors in every scene", async ({ page, server }) => {
    const names = Array.from({ length: 40 }, (_, index) => `${index} ${(index % 2 ? "欧阳" : "Wm").repeat(16)}`.slice(0, 32));
    const [first] = await joinAll(server, await openRoom(page), names);
    const expectFit = async (scene) => {
      await expectScene(page, scene);
      for (const size of PROJECTORS) {
        await page.setViewportSize(size);
        await expect.poll(() => page.evaluate(fit), `${scene} at ${size.width}`).toEqual({ faults: [], rows: 40, isLegible: true });
      }
    };
    await expectFit("lobby");
    await startRound(page, { game: "2048" });
    await expectScene(page, "race");
    await first.play(await scoringMoves(page, (await first.game()).record));
    await expect(page.locator(".leader:first-child .tiles")).toBeVisible();
    await expectFit("race");
    await endRound(page);
    await expect(page.locator(".rerun").getByRole("button", { name: "Play" })).toBeVisible();
    await expectFit("results");
  });

  for (const [language, start] of [["en", "Choose a game"], ["zh", "选择游戏"]]) {
    test(`the lobby and the form for a round are tidy and accessible in ${language}`, async ({ page, player, server }) => {
      const code = await openRoom(page);
      await joinAll(server, code, ["Ann", "欧阳小明", "A name that is rather too long"]);
      await page.goto(`/?lang=${language}#/room/${code}/screen`);
      await checker(player)("the lobby", page.locator(".places li").nth(2));
      await expectTidy(player, "the lobby");
      await player.button(start).click();
      await player.dialog.locator(".chip").last().click();
      await checker(player)("the form", page.locator(".level-picks"));
      await expectTidy(player, "the form");
    });
  }

  test("a round and its results are tidy and accessible", async ({ page, player, server }) => {
    const bots = await joinAll(server, await openRoom(page), ["Ann", "欧阳小明", "A name that is rather too long"]);
    await startRound(page, { game: "2048" });
    await expectScene(page, "race");
    const actions = await scoringMoves(page, (await bots[0].game()).record);
    for (const bot of bots) await bot.play(actions);
    await checker(player)("the race", page.locator(".leader:last-child .tiles"));
    await expectTidy(player, "the race");
    await endRound(page);
    await checker(player)("the results", page.locator(".rerun .tiles"));
    await expectTidy(player, "the results");
  });
});

base("on a server that only this computer reaches, the lobby says how to let phones in", async ({ page }) => {
  await openRoom(page);
  await expect(page.getByRole("alert").filter({ hasText: "Phones cannot reach this computer" })).toContainText("gezi serve --classroom");
  await expect(page.locator(".qr")).toHaveCount(0);
});

const behindNginx = base.extend({
  baseURL: async ({ server, folder }, use) => {
    const nginx = await startNginx(folder, server.url);
    await use(onNetwork(nginx.url));
    await nginx.stop();
  },
});

behindNginx.describe(() => {
  behindNginx.skip(!NGINX && !process.env.GEZI_SKIP_NOTHING, "nginx is not installed");

  behindNginx("under a sub-path, the invitation has that path and the stream flows", async ({ page, server, baseURL }) => {
    const streaming = page.waitForResponse("**/games/api/v1/rooms/*/events*");
    const code = await openRoom(page, "/games/");
    await expect(page.getByRole("img", { name: `QR code for ${baseURL}/games/#/room/${code}` })).toBeVisible();
    await streaming;
    await Bot.join(server.url, code, "Ann");
    await expect.poll(() => places(page)).toEqual(["Ann"]);
  });
});

const configured = (toml) =>
  base.extend({
    baseURL: async ({ folder }, use) => {
      const server = await startServer(configure(folder, toml));
      await use(server.url);
      await server.stop();
    },
  });

configured("[rooms]\nenabled = false")("a site without rooms does not offer them", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("navigation", { name: "Games" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Play together" })).toHaveCount(0);
});

configured("[rooms]\nopened_by = 'admin'")("where only the administrator opens rooms, others can only join", async ({ page, player }) => {
  await page.goto("/#/room");
  await expect(page.getByText("only the administrator opens rooms")).toBeVisible();
  await expect(player.button("Join")).toBeVisible();
  await expect(player.button("Open a room")).toHaveCount(0);
});
