import { copySite, nextBuild, startHost } from "./support/host.js";
import { Player } from "./support/player.js";
import { GAMES, REPLAY, ROOMY_2048 } from "./support/setups.js";
import { test as base, excuseFailedRequests, expect, link } from "./support/test.js";

const test = base.extend({
  host: async ({ server }, use) => {
    const host = await startHost(await copySite(server.url));
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),
});
test.use({ serviceWorkers: "allow" });

const build = (page) => page.locator("meta[name=gezi-build]");

/** The builds from which a page has loaded code. */
async function buildsLoaded(page) {
  const names = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const code = names.filter((name) => /assets\/.*(js|css|wasm)$/.test(name));
  return [...new Set(code.map((name) => (name.includes("/next-") ? "second" : "first")))];
}

async function playUntilStored(player) {
  await player.open(ROOMY_2048);
  await player.keys("LU");
  await player.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

/** Has the browser look for a new build, and gives the state in which its installation ends. */
function lookForUpdate(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker?.state ?? "redundant";
  });
}

test("the page starts its parts when the snake stands still, not while it runs", async ({ page, player }) => {
  const parts = [];
  page.on("request", (request) => request.url().includes("/part-settings") && parts.push(request));
  await player.open(link("snake", { wrap: true, start_ms: 100 }));
  await player.keys("U");
  await expect.poll(async () => (await player.result()).moves, { timeout: 20_000 }).toBeGreaterThan(25);
  expect(parts).toEqual([]);
  await page.keyboard.press("p");
  await expect.poll(() => parts.length).toBeGreaterThan(0);
});

test("the manifest makes an app, with icons of the sizes that it states", async ({ page, player }) => {
  await page.goto("/");
  const { errors, data } = await player.devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const manifest = JSON.parse(data);
  expect(manifest).toMatchObject({ name: "Gezi 格子", display: "standalone", start_url: "./" });
  const bitmaps = manifest.icons.filter((icon) => icon.type === "image/png");
  expect(bitmaps.map((icon) => icon.sizes)).toEqual(expect.arrayContaining(["192x192", "512x512"]));
  expect(bitmaps.map((icon) => icon.purpose)).toContain("maskable");
  for (const { src, sizes } of manifest.icons) {
    const size = await page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.naturalWidth}x${image.naturalHeight}`;
    }, src);
    if (sizes !== "any") expect(size).toBe(sizes);
  }
});

test("after one visit every screen works offline", async ({ context, host, page, player }) => {
  await playUntilStored(player);
  host.site = undefined;
  await context.setOffline(true);
  await player.reload();
  expect(await player.actions()).toBe("LU");
  for (const game of GAMES) {
    await player.open(`/?lang=en#/${game}`);
    await player.keys(game === "2048" ? "LR" : "R");
    expect(await player.actions()).not.toBe("");
    await player.openChooser();
  }
  await page.keyboard.press("Escape");
  for (const name of ["Share", "Settings", "Keys"]) {
    await (name === "Keys" ? page.keyboard.press("?") : player.menu(name));
    await player.button("Close", page.getByRole("dialog", { name })).click();
  }
  await player.menu("History");
  await expect(page.getByRole("heading", { name: "History" })).toBeVisible();
  await player.open("/#/snake/daily");
  await player.openCustomForm();
  await player.open(REPLAY);
  await expect(player.figure("Moves")).toHaveText("40");
  await page.goto("/index.html");
  await expect(page.getByRole("navigation").getByRole("link")).toHaveCount(3);
});

test("an update waits for the game to end, loses nothing and never mixes builds", async ({ context, host, page, player }) => {
  await playUntilStored(player);
  const [first, second] = [host.site, nextBuild(host.site)];
  const other = await Player.at(await context.newPage());
  await other.open("/#/sokoban");
  await other.keys("R");
  host.site = second;
  expect(await lookForUpdate(page)).toBe("installed");

  await player.keys("R");
  await player.reload();
  await player.keys("D");
  await expect(build(page)).toHaveAttribute("content", first.build);
  expect(await buildsLoaded(page)).toEqual(["first"]);

  await page.keyboard.press("r");
  await expect(build(page)).toHaveAttribute("content", second.build);
  await player.menu("Bring back the previous game");
  await expect.poll(() => player.actions()).toBe("LURD");
  expect(await buildsLoaded(page)).toEqual(["second"]);

  // The host no longer has the first build, yet the tab that is in a game goes on with it.
  await other.menu("Settings");
  await other.button("Close", other.page.getByRole("dialog", { name: "Settings" })).click();
  await expect(build(other.page)).toHaveAttribute("content", first.build);
  expect(await buildsLoaded(other.page)).toEqual(["first"]);
  await other.page.keyboard.press("r");
  await expect(build(other.page)).toHaveAttribute("content", second.build);
});

test("a build that is half uploaded is not installed", async ({ faults, host, page, player }) => {
  await playUntilStored(player);
  const [first, second] = [host.site, nextBuild(host.site)];
  for (const files of [
    new Map([...second.files, ["", first.files.get("")]]),
    new Map([...second.files].filter(([path]) => !path.endsWith(".css"))),
  ]) {
    host.site = { files };
    expect(await lookForUpdate(page)).toBe("redundant");
  }
  // With the host gone, the reload starts no installation of its own.
  host.site = undefined;
  await player.reload();
  await expect(build(page)).toHaveAttribute("content", first.build);
  const entries = () => caches.keys().then((names) => Promise.all(names.map((cacheName) => caches.match("./", { cacheName }).then(Boolean))));
  expect(await page.evaluate(entries)).toEqual([true, false]);
  host.site = second;
  await expect.poll(() => lookForUpdate(page).catch(String)).toBe("installed");
  faults.splice(0, Infinity, ...faults.filter((fault) => !/being updated|add/.test(fault)));
  excuseFailedRequests(faults);
});

test.describe("without the worker", () => {
  test.use({ serviceWorkers: "block" });

  test("a change of screen does not register it again", async ({ page, player }) => {
    await player.open("/#/2048");
    await page.evaluate(() => {
      window.registered = 0;
      navigator.serviceWorker.register = async () => void window.registered++;
    });
    await player.keys("L");
    await page.waitForFunction(() => window.registered > 0);
    for (const game of ["snake", "sokoban"]) await player.open(`/#/${game}`);
    expect(await page.evaluate(() => window.registered)).toBe(1);
  });

  test("a part that does not load says so, and loads at the next try", async ({ faults, host, page, player }) => {
    await player.open("/#/2048");
    const { site } = host;
    host.site = undefined;
    await player.keys("LR");
    const played = await player.actions();
    await player.button("Menu").click();
    await expect(player.alert).toContainText("did not load");
    await page.evaluate(() => (location.hash = "#/history/2048"));
    await expect(page.getByRole("heading", { name: "Not loaded" })).toBeVisible();
    host.site = site;
    await player.button("Try again").click();
    await expect(page.getByRole("heading", { name: "History" })).toBeVisible();
    await expect(player.alert).toBeHidden();
    await player.open("/#/2048");
    expect(await player.actions()).toBe(played);
    await player.menu("Settings");
    await expect(player.dialog).toHaveAccessibleName("Settings");
    excuseFailedRequests(faults);
  });
});

test("an interrupted copy goes on when the network returns, without fetching again what it has", async ({ page, player, host, faults }) => {
  const [path, file] = [...host.site.files].find(([path]) => path.includes("part-history"));
  host.site.files.delete(path);
  await player.open(ROOMY_2048);
  const stored = () => page.evaluate(async () => (await (await caches.open((await caches.keys())[0] ?? "none")).keys()).length);
  const isInstalling = () => page.evaluate(async () => Boolean(await navigator.serviceWorker.getRegistration()));
  await expect.poll(() => page.evaluate(() => caches.keys()), { timeout: 30_000 }).toHaveLength(1);
  await expect.poll(isInstalling).toBe(false);
  expect(await stored()).toBeGreaterThan(10);
  host.site.files.set(path, file);
  host.site.files.delete([...host.site.files.keys()].find((other) => other.includes("part-daily")));
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  excuseFailedRequests(faults);
});
