import { TWO_STEPS } from "./support/setups.js";
import { expect, test } from "./support/test.js";

const choose = (player, group, name) => player.button(name, player.dialog.getByRole("group", { name: group })).click();

test("the theme follows the system until the player chooses one", async ({ page, player }) => {
  const expectPaper = (colour) => expect(page.locator("meta[name=theme-color]")).toHaveAttribute("content", colour);
  await player.open("/#/2048");
  for (const [colorScheme, contrast, paper] of [
    ["dark", "no-preference", "#191a22"],
    ["dark", "more", "#000"],
    ["light", "more", "#fff"],
    ["light", "no-preference", "#f7f1e5"],
  ]) {
    await page.emulateMedia({ colorScheme, contrast });
    await expectPaper(paper);
  }
  await player.menu("Settings");
  await choose(player, "Theme", "High contrast");
  await expectPaper("#fff");
  await choose(player, "Theme", "Dark");
  await player.reload();
  await expectPaper("#191a22");
});

test("sound and vibration are off until each is switched on", async ({ page, player }) => {
  await page.addInitScript(() => {
    window.used = new Set();
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.used.add("sound");
      start.call(this, when);
    };
    navigator.vibrate = () => Boolean(window.used.add("vibration"));
  });
  async function solve() {
    await page.evaluate(() => window.used.clear());
    await player.keys("RR");
    await expect(player.figure("Moves")).toHaveText("2");
    await page.keyboard.press("r");
    await player.drawn();
    return page.evaluate(() => [...window.used]);
  }
  await player.open(TWO_STEPS);
  expect(await solve()).toEqual([]);
  for (const [sound, vibration, used] of [["On", "Off", "sound"], ["Off", "On", "vibration"]]) {
    await player.menu("Settings");
    await choose(player, "Sound", sound);
    await choose(player, "Vibration", vibration);
    await player.button("Close").click();
    // The sounds are fetched when they are first needed.
    await expect.poll(solve).toEqual([used]);
  }
});

test("? lists the keys, and no key plays behind the list", async ({ page, player }) => {
  await player.open(TWO_STEPS);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Undo");
  await expect(player.dialog).not.toContainText("Hammer");
  await player.keys("R");
  await page.keyboard.press("Escape");
  await expect(player.dialog).toBeHidden();
  expect(await player.actions()).toBe("");
});

test("a key right after Escape plays, although the browser has yet to report the dialog closed", async ({ page, player }) => {
  await player.open(TWO_STEPS);
  await player.button("Menu").click();
  await expect(player.dialog).toBeVisible();
  await page.evaluate(() => addEventListener("close", (event) => event.stopPropagation(), { capture: true }));
  await page.keyboard.press("Escape");
  await player.keys("R");
  expect(await player.actions()).toBe("r");
});

for (const card of [/^2048/, "Daily 2048"]) {
  test(`the back button closes a dialog, then leaves the game, with no dead press: ${card}`, async ({ page, player }) => {
    const back = () => page.evaluate(() => history.back());
    const openMenu = () => player.button("Menu").click().then(() => expect(player.dialog).toBeVisible());
    const closeMenu = () => player.button("Close").click();
    const detours = {
      async "a dialog that the back button closes"() {
        await player.menu("Settings");
        await expect(player.dialog).toHaveAccessibleName("Settings");
        await back();
        await expect(player.dialog).toBeHidden();
      },
      "dialogs that their buttons close": () => openMenu().then(closeMenu).then(openMenu).then(closeMenu),
      "a reload between dialogs": () => openMenu().then(() => player.reload()).then(openMenu).then(closeMenu),
      async "the history, and a dialog after it"() {
        await player.menu("History");
        await expect(page.getByRole("heading", { name: "History" })).toBeVisible();
        await back();
        await openMenu().then(closeMenu);
      },
    };
    await page.goto("/");
    for (const [name, detour] of Object.entries(detours)) {
      await player.follow(page.getByRole("link", { name: card }));
      await detour();
      await expect(player.button("Menu")).toBeVisible();
      await back();
      await expect(page.getByRole("navigation"), `home after ${name}`).toBeVisible();
    }
  });
}
