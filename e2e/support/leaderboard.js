import { expect } from "@playwright/test";
import { test as base } from "./hosting.js";
import { startServer } from "./server.js";

/** Each test has empty boards, and a site that is no secure context, as on a school's network. */
export const test = base.extend({
  flags: [],
  ownServer: async ({ flags }, use) => {
    const server = await startServer(flags);
    await use(server);
    await server.stop();
  },
  site: ({ ownServer }, use) => use(ownServer.url),
  baseURL: ({ site }, use) => use(site.replace("127.0.0.1", "classroom.test")),
  /** Reads the API as an onlooker. */
  api: ({ site }, use) => use((path) => fetch(`${site}/api/v1/${path}`).then((answer) => answer.json())),
});

/** The board of what a new player gets on the tests' upright phone. */
export const SNAKE_BOARD = "boards/snake-tall-normal";

export const badge = (player) => player.page.locator(".badges > :visible");
export const standing = (player) => player.page.locator(".banner a.standing");
export const entries = (player) => player.page.locator(".entries > li");

/** The requests to the API from now on, as in `POST scores`. */
export function watchApi(page) {
  const requests = [];
  page.on("request", (request) => {
    const [, path] = new URL(request.url()).pathname.split("/api/v1/");
    if (path) requests.push(`${request.method()} ${path}`);
  });
  return requests;
}

/** Fills in the one field of the open dialog. */
export async function answer(player, text) {
  await player.dialog.getByRole("textbox").fill(text);
  await player.page.keyboard.press("Enter");
}

/** Gives the recovery code. */
export async function join(player, name) {
  await player.page.goto("/#/leaderboard");
  await player.button("Join").click();
  await answer(player, name);
  return keepCode(player);
}

/** The requests for tickets fail meanwhile. */
export async function joinWithoutTickets(player, name) {
  await player.page.route("**/api/v1/tickets", (route) => route.abort());
  await join(player, name);
  await player.page.unroute("**/api/v1/tickets");
}

export async function keepCode(player) {
  const code = await player.dialog.getByRole("textbox", { name: "Recovery code" }).inputValue();
  await player.button("I have kept it").click();
  return code;
}

export async function account(player, action) {
  await player.button("Account").click();
  await player.button(action).click();
  await expect(player.dialog).toHaveAccessibleName(action);
}

export async function openRanked(player, address) {
  await player.open(address);
  await expect(badge(player)).toHaveText("Ranked");
}

/** Steers the snake into the wall above it. */
export async function crash(player) {
  await player.keys("U");
  await expect(player.banner("Game over")).toBeVisible();
}

/** Slides until tiles have merged. */
export async function score(player) {
  while ((await player.result()).score === 0) await player.keys("LDRU");
}
