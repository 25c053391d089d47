// The administrator's page, against a real server.
import { checker } from "./support/axe.js";
import { expectTidy } from "./support/geometry.js";
import { answer, test as base } from "./support/leaderboard.js";
import { excuseFailedRequests, expect } from "./support/test.js";

const BOARD = "2048-classic-4x4";
const RUDE = "<img src=x>שלום";

const test = base.extend({
  /** The address after the site's, in a new link. */
  newLink: ({ ownServer }, use) => use(() => `/${new URL(String(ownServer.admin("link"))).hash}`),
  /** Two players with a score each, and a room. Gives the room's code. */
  code: [async ({ site }, use) => {
    const post = async (path, body, token = "") => {
      const headers = { Authorization: `Bearer ${token}` };
      const sent = await fetch(`${site}/api/v1/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
      expect(sent.status).toBe(201);
      return sent.json();
    };
    for (const name of [RUDE, "小明"]) {
      const { token } = await post("players", { name });
      const { ticket, record } = await post("tickets", { board: BOARD }, token);
      await post("scores", { ticket, record }, token);
    }
    await use((await post("rooms", { title: "7b" })).code);
  }, { auto: true }],
  names: ({ api }, use) => use(async () => (await api(`boards/${BOARD}`)).entries.map((entry) => entry.name)),
});

test.use({ reducedMotion: "reduce" });

const go = (page, name) => page.getByRole("link", { name }).click();

test("a rude name is changed, its player banned and let back", async ({ page, player, newLink, names, faults }) => {
  await page.goto(newLink());
  await expect(page).toHaveURL(/#\/admin$/);
  await go(page, /^Players/);
  await expect(page.getByRole("listitem")).toHaveCount(2);
  await page.getByRole("textbox", { name: "Name" }).fill("<IMG");
  await player.button("Search").click();
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await player.button(`Rename: ${RUDE}`).click();
  await answer(player, "x".repeat(33));
  await expect(player.dialog.getByText("A name has 1 to 32 characters")).toBeVisible();
  await answer(player, "<img> Bo");
  await player.button("Ban: <img> Bo").click();
  await expect(player.button("Unban: <img> Bo")).toBeFocused();
  expect(await names()).toEqual(["小明"]);
  await page.keyboard.press("Enter");
  await expect.poll(names).toEqual(["<img> Bo", "小明"]);
  await expect(page.locator("img")).toHaveCount(0);
  excuseFailedRequests(faults);
});

test("a score is hidden and shown, and its board exported and reset", async ({ page, player, ownServer, newLink, names }) => {
  await page.goto(newLink());
  await go(page, /^Scores/);
  await player.button("Hide: 小明, Score: 0").click();
  await expect(player.button("Show: 小明, Score: 0")).toBeVisible();
  expect(await names()).toEqual([RUDE]);
  await player.button("Hidden").press("Enter");
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await player.button("Show: 小明, Score: 0").press("Enter");
  await expect(page.getByText("There are no scores here.")).toBeVisible();

  await page.goto(`/#/admin/boards/${BOARD}`);
  await player.button(/^Export/).press("Enter");
  expect(await player.download(player.button("All time"))).toBe(String(ownServer.admin("export", BOARD)));
  await page.keyboard.press("Escape");
  await player.button(/^Reset/).press("Enter");
  await expect(player.button("Cancel")).toBeFocused();
  expect(await names()).toHaveLength(2);
  await player.button("Delete the scores").click();
  await expect(page.getByText("No board has entries.")).toBeVisible();
  expect(await names()).toEqual([]);
});

test("a backup restores, and a room is closed", async ({ page, player, ownServer, site, newLink, code }, info) => {
  await page.goto(newLink());
  const [file] = await Promise.all([page.waitForEvent("download"), player.button("Download a backup").click()]);
  await file.saveAs(info.outputPath("backup.db"));
  const restored = ["--db", info.outputPath("restored.db")];
  ownServer.admin("restore", info.outputPath("backup.db"), ...restored);
  expect(String(ownServer.admin("verify", ...restored))).toContain("all 2");
  await go(page, /^Rooms/);
  await player.button(`Close: Room ${code}`).click();
  await player.button("Close the room").click();
  await expect(page.getByText("There are no rooms.")).toBeVisible();
  expect((await fetch(`${site}/api/v1/rooms/${code}`)).status).toBe(404);
});

test("without a working link, the page says how to get one", async ({ page, player, ownServer, baseURL, newLink, faults }) => {
  const says = (words) => expect(page.getByRole("heading", { name: words })).toBeVisible();
  await page.goto("/#/admin");
  await says("This page needs the administrator’s link.");
  await expect(page.locator("code")).toHaveText(`gezi admin link --url ${baseURL}/`);
  await page.goto(newLink().slice(0, -1));
  await says("This link is damaged");
  await page.goto(`${newLink()}/room`);
  await expect(page).toHaveURL(/#\/room$/);
  await page.goto("/#/admin/players");
  await page.reload();
  await expect(page.getByRole("link", { name: "小明" })).toBeVisible();
  ownServer.admin("link", "--revoke");
  await player.button("Search").click();
  await says("This link no longer works.");

  await page.goto(newLink());
  await player.button("Forget the link").click();
  await player.button("Forget it").click();
  await says("This page needs the administrator’s link.");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/[0-9a-f]{64}/);
  excuseFailedRequests(faults);
});

for (const language of ["en", "zh"]) {
  for (const view of ["", "players", "scores", "boards", `boards/${BOARD}`, "rooms"]) {
    test(`#/admin/${view} is tidy and accessible in ${language}`, async ({ page, player, newLink, code }) => {
      const check = async (name, shown) => {
        await expect(shown).toBeVisible();
        if (language === "en") await checker(player)(name, shown);
        await expectTidy(player, name);
      };
      if (view === "") {
        await page.goto(`/?lang=${language}#/admin`);
        await check("without a link", page.locator("code"));
      }
      await page.goto(`/?lang=${language}${newLink().slice(1)}`);
      await expect(page.locator(".admin-places")).toBeVisible();
      if (view !== "") await page.locator(`a[href="#/admin/${view.split("/")[0]}"]`).click();
      if (view.includes("/")) await page.locator(`a[href="#/admin/${view}"]`).click();
      await check(view, page.locator(view === "" ? ".admin-places" : view.includes("/") ? ".admin-subject" : ".stack > ol"));
      if (view !== "rooms") return;
      await page.locator(`[data-key=close${code}]`).click();
      await check("a question", player.dialog);
    });
  }
}
