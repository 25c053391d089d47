import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { configure, NGINX, onFileServer, runExport, startNginx, test } from "./support/hosting.js";
import { GAMES } from "./support/setups.js";
import { untilStored } from "./support/storage.js";
import { excuseFailedRequests, expect, link } from "./support/test.js";

/** Plays, reloads, and gives a link to the replay, which must lead to the same site. */
async function playSaveAndShare(player, site) {
  await player.open(`${site}#/2048`);
  await player.keys("LURD");
  const [played, { actions }] = [await player.result(), await player.record()];
  expect(played.moves).toBeGreaterThan(0);
  await untilStored(player.page, actions);
  await player.reload();
  expect(await player.result()).toEqual(played);
  await player.menu("Share");
  const replay = await player.sharedLink("Replay link");
  expect(replay.split("#")[0]).toBe(new URL(site, player.page.url()).href);
  await player.open(replay);
  await expect(player.page.getByRole("heading", { name: "Replay" })).toBeVisible();
  expect(await player.result()).toEqual(played);
}

const exported = onFileServer((folder) => [join(folder, "club", "our games"), ...configure(folder, 'title = "Club"')]);

exported("an export works under a sub-path of a file server, and then offline", async ({ faults, files, page, player }) => {
  const site = "/club/our%20games/";
  await playSaveAndShare(player, site);
  await player.open(`${site}#/2048`);
  await player.button("Menu").click();
  await expect(player.dialog.getByText("History")).toBeVisible();
  await expect(page.getByText("Leaderboard").filter({ visible: true })).toHaveCount(0);
  await page.goto(`${site}#/leaderboard`);
  await expect(page.getByRole("navigation", { name: "Games" })).toBeVisible();
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  expect(faults).toEqual([]);
  files.stop();
  await page.goto("about:blank");
  for (const game of GAMES) await player.open(`${site}#/${game}`);
  await expect(page).toHaveTitle("Sokoban · Club");
  await player.openChooser();
  excuseFailedRequests(faults);
});

test("the single file plays, saves and opens its dialogs from a disk, with no request", async ({ folder, page, player }) => {
  const path = join(folder, "格子 games.html");
  const title = "</title></script><!--<img src=x>&amp;";
  runExport("--single-file", path, ...configure(folder, `title = "${title}"`));
  const [site, requested] = [pathToFileURL(path).href, new Set()];
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || requested.add(request.url().split("#")[0]));
  await page.goto(site);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(page).toHaveTitle(title);
  await playSaveAndShare(player, site);
  for (const game of ["snake", "sokoban"]) {
    await player.open(`${site}#/${game}`);
    await player.keys("ULDR");
    await expect.poll(() => player.actions()).not.toBe("");
  }
  // No solution is stored for this level, so its hint comes from the worker.
  await player.open(site + link("sokoban", { board: "######\n#.$ @#\n######" }).slice(1));
  await player.button("Hint").click();
  await expect(page.locator("#hint")).toContainText("Push the marked crate left");
  await player.menu("Settings");
  await player.button("Colours of 2048").click();
  await expect(player.dialog.getByLabel("Board")).toBeAttached();
  expect([...requested]).toEqual([site]);
});

const classroom = test.extend({ baseURL: ({ server }, use) => use(`http://classroom.test:${new URL(server.url).port}`) });

classroom("plain HTTP under a made-up name plays, saves and shares", async ({ page, player }) => {
  await playSaveAndShare(player, "/");
  expect(await page.evaluate(() => window.isSecureContext)).toBe(false);
});

const proxied = test.extend({
  baseURL: async ({ folder, server }, use) => {
    const nginx = await startNginx(folder, server.url);
    await use(nginx.url);
    await nginx.stop();
  },
  serviceWorkers: "allow",
});

proxied.describe("behind nginx", () => {
  proxied.skip(!NGINX && !process.env.CI, "nginx is not installed");

  proxied("the manual's sub-path works, with or without its last slash", async ({ baseURL, page, player }) => {
    await page.goto("/games");
    await expect(page).toHaveURL(/\/games\//);
    await playSaveAndShare(player, "/games/");
    expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).scope)).toBe(`${baseURL}/games/`);
    await page.goto("/games/#/leaderboard");
    await expect(page.getByText("Nobody is on this board yet.")).toBeVisible();
  });
});
