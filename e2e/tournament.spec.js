// Whole rounds, as a class plays them: over plain HTTP, with a host, a projector and three phones.
import { checker } from "./support/axe.js";
import { expectTidy } from "./support/geometry.js";
import { NGINX, startNginx } from "./support/hosting.js";
import { crash, score, test as base } from "./support/leaderboard.js";
import { Player } from "./support/player.js";
import { endRound, expectScene, hostControls, openRoom, places, startRound } from "./support/room.js";
import { CAMPAIGN } from "./support/sokoban.js";
import { expect } from "./support/test.js";

const test = base.extend({
  /** Opens a profile of its own. */
  device: async ({ browser, baseURL, faults }, use) => {
    const contexts = [];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL, reducedMotion: "reduce", ...options });
      context.on("weberror", (event) => faults.push(`uncaught: ${event.error().stack}`));
      contexts.push(context);
      return Player.at(await context.newPage());
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

const card = (phone) => phone.page.locator(".seat");
const variant = (phone) => phone.page.locator(".variant");

async function join(phone, address, name) {
  await phone.page.goto(address);
  await phone.page.getByRole("textbox").fill(name);
  await phone.page.keyboard.press("Enter");
  return phone;
}

/** A room that is hosted through the API, for the tests that are about one phone. */
async function roomAt(site) {
  const { code, host_token } = await fetch(`${site}/api/v1/rooms`, { method: "POST", headers: { "content-type": "application/json" }, body: "{}" }).then((answer) => answer.json());
  async function host(method, path, body) {
    const headers = { "content-type": "application/json", authorization: `Bearer ${host_token}` };
    const answer = await fetch(`${site}/api/v1/rooms/${code}${path}`, { method, headers, body: JSON.stringify(body) });
    expect(answer.status).toBeLessThan(300);
  }
  return { code, host, address: `/#/room/${code}` };
}

/** Heads for the fruit, a tick at a time, and then runs into a wall. */
async function eatAndCrash(phone) {
  await phone.page.evaluate(
    () =>
      new Promise((resolve) => {
        const press = (way) => dispatchEvent(new KeyboardEvent("keydown", { key: `Arrow${way}`, code: `Arrow${way}` }));
        const { cols = 17 } = window.gezi.record().setup ?? {};
        let seen = -1;
        (function steer() {
          const { body, fruits, score, status, moves } = window.gezi.verify(window.gezi.record());
          if (score > 0 || status !== "playing") return resolve();
          const [[row, col], [neckRow, neckCol], fruit] = [body[0], body[1], fruits[0]].map((cell) => [Math.floor(cell / cols), cell % cols]);
          const [down, right] = [fruit[0] - row, fruit[1] - col];
          const ways = [["Up", -1, 0], ["Down", 1, 0], ["Left", 0, -1], ["Right", 0, 1]].filter(([, y, x]) => row + y !== neckRow || col + x !== neckCol);
          if (moves !== seen) press(ways.sort((a, b) => (b[1] - a[1]) * down + (b[2] - a[2]) * right)[0][0]);
          seen = moves;
          requestAnimationFrame(steer);
        })();
      }),
  );
  await expect(phone.banner("Game over")).toBeVisible();
}

const GAMES = {
  2048: {
    choice: { game: "2048" },
    begin: score,
    goOn: (phone) => phone.keys("LDRULDRU"),
    result: async (phone) => (await phone.result()).score,
  },
  Snake: {
    choice: { game: "Snake" },
    begin: eatAndCrash,
    async goOn(phone) {
      await phone.follow(phone.button("New try", phone.banner("Game over")));
      await crash(phone);
    },
    result: async (phone) => Number(await phone.figure("Best").textContent()),
  },
  Sokoban: {
    choice: { game: "Sokoban", levels: "1-3" },
    begin: (phone) => phone.keys(CAMPAIGN[0].solution),
    async goOn(phone) {
      await phone.follow(phone.button("Next level", phone.banner("Solved!")));
      await phone.keys(CAMPAIGN[1].solution[0]);
      await phone.tool("Undo").first().click();
      await phone.keys(CAMPAIGN[1].solution);
      await expect(phone.figure("Solved")).toHaveText("2/3");
    },
    result: (phone) => phone.figure("Solved").textContent(),
  },
};

for (const [name, game] of Object.entries(GAMES)) {
  test(`a tournament of ${name}, in which one phone reloads and one goes offline`, async ({ device, site, baseURL, folder }) => {
    test.slow();
    const proxy = name === "Sokoban" && NGINX ? await startNginx(folder, site) : undefined;
    const home = proxy ? `${proxy.url.replace("127.0.0.1", "classroom.test")}/games/` : `${baseURL}/`;
    try {
      const [host, projector] = await Promise.all([1, 2].map(() => device({ viewport: { width: 1024, height: 768 } })));
      const code = await openRoom(host.page, home);
      await projector.page.goto(`${home}#/room/${code}/screen`);
      const phones = {};
      for (const pupil of ["Ann", "小明", "<b>Cy"]) {
        phones[pupil] = await join(await device(), `${home}#/room/${code}`, pupil);
        await expect(card(phones[pupil])).toContainText(`You are in!${pupil}`);
      }
      await expect.poll(() => places(projector.page)).toEqual(Object.keys(phones));
      await expect(hostControls(projector.page)).toHaveCount(0);
      const [steady, reloading, offline] = Object.values(phones);

      await startRound(host.page, { ...game.choice, length: "5 minutes" });
      for (const phone of Object.values(phones)) await expect(phone.board).toBeVisible();
      expect(await offline.record()).toMatchObject({ seed: (await steady.record()).seed, setup: (await reloading.record()).setup });
      await expect(steady.page.getByRole("button", { name: /Hint|Autopilot/ })).toHaveCount(0);
      await game.begin(steady);

      await game.begin(reloading);
      await reloading.drawn();
      const played = await reloading.actions();
      await reloading.reload();
      expect(await reloading.actions()).toBe(played);
      await game.goOn(reloading);

      await offline.page.context().setOffline(true);
      await game.begin(offline);
      await expect(offline.page.locator("#hint")).toContainText("No connection");
      await game.goOn(offline);
      await offline.page.context().setOffline(false);

      const expected = [];
      for (const [pupil, phone] of Object.entries(phones)) expected.push(`${pupil} ${await game.result(phone)}`);
      await expect.poll(async () => (await places(projector.page)).toSorted()).toEqual(expected.toSorted());
      await endRound(host.page);
      await expectScene(projector.page, "results");
      for (const [index, phone] of Object.values(phones).entries()) {
        await expect(card(phone)).toContainText(`: ${expected[index].split(/[ /]/)[1]}Stay here`);
        await expect(card(phone)).not.toContainText("after the bell");
      }
      await offline.menu("History");
      await expect(offline.page.locator(".games > li").first()).toBeVisible();
    } finally {
      await proxy?.stop();
    }
  });
}

test("the bell ends a game by the server's clock, and moves that come after it are owned up to", async ({ device, site, api }) => {
  const room = await roomAt(site);
  const phone = await device();
  await phone.page.clock.install({ time: new Date("2001-01-01") });
  await join(phone, room.address, "Ann");
  await expect(card(phone)).toContainText("You are in!");
  await phone.button("Menu").click();
  await expect(phone.dialog).toBeVisible();
  await room.host("POST", "/rounds", { game: "2048", setup: { rows: 8, cols: 8 }, seconds: 12 });
  await expect(phone.figure("Time left")).toHaveText(/^0:[01]\d$/);
  await expect(phone.dialog).toBeHidden();
  await phone.page.context().setOffline(true);
  await phone.keys("LDRU");
  const { moves } = await phone.result();
  await expect(card(phone)).toContainText("Time is up!");
  await expect.poll(async () => (await api(`rooms/${room.code}`)).settled).toBe(true);
  await phone.page.context().setOffline(false);
  await expect(card(phone)).toContainText(`after the bell: ${moves}.`);
});

test("a late arrival plays at once, without help, and can take a new try back", async ({ device, site, api }) => {
  const room = await roomAt(site);
  await room.host("POST", "/rounds", { game: "2048", seconds: 600 });
  await expect.poll(async () => (await api(`rooms/${room.code}`)).state).toBe("playing");
  const phone = await join(await device(), room.address, "Ann");
  await expect(variant(phone)).toHaveText("Round 1 · Try 1");
  await score(phone);
  const first = await phone.actions();
  for (const key of ["t", "o"]) await phone.page.keyboard.press(key);
  await phone.follow(phone.tool("New try"));
  await expect(variant(phone)).toHaveText("Round 1 · Try 2");
  await phone.follow(phone.page.locator(".hint button"));
  expect(await phone.actions()).toBe(first);
  expect((await phone.record()).meta.assisted).toBeUndefined();

  await phone.page.getByRole("link", { name: "Home" }).click();
  await phone.follow(phone.page.getByRole("link", { name: "Back to your room" }));
  const { standings } = await api(`rooms/${room.code}`);
  await room.host("DELETE", `/players/${standings[0].id}`);
  await expect(card(phone)).toContainText("the host has removed you");
});

test("a wrong code, a taken name and a locked room are told apart", async ({ device, site }) => {
  const room = await roomAt(site);
  await expect(card(await join(await device(), room.address, "Ann"))).toContainText("You are in!");
  const phone = await join(await device(), room.address, "ann");
  await expect(phone.alert).toContainText("has that name");
  await room.host("PATCH", "", { locked: true });
  await expect((await join(phone, room.address, "Bo")).alert).toContainText("has locked");
  const other = room.code === "111111" ? "222222" : "111111";
  await phone.page.goto(`/#/room/${other}`);
  await expect(phone.page.getByRole("heading")).toContainText(other);
  await expect((await join(phone, `/#/room/${other}`, "Bo")).alert).toContainText("no room with this code");
});

for (const language of ["en", "zh"]) {
  test(`a player's screens are tidy and accessible in ${language}`, async ({ page, player, site }) => {
    const room = await roomAt(site);
    await page.emulateMedia({ reducedMotion: "reduce" });
    async function check(name, shown) {
      await checker(player)(name, shown);
      await expectTidy(player, name);
    }
    await page.goto(`/?lang=${language}#/room/${room.code}`);
    await check("the name", page.getByRole("textbox"));
    await page.getByRole("textbox").fill("W".repeat(32));
    await page.keyboard.press("Enter");
    await check("the lobby", page.locator("[data-mood=lobby]"));
    await room.host("POST", "/rounds", { game: "sokoban", levels: ["#####\n#@$.#\n#####", "######\n#@$ .#\n######"], seconds: 3600 });
    await expect(page.locator("[data-mood=countdown] .large")).toBeVisible();
    await check("a level", player.board);
    await player.keys("R");
    await check("a solved level", page.locator(".banner"));
    await room.host("POST", "/end");
    await check("the result", page.locator(".leaders"));
  });
}
