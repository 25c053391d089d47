import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onFileServer, runExport, test } from "./support/hosting.js";
import { startServer } from "./support/server.js";
import { NUMERIC, ONE_BROKEN, PAIR, cards, cellsOf, collections, disown, heading, openFile, openImport, paste, tap } from "./support/sokoban.js";
import { untilStored } from "./support/storage.js";
import { excuseFailedRequests, expect } from "./support/test.js";

const PAIR_CARDS = ["1 · East", "2 · West"];

test.use({ reducedMotion: "reduce" });

test("a collection is kept with its progress, renamed, exported, carried along and removed", async ({ page, player, stranger }) => {
  await player.open("/#/sokoban");
  const worker = page.waitForEvent("worker");
  await openFile(player, "pair.dat", Buffer.from(`\ufeff${PAIR}`, "utf16le"));
  await worker;
  await disown(player);
  await expect(cards(player)).toHaveText(PAIR_CARDS);
  await player.follow(cards(player).last());
  await paste(player, "lL");
  await untilStored(page, "lL");
  await player.reload();
  await expect(heading(player)).toContainText("2 · West");
  await player.openChooser();
  await expect(player.dialog).toContainText("1 of 2 solved");
  await player.follow(player.button("Next unsolved"));
  await expect(heading(player)).toContainText("1 · East");
  await player.menu("Solutions and notes");
  await expect(player.dialog.getByRole("button", { name: "Moves: 2 · Pushes: 1" })).toBeVisible();
  await page.keyboard.press("Escape");

  await player.openChooser();
  await player.button("About this collection").click();
  await expect(player.dialog).toContainText("By Gezi");
  await player.fill({ Name: "两关" });
  await player.button("Rename").click();
  await expect(collections(player).locator(":checked")).toHaveText("两关");
  await player.button("About this collection").click();
  expect(await player.download(player.button("SOK"))).toMatch(/两关[^]*East[^]*\brR\b[^]*West[^]*\blL\b/);
  expect(await player.download(player.button("SLC"))).toContain("<L>#.$ @#</L>");

  await player.openSettings();
  await stranger.importFile(await player.download(player.button("Export everything")));
  await expect(stranger.alert).toContainText("Imported.");
  await stranger.open("/#/sokoban");
  await stranger.openChooser();
  await collections(stranger).selectOption({ label: "两关" });
  await expect(stranger.dialog).toContainText("1 of 2 solved");
  await stranger.button("About this collection").click();
  await stranger.button("Remove this collection").click();
  await stranger.button("Remove").click();
  await expect(collections(stranger).locator("option")).toHaveText(["Gezi’s levels", "Levels under way"]);
});

test("levels are dropped and pasted, markup stays text, and a broken level is reported", async ({ page, player }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await player.open("/#/sokoban");
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "dropped.sok"));
    return dropped;
  }, PAIR.replace(/Pair|Gezi|East/g, (word) => `${word} ${markup}`));
  await player.board.dispatchEvent("drop", { dataTransfer });
  await disown(player);
  await expect(collections(player).locator(":checked")).toHaveText(`Pair ${markup}`);
  await player.follow(cards(player).getByText(markup));
  await expect(heading(player)).toContainText(`East ${markup}`);

  await paste(player, ONE_BROKEN);
  await expect(player.dialog.getByRole("listitem")).toHaveText(/^Level 2, line 5: Crates: 2\. Goals: 1\./);
  await player.button("Show the levels").click();
  await expect(cards(player)).toHaveCount(2);
  await page.keyboard.press("Escape");

  await openImport(player);
  await player.fill({ "Or paste levels here": "Nothing to see." });
  await player.button("Add the pasted levels").click();
  await expect(player.alert).toContainText("No level was found.");
  await player.fill({ "Or paste levels here": "```\n#######\n#@\u00a0\u00a0$.#\n#######\n```" });
  await player.button("Add the pasted levels").click();
  await player.follow(cards(player));
  expect((await player.record()).setup.board).toBe("#######\n#@  $.#\n#######");
});

test("each kind of fault in a file is told in Chinese", async ({ page, player }) => {
  const slc = (levels) => `<?xml version="1.0"?>\n<SokobanLevels><LevelCollection>\n${levels}`;
  const problems = player.dialog.getByRole("listitem");
  await player.open("/?lang=zh#/sokoban");
  await paste(player, "#####\n#@$x.#\n#####");
  await expect(problems).toHaveText([/第 2 行第 4 列的字符无法识别/]);
  await paste(player, slc("<Level/>\n<Level><L>#####</L>"));
  await expect(problems).toHaveText([/第 3 行：还没有放搬运工/, /第 4 行：XML 已损坏或不完整/]);
  await page.keyboard.press("Escape");
  await paste(player, slc("<a>".repeat(40)));
  await expect(player.alert).toHaveText("没有导入任何内容。在第 3 行，XML 的嵌套超过了 32 层的上限。");
  await paste(player, NUMERIC.replace("9", "o"));
  await expect(player.alert).toContainText("第 1 行的第 8 格是“o”");
  await paste(player, `#${"\n".repeat(2_000_001)}#`);
  await expect(player.alert).toContainText("200 万行");
});

test("labelled moves are played, and a doubtful line or a wrong legend is explained in Chinese", async ({ page, player }) => {
  const board = "######\n#@ $.#\n######";
  await player.open("/?lang=zh#/sokoban");
  await paste(player, "11111\n14231\n11111");
  await expect(player.dialog).toContainText("请核对宽度和每个数字的含义");
  await page.keyboard.press("Escape");
  await paste(player, `${board}\n\nAuthor: Ada\n\n#####\n#@$.#\n#####`);
  await expect(player.dialog.getByRole("listitem")).toHaveText([/第 5 行可能属于上一关/]);
  await player.button("查看关卡").click();
  await player.follow(cards(player).first());
  await paste(player, "Solution: rR");
  await untilStored(page, "rR");
});

test("a long collection jumps to a level, and keeps it in view when the window changes shape", async ({ page, player }) => {
  const room = (n) => [`Room ${n + 1}`, "#".repeat(n + 5), `${"#@$.".padEnd(n + 4)}#`, "#".repeat(n + 5)].join("\n");
  const card = player.button("120 · Room 120");
  const columns = () => cards(player).evaluateAll((names) => new Set(names.map((name) => name.parentElement.getBoundingClientRect().x)).size);
  await player.open("/#/sokoban");
  await paste(player, Array.from({ length: 210 }, (_, n) => room(n)).join("\n\n"));
  await player.fill({ "Go to level": 120 });
  await card.focus();
  for (const [width, height, expected] of [[1280, 800, 6], [360, 640, 3], [844, 390, 4], [360, 640, 3]]) {
    await page.setViewportSize({ width, height });
    await expect.poll(columns).toBe(expected);
    await expect(card).toBeInViewport();
    await expect(card).toBeFocused();
  }
});

test("a numeric map asks for its legend, its width and its keeper", async ({ player }) => {
  const [verdict, preview] = [player.dialog.getByRole("status"), player.dialog.getByRole("img", { name: "Preview" })];
  await player.open("/#/sokoban");
  await paste(player, NUMERIC);
  await expect(verdict).toHaveText("Say what 9 stands for.");
  await player.dialog.getByLabel("9 is").selectOption({ label: "crate" });
  await expect(verdict).toContainText("15 cells don’t make whole rows");
  await player.fill({ Width: 3 });
  await expect(preview).toBeVisible();
  await player.fill({ Width: 4 });
  await expect(preview, "no picture of an earlier width stays").toBeHidden();
  await player.fill({ Width: 5 });
  await expect(verdict).toContainText("Pick the floor");
  await expect(player.button("Add this level")).toBeDisabled();
  await tap(player, (await cellsOf(preview, 5))(1, 1));
  await player.button("Add this level").tap();
  await player.follow(cards(player));
  expect((await player.record()).setup.board).toBe("#####\n#@$.#\n#####");
});

const names = (player) => collections(player).locator("option");

test("closing the numeric dialog keeps the maps that were added", async ({ page, player }) => {
  await player.open("/#/sokoban");
  await paste(player, "a = [[3,3,3,3,3], [3,2,4,1,3], [3,3,3,3,3]];\nb = [[3,3,3,3,3], [3,1,4,2,3], [3,3,3,3,3]];");
  await player.fill({ "Keeper’s cell, from 0": 6 });
  await player.button("Add this level").click();
  await expect(player.dialog).toContainText("Map 2 of 2");
  await page.keyboard.press("Escape");
  await player.reload();
  await player.openChooser();
  await collections(player).selectOption({ label: "Pasted levels" });
  await expect(cards(player)).toHaveText(["Level 1"]);
});

test("pastes get names of their own, and the same levels again keep their solutions", async ({ page, player }) => {
  await player.open("/#/sokoban");
  for (const levels of ["#####\n#@$.#\n#####", "#####\n#.$@#\n#####", PAIR, PAIR.replace("Solution\nrR\n", "")]) {
    await paste(player, levels);
    if (levels === PAIR) await disown(player);
    await player.follow(cards(player).first());
  }
  await player.menu("Solutions and notes");
  await expect(player.dialog.getByRole("button", { name: "Solution from the file" })).toBeVisible();
  await page.keyboard.press("Escape");
  await player.openChooser();
  await expect(names(player)).toHaveText(["Gezi’s levels", "Pasted levels", "Pasted levels (2)", "Pair", "Levels under way"]);
});

test("a collection that does not fit is refused, and games go on saving", async ({ baseURL, page, player }) => {
  await player.devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(baseURL).origin, quotaSize: 1_500_000 });
  await player.open("/#/sokoban");
  // The browser compresses what it stores, so the notes are noise.
  await openFile(player, "large.sok", `${PAIR}\n${randomBytes(3 << 20).toString("hex").replace(/.{64}/g, "Note $&\n")}`);
  await expect(player.alert).toContainText("has no room for that", { timeout: 30_000 });
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowRight");
  await untilStored(page, "ur");
  await player.reload();
  expect((await player.record()).actions).toBe("ur");
  await player.openChooser();
  await expect(names(player)).toHaveText(["Gezi’s levels", "Levels under way"]);
});

test("a generated level that was left is found among the levels under way", async ({ page, player }) => {
  await player.open("/#/sokoban");
  await player.openChooser();
  await collections(player).selectOption({ label: "Levels under way" });
  await expect(player.dialog).toContainText("will be listed here");
  await player.button("New level").click();
  await player.follow(player.button("Very easy"));
  await paste(player, (await player.record()).meta.solution.slice(0, -1));
  await expect.poll(async () => (await player.record()).actions).not.toBe("");
  const left = await player.record();
  await player.openChooser();
  await player.follow(cards(player).first());
  await player.reload();
  await player.openChooser();
  await collections(player).selectOption({ label: "Levels under way" });
  await player.follow(player.dialog.getByRole("button", { name: "New level · Very easy" }));
  expect(await player.record()).toEqual(left);
  await expect(page.getByRole("main")).toContainText("Par");
});

function levelsFlag(folder) {
  mkdirSync(join(folder, "levels"));
  writeFileSync(join(folder, "levels", "pair.sok"), PAIR);
  return ["--levels", join(folder, "levels")];
}

/** Plays on through the host's collection, then brings in a file. */
async function useLevels(player, site) {
  await player.open(`${site}#/sokoban`);
  await player.openChooser();
  await collections(player).selectOption({ label: "Pair" });
  await expect(cards(player)).toHaveText(PAIR_CARDS);
  await player.follow(cards(player).first());
  await paste(player, "rR");
  await player.follow(player.button("Next level"));
  await expect(heading(player)).toContainText("2 · West");
  await openFile(player, "own.xsb", "#####\n#@$.#\n#####");
  await expect(collections(player).locator(":checked")).toHaveText("own");
}

const served = test.extend({
  baseURL: async ({ folder }, use) => {
    const server = await startServer(levelsFlag(folder));
    await use(server.url);
    await server.stop();
  },
});

served("a server offers its host's levels", ({ player }) => useLevels(player, "/"));

const exported = onFileServer((folder) => [join(folder, "site"), ...levelsFlag(folder)]);

exported("an export offers its host's levels and reads files, offline", async ({ faults, files, page, player }) => {
  await page.goto("/site/");
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  files.stop();
  await page.goto("about:blank");
  await useLevels(player, "/site/");
  excuseFailedRequests(faults);
});

test("the single file offers its host's levels and reads files, from a disk", async ({ folder, player }) => {
  const path = join(folder, "gezi.html");
  runExport("--single-file", path, ...levelsFlag(folder));
  await useLevels(player, pathToFileURL(path).href);
});
