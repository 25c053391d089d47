import { HALL, ROOMY_2048, TWO_STEPS } from "./support/setups.js";
import { storedRows, untilStored } from "./support/storage.js";
import { expect, test } from "./support/test.js";

async function play(player, address, moves) {
  await player.open(address);
  await player.keys(moves);
}

async function exported(player) {
  await player.openSettings();
  return player.download(player.button("Export everything"));
}

test("an export moves games, history and settings to another profile, and merges there", async ({ player, stranger }) => {
  await play(player, TWO_STEPS, "RR");
  await play(player, ROOMY_2048, "LURD");
  await player.menu("Settings");
  await player.button("Dark").click();
  const file = await exported(player);
  expect(JSON.parse(file)).toMatchObject({ format: "gezi-export", version: 1 });

  await play(stranger, HALL, "RU");
  await stranger.importFile(file);
  await expect(stranger.alert).toContainText("Games added: 2.");
  await expect(stranger.page.locator("html")).toHaveAttribute("data-theme", "dark");
  await play(stranger, ROOMY_2048, "L");
  await stranger.importFile(file);
  await expect(stranger.alert).toContainText("Games added: 0.");
  await stranger.open(HALL);
  expect(await stranger.actions()).toBe("ru");
  await stranger.page.goto("/#/history/sokoban");
  await expect(stranger.figure("Wins")).toHaveText("1");

  await player.importFile(await exported(stranger));
  await expect(player.alert).toContainText("Games added: 2.");
  await player.open(ROOMY_2048);
  expect(await player.actions()).toBe("LURDL");
});

test("a file with any fault imports nothing, and says why", async ({ player, stranger }) => {
  await play(player, TWO_STEPS, "RR");
  await play(player, ROOMY_2048, "LU");
  const text = await exported(player);
  const damaged = JSON.parse(text);
  damaged.games[1].record.actions = "L?";
  await stranger.openSettings();
  const before = await storedRows(stranger.page);
  for (const [file, reason] of [
    [JSON.stringify(damaged), "damaged at games[1]"],
    [text.slice(0, -20), "neither an export nor a game file"],
    [JSON.stringify({ ...JSON.parse(text), version: 2 }), "newer version"],
    ["", "neither an export nor a game file"],
  ]) {
    await stranger.importFile(file);
    await expect(stranger.alert).toContainText("Nothing was imported.");
    await expect(stranger.alert).toContainText(reason);
    expect(await storedRows(stranger.page)).toEqual(before);
    await stranger.page.keyboard.press("Escape");
  }
});

test("what was set aside is told of once, and is part of an export", async ({ page, player }) => {
  await play(player, ROOMY_2048, "LU");
  await untilStored(page, "LU");
  const [key] = Object.entries(await storedRows(page)).find(([, value]) => value === "LU");
  await storedRows(page, { [key]: "L?" });
  await player.reload();
  await player.button("Close", player.alert.filter({ hasText: "set aside" })).click();
  await player.keys("R");
  expect(Object.values(JSON.parse(await exported(player)).set_aside)).toContain("L?");
  await expect(player.alert).toBeHidden();
});
