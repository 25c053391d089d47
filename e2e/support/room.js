// Rooms: the host's way through the page, and players who need no browser.
import { expect } from "@playwright/test";

const button = (within, name) => within.getByRole("button", { name, exact: true });

/** The row of the host's buttons, in English. */
export const hostControls = (page) => page.getByRole("group", { name: "The host’s controls" });

/** Goes from the home page at `home` to the lobby of a new room, and gives its code. */
export async function openRoom(page, home = "/") {
  await page.goto(home);
  await page.getByRole("link", { name: "Play together" }).click();
  await button(page, "Open a room").click();
  await expect(button(hostControls(page), "Choose a game")).toBeVisible();
  return page.url().match(/#\/room\/(\d{6})\/screen$/)[1];
}

/**
 * Starts a round from the lobby or the podium. The countdown is still running on return.
 * @param {import("@playwright/test").Page} page
 * @param {{game: string, mode?: string, collection?: string, levels?: string, length?: string}} choice As the form names them.
 */
export async function startRound(page, { game, mode, collection, levels, length }) {
  await button(hostControls(page), /^(Choose a game|Next round)$/).click();
  const form = page.getByRole("dialog", { name: "Choose a game" });
  await button(form, game).click();
  if (mode) await form.getByLabel("Mode").selectOption({ label: mode });
  if (game === "Sokoban") {
    await expect(button(form, "Level 1")).toBeVisible();
    if (collection) await form.getByLabel("Collection").selectOption({ label: collection });
    await expect(button(form, "Level 1")).toBeVisible();
    if (levels) await form.getByRole("textbox").fill(levels);
  }
  if (length) await form.getByLabel("Length").selectOption({ label: length });
  await button(form, "Start").click();
  await expect(form).toBeHidden();
}

/** Ends the round early. The podium follows two seconds later. */
export async function endRound(page) {
  await button(hostControls(page), "End round").click();
  await button(page.getByRole("dialog"), "End it now").click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** Waits until a projector shows the `lobby`, the `countdown`, the `race` or the `results`. */
export const expectScene = (page, scene) => expect(page.locator("main.projector")).toHaveAttribute("data-scene", scene);

/** A projector's list from the top, each row as its name and, outside the lobby, its score or total points. */
export const places = (page) =>
  page.locator(".places li").evaluateAll((rows) =>
    rows
      .sort((a, b) => a.dataset.place - b.dataset.place)
      .map((row) => [...row.querySelectorAll("bdi, .points")].filter((it) => it.checkVisibility()).map((it) => it.textContent).join(" ")),
  );

/** A player who speaks to the API. `site` is the server's address. */
export class Bot {
  static async join(site, code, name) {
    const bot = new Bot();
    bot.room = `${site}/api/v1/rooms/${code}`;
    bot.token = (await bot.#post("players", { name })).token;
    return bot;
  }

  async #post(path, body) {
    const headers = { "content-type": "application/json", ...(this.token && { authorization: `Bearer ${this.token}` }) };
    const response = await fetch(`${this.room}/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${(await response.json()).code}`);
    return response.json();
  }

  /** Fetches `{try}` or `{level}`, with its record so far. */
  game(which = { try: 0 }) {
    return this.#post("games", which);
  }

  /** Adds actions to a game, and gives its score. */
  async play(actions, which = { try: 0 }) {
    const { game, length, seq } = await this.game(which);
    return (await this.#post("moves", { game, from: length, actions, ...("level" in which && { seq: seq + 1 }) })).score;
  }
}
