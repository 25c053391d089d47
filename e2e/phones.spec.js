// What phones and their apps do to a page.
import { Player } from "./support/player.js";
import { excuseFailedRequests, expect, link, test } from "./support/test.js";

const isPainted = (player) =>
  player.board.locator("canvas").evaluate((canvas) => canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3] > 0);

for (const game of ["snake", "sokoban"]) {
  test(`${game} waits while its canvas is lost, and is painted again`, async ({ player }) => {
    await player.open(game === "snake" ? link("snake", { wrap: true }) : "/#/sokoban");
    await player.keys("U");
    const canvas = player.board.locator("canvas");
    await canvas.evaluate((canvas) => canvas.dispatchEvent(new Event("contextlost")));
    if (game === "snake") await expect(player.banner("Paused")).toBeVisible();
    await player.page.waitForTimeout(400);
    await canvas.evaluate((canvas) => canvas.getContext("2d").reset());
    expect(await isPainted(player)).toBe(false);
    await canvas.evaluate((canvas) => canvas.dispatchEvent(new Event("contextrestored")));
    expect(await isPainted(player)).toBe(true);
  });
}

test("in WeChat an export is a text to copy, which another browser imports", async ({ browser, baseURL, player }) => {
  const userAgent = "Mozilla/5.0 (Linux; Android 13; wv) AppleWebKit/537.36 Chrome/116.0 Mobile Safari/537.36 MicroMessenger/8.0";
  const context = await browser.newContext({ baseURL, userAgent });
  const pupil = await Player.at(await context.newPage());
  await pupil.open("/#/2048");
  await pupil.keys("LDRU");
  const played = await pupil.result();
  await pupil.openSettings();
  await pupil.button("Export everything").click();
  const text = await pupil.dialog.getByRole("textbox").inputValue();
  await context.close();

  await player.openSettings();
  await player.button("Import copied text").click();
  await player.dialog.getByRole("textbox").fill(text.slice(0, 80));
  await player.button("Import").click();
  await expect(player.alert).toContainText("breaks off or is garbled at line 1");
  await player.dialog.getByRole("textbox").fill(`${text}\n`);
  await player.button("Import").click();
  await expect(player.alert).toContainText("Games added: 1");
  await player.open("/#/2048");
  expect(await player.result()).toEqual(played);
});

test("a player who only swipes hears sound where it starts only at the end of a touch", async ({ page, player }) => {
  await page.addInitScript(() => {
    localStorage.setItem("gezi.settings", '{"sound":"on"}');
    window.notes = 0;
    window.AudioContext = class extends AudioContext {
      #state = "suspended";
      get state() {
        return this.#state;
      }
      async resume() {
        if (["touchend", "click", "keydown"].includes(window.event?.type)) this.#state = "running";
      }
      createOscillator() {
        window.notes += this.#state === "running";
        return super.createOscillator();
      }
    };
  });
  await player.open(link("2048", { rows: 8, cols: 8 }));
  await expect(async () => {
    await player.swipes("LDRU");
    expect(await page.evaluate(() => window.notes)).toBeGreaterThan(0);
  }).toPass({ timeout: 10_000 });
});

test("a browser whose policy refuses WebAssembly is told that it is too old, and a lost download is not", async ({ page, faults }) => {
  await page.route(/page\.\w+\.wasm/, (route) => route.fulfill({ contentType: "text/html", body: "<h1>Log in</h1>" }));
  await page.goto("/");
  await expect(page.getByRole("alert")).toContainText("Check your connection");
  await page.unrouteAll();
  // Safari 15 passes over the keyword that it does not know.
  await page.route(/\/$/, async (route) => {
    const response = await route.fetch();
    const policy = response.headers()["content-security-policy"].replace(" 'wasm-unsafe-eval'", "");
    await route.fulfill({ response, headers: { "content-type": "text/html", "content-security-policy": policy } });
  });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("too old");
  excuseFailedRequests(faults);
});

test("a Chinese player reads why a link or an import is refused in Chinese", async ({ page, player }) => {
  const board = "#####\n#@$.#\n#####";
  for (const [address, reason] of [
    [link("sokoban", { board }, { actions: "l" }), "第 1 步不合规则：前面是墙。"],
    [link("sokoban", { board: board.replace("@", " ") }), /^[^a-z]+$/],
    [link("2048", { rows: 99 }), "setup.rows：请输入 2 到 12 之间的整数。"],
    [link("2048", { scoring: 5 }), "setup.scoring：取值无效。"],
  ]) {
    await page.goto(`/?lang=zh${address.slice(1)}`);
    await expect(player.alert.locator(".note")).toHaveText(reason);
  }
  await page.goto("/?lang=zh#/");
  await player.button("设置").click();
  await player.button("导入复制的文字").click();
  await player.dialog.getByRole("textbox").fill('{"format":\n}');
  await player.button("导入").click();
  await expect(player.alert).toHaveText("这不是导出的数据，也不是对局文件。 内容在第 2 行第 1 列中断或有误。");
});
