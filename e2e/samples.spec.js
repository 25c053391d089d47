// What earlier versions left in players' hands: see samples/README.md.
import { readFileSync, writeFileSync } from "node:fs";
import { badge, test as base } from "./support/leaderboard.js";
import { cards, collections, heading } from "./support/sokoban.js";
import { storedRows } from "./support/storage.js";
import { expect } from "./support/test.js";

const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url));

const test = base.extend({
  flags: ({ folder }, use) => {
    writeFileSync(`${folder}/gezi.db`, sample("database-1/gezi.db"));
    return use(["--db", `${folder}/gezi.db`]);
  },
});

test.use({ reducedMotion: "reduce" });

/** Lays storage out as version 1 had it, before the page has ever run. */
async function restoreStorage(page) {
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("/blank");
  await page.evaluate(async (items) => {
    Object.assign(localStorage, items);
    const request = indexedDB.open("gezi", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("rows");
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }, JSON.parse(sample("browser-1/local-storage.json")));
  await storedRows(page, JSON.parse(sample("browser-1/indexed-db.json")));
}

/** The storage and the export are of one player at one moment. */
async function expectAllOfThePlayer(player) {
  const { page } = player;
  await player.open("/#/2048");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(await player.record()).toMatchObject({ seed: "11717856538983474166", actions: "LDRULD", meta: { clock_ms: expect.any(Number) } });
  await player.button("Menu").click();
  await expect(player.dialog.getByText("Bring back the previous game")).toBeVisible();
  await page.keyboard.press("Escape");

  for (const [game, name, value] of [["2048", "Best", "176"], ["snake", "Games", "1"], ["sokoban", "Wins", "2"]]) {
    await page.goto(`/#/history/${game}`);
    await page.getByRole("combobox", { name: "Mode" }).selectOption("All modes");
    await expect(player.figure(name)).toHaveText(value);
  }
  await player.open("/#/replay/3ce843e0b86d11fc");
  expect(await player.result()).toMatchObject({ score: 176, moves: 31, max_tile: 32 });

  await player.open("/#/sokoban");
  await expect(heading(player)).toContainText("1 · East");
  expect(await player.actions()).toBe("rl");
  await player.tool("Redo").click();
  expect(await player.actions()).toBe("rlr");
  await player.openChooser();
  await expect(collections(player).locator(":checked")).toHaveText("两关");
  await expect(cards(player)).toHaveText(["1 · East", "2 · West"]);
  await expect(player.dialog).toContainText("1 of 2 solved");
  await page.keyboard.press("Escape");

  await player.open("/#/sokoban/editor");
  // The draft has its keeper, which an empty one would ask for.
  await expect(page.getByRole("main").getByRole("status")).toHaveText("Add a crate and a goal.");
}

test("browser storage of version 1 is whole, and its outbox is sent", async ({ page, player, api }) => {
  await restoreStorage(page);
  await expectAllOfThePlayer(player);
  await expect.poll(async () => (await api("boards/snake-classic-normal")).entries).toMatchObject([{ name: "Ada" }, { name: "小明", moves: 8 }]);
  await player.open("/#/2048");
  await expect(badge(player)).toHaveText("Ranked");
  expect(Object.keys(await storedRows(page)).filter((key) => key.startsWith("aside/"))).toEqual([]);
});

test("an export and a link of version 1 open whole", async ({ player }) => {
  await player.importFile(sample("export-1/export.json"));
  await expect(player.alert).toContainText("Games added: 6.");
  await player.button("Close", player.alert).click();
  await expectAllOfThePlayer(player);

  await player.open(`/${new URL(sample("link-1/2048.txt")).hash}`);
  expect(await player.record()).toMatchObject({ seed: "18446744073709551557", actions: "LDRDLDRDLDRDLDRLDRDLDRDZH13ULDR" });
  await expect(player.figure("Score")).toHaveText("148");
});
