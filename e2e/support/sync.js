import { expect } from "@playwright/test";
import { answer, keepCode } from "./leaderboard.js";

export const SYNC_CHOICE = "Sync my progress between devices";

/** Gives the recovery code. The first sync may still be under way. */
export async function joinWithSync(player, name) {
  await player.page.goto("/#/leaderboard");
  await player.button("Join").click();
  await player.fill({ [SYNC_CHOICE]: true });
  await answer(player, name);
  return keepCode(player);
}

/** With a recovery code. It ends on the leaderboards, and the first sync may still be under way. */
export async function signIn(player, code) {
  await player.page.goto("/#/leaderboard");
  await player.button("Sign in").click();
  await answer(player, code);
  await expect(player.page.getByText("Playing as")).toBeVisible();
}

/** By way of the settings. */
export async function openAccount(player) {
  await player.openSettings();
  await player.button("My progress on other devices").click();
  await expect(player.dialog).toHaveAccessibleName("Account");
}

export const syncStatus = (player) => player.page.locator(".sync").getByRole("status");

/** Opens the account's dialog, which starts a round, and waits for the end of that. */
export async function syncNow(player) {
  await openAccount(player);
  await expect(syncStatus(player)).toHaveText("Synced.");
}

export async function closeDialog(player) {
  await player.button("Close", player.dialog.locator(".dialog-top")).click();
  await expect(player.dialog).toHaveCount(0);
}

/** The same as `syncNow`, but it ends on the home page. */
export async function sync(player) {
  await syncNow(player);
  await closeDialog(player);
}

/** What a browser says when the player comes back to its window. */
export const turnTo = (player) => player.page.evaluate(() => dispatchEvent(new Event("focus")));

export const qrCode = (player) => player.dialog.getByRole("img", { name: "QR code for" });

/** Gives the short code and the QR code's link, from the account's dialog. */
export async function offerPairing(player) {
  await player.button("Add a device").click();
  const link = (await qrCode(player).getAttribute("aria-label")).replace("QR code for ", "");
  return { link, code: await player.dialog.locator(".pairing-code").textContent() };
}
