// Progress follows the player to every device.
import { readFile } from "node:fs/promises";
import { checker } from "./support/axe.js";
import { expectTidy } from "./support/geometry.js";
import { configure } from "./support/hosting.js";
import { answer, badge, crash, join, keepCode, openRanked, score, test as base } from "./support/leaderboard.js";
import { Player, spelled } from "./support/player.js";
import { POSTGRES, startPostgres } from "./support/postgres.js";
import { startServer } from "./support/server.js";
import { CAMPAIGN, PAIR, cards, collections, disown, paste } from "./support/sokoban.js";
import { storedRows } from "./support/storage.js";
import { SYNC_CHOICE, closeDialog, joinWithSync, offerPairing, openAccount, qrCode, signIn } from "./support/sync.js";
import { sync, syncNow, syncStatus, turnTo } from "./support/sync.js";
import { excuseFailedRequests, expect, link } from "./support/test.js";

const test = base.extend({
  phone: ({ player }, use) => use(player),
  laptop: async ({ browser, baseURL, faults }, use) => {
    const userAgent = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/17.5 Safari/605.1.15";
    const context = await browser.newContext({ baseURL, userAgent, viewport: { width: 1280, height: 800 } });
    context.on("weberror", (event) => faults.push(`uncaught: ${event.error().stack}`));
    await use(await Player.at(await context.newPage()));
    await context.close();
  },
});
test.use({ reducedMotion: "reduce" });

const onPostgres = test.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  ownServer: async ({}, use) => {
    const cluster = await startPostgres();
    const server = await startServer([], { GEZI_DB: cluster.url });
    await use(server);
    await server.stop();
    await cluster.stop();
  },
});

const card = (player, game) => player.page.locator(`a.card[href="#/${game}"]`);
const question = (player) => player.page.getByRole("region", { name: "Sync" });
const games = async (player) => Object.keys(await storedRows(player.page)).filter((key) => /^game\/\w+$/.test(key));

async function solveFirstLevel(player) {
  await player.open("/#/sokoban");
  await player.keys(spelled(CAMPAIGN[0].solution));
  await expect(player.banner("Solved!")).toBeVisible();
}

async function signOut(player, { clear = false } = {}) {
  await openAccount(player);
  await player.button("Sign out").click();
  await player.fill({ "Also clear this browser": clear });
  await player.button("Sign out", player.dialog).click();
  await expect(player.alert).toContainText("You are signed out");
}

for (const [database, test_] of Object.entries({ SQLite: test, PostgreSQL: onPostgres })) {
  test_.describe(`on ${database}`, () => {
    test_.skip(database === "PostgreSQL" && !POSTGRES && !process.env.GEZI_SKIP_NOTHING, "PostgreSQL is not installed");

    test_("a paired laptop gets levels, a best and a ranked game, which counts there", async ({ phone, laptop, api }) => {
      await solveFirstLevel(phone);
      await joinWithSync(phone, "Ada");
      await openRanked(phone, "/#/2048");
      await score(phone);
      const [left, best] = [await phone.record(), (await phone.result()).score];
      await syncNow(phone);

      await laptop.page.goto((await offerPairing(phone)).link);
      await expect(laptop.page.getByRole("heading", { level: 2 })).toHaveText(/Sign in as .Ada.\?/);
      expect(laptop.page.url()).toMatch(/#\/pair$/);
      await laptop.button("Sign in").click();
      await expect(syncStatus(laptop)).toHaveText("Synced.");
      await laptop.page.getByRole("link", { name: "Go to the games" }).click();
      await expect(card(laptop, "sokoban")).toContainText(`1 of ${CAMPAIGN.length}`);
      await expect(card(laptop, "2048")).toContainText(`Best ${best}`);

      await openRanked(laptop, "/#/2048");
      expect(await laptop.record()).toMatchObject({ seed: left.seed, actions: left.actions });
      await laptop.keys("LDRULDRU");
      const { score: value } = await laptop.result();
      await laptop.tool("New game").click();
      await expect.poll(async () => (await api("boards/2048-classic-4x4")).entries).toMatchObject([{ name: "Ada", value }]);
    });

    test_("a collection reaches an open picker, and its deletion stays", async ({ phone, laptop }) => {
      await signIn(laptop, await joinWithSync(phone, "Ada"));
      await laptop.open("/#/sokoban");
      await laptop.openChooser();
      await phone.open("/#/sokoban");
      await paste(phone, PAIR);
      await disown(phone);
      await expect(cards(phone)).toHaveCount(2);
      await sync(phone);
      await turnTo(laptop);
      await collections(laptop).selectOption("Pair");
      await expect(cards(laptop)).toHaveText([/East/, /West/]);

      await laptop.dialog.locator(".picker > .row .round").click();
      await laptop.button("Remove this collection").click();
      await laptop.button("Remove").click();
      await expect(collections(laptop)).not.toContainText("Pair");
      for (const device of [laptop, phone]) await sync(device);
      await phone.open("/#/sokoban");
      await phone.openChooser();
      await expect(collections(phone)).not.toContainText("Pair");
    });
  });
}

test("the history and the home page show what arrives while they are open", async ({ phone, laptop }) => {
  await signIn(laptop, await joinWithSync(phone, "Ada"));
  await laptop.page.goto("/#/history/2048");
  await expect(laptop.page.getByText("No finished games yet.")).toBeVisible();
  await phone.open("/#/2048");
  await score(phone);
  await phone.tool("New game").click();
  await sync(phone);
  await turnTo(laptop);
  await expect(laptop.figure("Games")).toHaveText("1");

  await laptop.page.goto("/#/");
  await solveFirstLevel(phone);
  await sync(phone);
  await turnTo(laptop);
  await expect(card(laptop, "sokoban")).toContainText("1 of");
});

test("a snake runs on while other games arrive", async ({ phone, laptop }) => {
  await signIn(laptop, await joinWithSync(phone, "Ada"));
  await laptop.open(link("snake", { wrap: true }));
  await laptop.keys("U");
  await laptop.board.evaluate((board) => (board.dataset.first = ""));
  await solveFirstLevel(phone);
  await sync(phone);
  const sent = await games(phone);
  await turnTo(laptop);
  await expect.poll(() => games(laptop)).toEqual(expect.arrayContaining(sent));
  const steps = (await laptop.actions()).length;
  await expect.poll(async () => (await laptop.actions()).length).toBeGreaterThan(steps + 5);
  await expect(laptop.board).toHaveAttribute("data-first");
});

test("of two ways of one ranked game, the later one says why it does not count", async ({ phone, laptop, api, faults }) => {
  const code = await joinWithSync(phone, "Ada");
  await openRanked(phone, "/#/2048");
  await score(phone);
  await sync(phone);
  await signIn(laptop, code);
  await sync(laptop);
  for (const device of [phone, laptop]) await openRanked(device, "/#/2048");
  await phone.page.context().setOffline(true);
  // Tiles that are packed against one side can still slide to the other, so both devices move.
  await phone.keys("DUDUDU");
  await laptop.keys("LRLRLR");
  await laptop.tool("New game").click();
  await expect.poll(async () => (await api("boards/2048-classic-4x4")).total).toBe(1);
  await sync(laptop);
  const actions = await phone.actions();
  await phone.page.context().setOffline(false);
  await expect(phone.alert).toContainText(/Not ranked\. .*nother device/);
  await expect(badge(phone)).toHaveText("Unranked");
  await expect.poll(() => phone.page.evaluate(() => window.gezi.record()?.actions).then(spelled)).toBe(actions);
  excuseFailedRequests(faults);
});

test("a typed code pairs once, and the list of devices signs that one out", async ({ phone, laptop }) => {
  await joinWithSync(phone, "Ada");
  await openAccount(phone);
  const { code, link } = await offerPairing(phone);
  await expect(phone.dialog).toContainText(/expires in [45]:\d\d/);
  await laptop.openSettings();
  await laptop.button("My progress on other devices").click();
  await laptop.button("Sign in").click();
  await answer(laptop, code.toLowerCase());
  await expect(laptop.dialog).toHaveAccessibleName(/Sign in as .Ada.\?/);
  await laptop.button("Sign in").click();
  await expect(laptop.dialog).toHaveCount(0);
  await expect(phone.dialog.getByRole("status")).toHaveText(/Mac · Safari. is now signed in/);
  await laptop.page.goto(link);
  await expect(laptop.alert).toContainText("wrong, used or expired");

  await closeDialog(phone);
  await openAccount(phone);
  await phone.button("Devices").click();
  await expect(phone.dialog.getByRole("listitem")).toHaveCount(2);
  await phone.button("Sign out: Mac · Safari").click();
  await phone.button("Sign out").click();
  await expect(phone.dialog.getByRole("listitem")).toHaveText([/This device/]);
  await turnTo(laptop);
  await expect(laptop.alert).toContainText("You have been signed out");
});

test("a pairing link asks a device that is signed in to sign out first", async ({ phone, laptop }) => {
  await joinWithSync(phone, "Ada");
  await join(laptop, "Bo");
  await openAccount(phone);
  const { link } = await offerPairing(phone);
  await phone.page.goto(link);
  await expect(phone.page.getByText("there is nothing to do")).toBeVisible();
  await laptop.page.goto(link);
  await expect(laptop.page.getByText("To use it, sign out first.")).toBeVisible();
  await laptop.button("Sign out").click();
  await laptop.button("Sign out", laptop.dialog).click();
  await laptop.button("Sign in").click();
  await expect(laptop.page.getByRole("heading", { level: 2 })).toHaveText(/You are signed in as .Ada/);
});

test("nothing is synced unless it is ticked, and the code outlasts a stray tap, Escape and Back", async ({ page, phone }) => {
  const sent = [];
  page.on("request", (request) => request.url().endsWith("/sync") && request.postData().includes("items") && sent.push(request));
  await solveFirstLevel(phone);
  await page.goto("/#/leaderboard");
  await phone.button("Join").click();
  await expect(phone.dialog.getByRole("checkbox", { name: SYNC_CHOICE })).not.toBeChecked();
  await expect(phone.dialog).toContainText("your own levels too");
  await answer(phone, "Ada");
  const field = phone.dialog.getByRole("textbox", { name: "Recovery code" });
  const code = await field.inputValue();
  for (const stray of [() => page.mouse.click(180, 4), () => page.keyboard.press("Escape"), () => page.goBack()]) {
    await phone.dialog.evaluate((dialog) => (dialog.dataset.old = ""));
    await stray();
    await expect(page.locator("dialog:not([data-old])")).toContainText("Keep it, then press");
    await expect(field).toHaveValue(code);
  }
  const [file] = await Promise.all([page.waitForEvent("download"), phone.button("Save as a picture").click()]);
  expect((await readFile(await file.path())).toString("latin1", 1, 4)).toBe("PNG");
  await expect(phone.picture).toHaveAttribute("src", /^data:image\/png/);
  await keepCode(phone);
  await openAccount(phone);
  await expect(syncStatus(phone)).toHaveText("Sync is off.");
  expect(sent).toEqual([]);
});

test("an earlier member is asked outside their game, gets a new code, and can turn sync off everywhere", async ({ phone, laptop, site }) => {
  const joined = await fetch(`${site}/api/v1/players`, { method: "POST", body: '{"name":"Ada"}' }).then((answer) => answer.json());
  await signIn(phone, joined.recovery_code);
  await expect(question(phone)).toBeVisible();
  await solveFirstLevel(phone);
  await expect(question(phone).or(phone.dialog)).toHaveCount(0);
  await phone.page.goto("/#/");
  await phone.button("Set up sync").click();
  await expect(phone.dialog).toContainText("Your old code will stop working.");
  await phone.button("Agree and sync").click();
  const code = await keepCode(phone);
  expect(code).not.toBe(joined.recovery_code);
  await sync(phone);
  await expect(question(phone)).toHaveCount(0);

  await signIn(laptop, code);
  await syncNow(laptop);
  await laptop.button("Turn sync off").click();
  await expect(laptop.dialog).toContainText("all your devices");
  await laptop.button("Turn off everywhere").click();
  await expect(laptop.alert).toContainText("Sync is off");
  await openAccount(phone);
  await expect(syncStatus(phone)).toHaveText("Sync is off.");
  for (const device of [phone, laptop]) await expect(card(device, "sokoban")).toContainText("1 of");
});

test("signing out clears a shared computer, and signing in brings everything back", async ({ laptop }) => {
  const code = await joinWithSync(laptop, "Ada");
  await solveFirstLevel(laptop);
  await signOut(laptop, { clear: true });
  expect(await games(laptop)).toEqual([]);
  await expect(card(laptop, "sokoban")).not.toContainText("1 of");
  await signIn(laptop, code);
  await laptop.page.goto("/#/");
  await expect(card(laptop, "sokoban")).toContainText("1 of");
});

test("changes that wait are counted, and clearing warns of them", async ({ page, phone, faults }) => {
  await joinWithSync(phone, "Ada");
  await sync(phone);
  await page.route("**/api/v1/sync", (route) => route.abort());
  await solveFirstLevel(phone);
  await openAccount(phone);
  await expect(phone.dialog).toContainText(/Last synced .*\s+Changes that wait: \d/);
  await phone.button("Sign out").click();
  await phone.fill({ "Also clear this browser": true });
  await expect(phone.dialog).toContainText("may not have reached the server");
  expect(JSON.parse(await phone.download(phone.button("Export everything"))).games).toHaveLength(1);
  await phone.button("Cancel").click();
  await openAccount(phone);
  await expect(syncStatus(phone)).toContainText("cannot be reached");
  await page.unroute("**/api/v1/sync");
  await phone.button("Sync now").click();
  await expect(syncStatus(phone)).toHaveText("Synced.");
  await expect(phone.dialog).not.toContainText("Changes that wait");
  excuseFailedRequests(faults);
});

for (const [choice, solved] of [["Add these games to my account", true], ["Clear this browser first", false]]) {
  test(`another player's games wait for an answer: ${choice}`, async ({ phone, laptop }) => {
    const code = await joinWithSync(phone, "Ada");
    await phone.open("/#/snake");
    await crash(phone);
    await sync(phone);
    await joinWithSync(laptop, "Bo");
    await solveFirstLevel(laptop);
    await signOut(laptop);
    await signIn(laptop, code);
    await expect(laptop.dialog).toContainText(/Bo. has played in this browser/);
    await laptop.button("Not now").click();
    await laptop.page.goto("/#/");
    await laptop.button("Decide").click();
    await sync(phone);
    for (const device of [phone, laptop]) expect(await games(device)).toHaveLength(1);

    await laptop.button(choice).click();
    if (!solved) await laptop.button("Clear this browser").click();
    await expect(laptop.dialog.or(question(laptop))).toHaveCount(0);
    for (const device of [laptop, phone]) await sync(device);
    expect(await games(phone)).toEqual(await games(laptop));
    expect(await games(phone)).toHaveLength(solved ? 2 : 1);
  });
}

test("a quota is told once, and stays in the account", async ({ page, phone, faults }) => {
  await joinWithSync(phone, "Ada");
  await sync(phone);
  await page.route("**/api/v1/sync", (route) =>
    route.request().postDataJSON().items ? route.fulfill({ status: 409, json: { code: "own_quota" } }) : route.continue(),
  );
  await solveFirstLevel(phone);
  await expect(page.locator("#toast")).toContainText("Your room for sync on this site is full.");
  await phone.reload();
  await openAccount(phone);
  await expect(syncStatus(phone)).toContainText("Your room for sync on this site is full.");
  await expect(page.locator("#toast")).toHaveCount(0);
  excuseFailedRequests(faults);
});

const withoutSync = test.extend({ flags: ({ folder }, use) => use(configure(folder, "[sync]\nenabled = false")) });

withoutSync("a site without sync offers none, and still pairs", async ({ page, phone }) => {
  await page.goto("/#/leaderboard");
  await phone.button("Join").click();
  await expect(phone.dialog.getByRole("textbox")).toBeVisible();
  await expect(phone.dialog.getByRole("checkbox")).toHaveCount(0);
  await answer(phone, "Ada");
  await keepCode(phone);
  await phone.button("Account").click();
  await expect(phone.dialog).toBeVisible();
  await expect(phone.button("Sync now")).toHaveCount(0);
  expect((await offerPairing(phone)).link).toContain("#/pair/");
});

test.describe("on a name that only this computer knows", () => {
  test.use({ baseURL: ({ site }, use) => use(site) });

  test("no QR code leads nowhere, and a code that has expired gives way to a new one", async ({ page, phone, faults }) => {
    await joinWithSync(phone, "Ada");
    await openAccount(phone);
    await page.route("**/api/v1/pairings", (route) => route.fulfill({ json: { code: "0000-0000", expires_in: 0 } }), { times: 1 });
    await phone.button("Add a device").click();
    await expect(phone.dialog).toContainText("The code has expired.");
    await phone.button("New code").click();
    await expect(phone.dialog).toContainText("Only this computer can reach the site");
    await expect(qrCode(phone)).toHaveCount(0);
    excuseFailedRequests(faults);
  });
});

/** Each leads a player to something new on the screen, and gives an element of it. */
const SIGHTS = {
  async joining(player) {
    await player.page.goto("/#/leaderboard");
    await player.button("Join").click();
    return player.dialog.getByRole("checkbox");
  },
  async "the recovery code"(player) {
    await SIGHTS.joining(player);
    await answer(player, "Ada");
    await player.button("Save as a picture").click();
    return player.picture;
  },
  async "the question"(player) {
    await player.page.route("**/api/v1/sync", (route) => route.fulfill({ json: { state: "unasked", choices: 0 } }));
    await join(player, "Ada");
    await player.page.goto("/#/");
    return question(player);
  },
  async "the account"(player) {
    await joinWithSync(player, "Ada");
    await syncNow(player);
    return player.button("Sync now");
  },
  async "adding a device"(player) {
    await SIGHTS["the account"](player);
    await player.button("Add a device").click();
    return qrCode(player);
  },
  async "the pairing screen"(player) {
    await SIGHTS["the account"](player);
    await player.page.goto((await offerPairing(player)).link);
    return player.button("Sign out");
  },
  async "the devices"(player) {
    await SIGHTS["the account"](player);
    await player.button("Devices").click();
    return player.dialog.getByText("This device");
  },
  async "signing out"(player) {
    await join(player, "Ada");
    await openAccount(player);
    await player.button("Sign out").click();
    await player.fill({ "Also clear this browser": true });
    return player.button("Export everything");
  },
  async "whose games"(player) {
    await solveFirstLevel(player);
    await join(player, "Bo");
    await signOut(player);
    await joinWithSync(player, "Ada");
    return player.button("Not now");
  },
};

for (const [name, show] of Object.entries(SIGHTS)) {
  test(`${name}: accessible and tidy`, async ({ phone }) => {
    await checker(phone)(name, await show(phone));
    await expectTidy(phone, name);
  });
}
