import { spelled } from "./support/player.js";
import { CAMPAIGN, crowdedLevel, gezi, heading, level, pack, pickLevel, pushesIn } from "./support/sokoban.js";
import { expect, test } from "./support/test.js";

/** Only one crate can end on the top row. `LOSE` puts both there, which the quick warning does not see. */
const TWO_GOALS = level("########", "#    . #", "# $ $  #", "# @  . #", "#      #", "########");
const LOSE = "UdrrUluR";
const IMPOSSIBLE = level("########", "# $ $. #", "#      #", "# @  . #", "#      #", "########");

const line = (player) => player.page.locator("#hint");
const solved = (player) => player.banner("Solved!");

/** Counts the workers that the page has started, and those that still run. */
function watchWorkers(page) {
  const workers = { started: 0, running: () => page.workers().length };
  page.on("worker", () => (workers.started += 1));
  return workers;
}

/** Gives each search no time, so that it runs into its limit. */
function leaveNoTime(page) {
  return page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function ([address, task, given, bytes]) {
      post.call(this, [address, task, JSON.stringify({ ...JSON.parse(given), seconds: 0 }), bytes]);
    };
  });
}

async function followHints(player) {
  while ((await player.result()).status !== "won") {
    const pushes = async () => pushesIn(await player.actions());
    const before = await pushes();
    await player.page.keyboard.press("h");
    await player.button("Push it").click();
    await expect.poll(pushes).toBeGreaterThan(before);
    await player.drawn();
  }
  await expect(solved(player)).toContainText("assisted");
}

test("hints on our own level need no worker, and make the game an assisted one", async ({ page, player }) => {
  const workers = watchWorkers(page);
  await player.open("/#/sokoban");
  const picture = () => player.board.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  await player.drawn();
  const plain = await picture();
  await player.button("Hint").tap();
  await expect(line(player)).toHaveText("Push the marked crate right (row 3, column 4).");
  await expect(player.announcer).toContainText("Push the marked crate right");
  expect(await picture()).not.toBe(plain);
  await player.keys("U");
  await player.button("Push it").tap();
  expect(await player.actions()).toMatch(/^u(dr|rd)R$/);
  await player.reload();
  await player.keys("R");
  await expect(solved(player).getByRole("img")).toHaveAccessibleName("1 of 3 stars");
  await expect(player.figure("Best moves")).toHaveText("–");

  await player.openChooser();
  await pickLevel(player, CAMPAIGN.length - 1);
  await page.keyboard.press("h");
  await expect(line(player)).toContainText("Push the marked crate");
  expect(workers.started).toBe(0);
});

test("one search gives every hint of a level, and the button keeps the focus", async ({ page, player }) => {
  const workers = watchWorkers(page);
  await player.open(TWO_GOALS);
  await player.button("Hint").press("Enter");
  await expect(player.button("Push it")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(player.button("Hint")).toBeFocused();
  await followHints(player);
  expect(workers.started).toBe(1);
});

test("a lost game is told from a solvable one, and rewinds to the last solvable position", async ({ player }) => {
  await player.open(TWO_GOALS);
  await player.keys(LOSE);
  await player.menu("Can this still be solved?");
  await expect(line(player)).toHaveText("This can no longer be solved.");
  await player.button("Rewind").click();
  await expect(line(player)).toHaveText("Pushes undone: 2. From here it can be solved.");
  expect(await player.actions()).toBe("Udrr");
  await player.menu("Can this still be solved?");
  await expect(line(player)).toHaveText("Yes, this can still be solved.");
  await player.keys("ruulDldRullluRRR");
  await expect(solved(player)).toBeVisible();
  await expect(solved(player)).not.toContainText("assisted");
});

test("there is no way back in a level that has no solution", async ({ player }) => {
  await player.open(IMPOSSIBLE);
  await player.keys("uruR");
  await player.button("Hint").click();
  await player.button("Rewind").click();
  await expect(line(player)).toHaveText("This level has no solution.");
  expect(await player.actions()).toBe("uruR");
});

test("the solution plays on from here, stops when asked, and starts a lost game again", async ({ player }) => {
  await player.freezeTime();
  const playToTheEnd = async () => {
    await expect(player.button("Stop")).toBeVisible();
    await player.page.clock.runFor(10_000);
    await expect(solved(player)).toContainText("assisted");
  };
  await player.open(TWO_GOALS);
  await player.keys("U");
  await player.menu("Show me the solution");
  await player.button("Stop").click();
  const stopped = await player.actions();
  await player.page.clock.runFor(1000);
  expect(await player.actions()).toBe(stopped);
  await player.menu("Show me the solution");
  await playToTheEnd();
  expect((await player.actions()).slice(0, stopped.length)).toBe(stopped);

  await player.tool("Restart").click();
  await player.keys(LOSE);
  await player.menu("Show me the solution");
  await expect(line(player)).toHaveText("Playing the solution from the start…");
  await playToTheEnd();
});

test("a long search shows progress, ends with Cancel or a move, and says when it gave up", async ({ page, player }) => {
  const workers = watchWorkers(page);
  await player.open(crowdedLevel());
  for (const end of [() => player.button("Cancel").click(), () => player.keys("U")]) {
    await player.button("Hint").click();
    await expect(line(player)).toContainText(/\d+ s of 60 s · \d+ positions/, { timeout: 60_000 });
    await end();
    await expect(line(player)).toHaveText(/^Push every crate onto a goal. You can’t pull.$/);
    await expect.poll(workers.running).toBe(0);
  }
  expect(await player.actions()).toBe("u");
  await leaveNoTime(page);
  await player.menu("Can this still be solved?");
  await expect(line(player)).toHaveText("The solver gave up. There may still be a solution.", { timeout: 60_000 });
});

test("the editor's check tells solvable, unsolvable and undecided apart", async ({ page, player }) => {
  const check = async (address) => {
    await player.open(address);
    await player.menu("Edit a copy of this level");
    await player.button("Check").click();
  };
  await check(TWO_GOALS);
  await expect(line(player)).toHaveText(/^It can be solved. Pushes in the solution found: \d+.$/);
  await check(IMPOSSIBLE);
  await expect(line(player)).toHaveText("Proven: this level has no solution.");
  await check(crowdedLevel());
  await expect(player.button("Cancel")).toBeVisible();
  await player.button("Mirror").click();
  await expect(line(player)).toContainText("The level is valid.");
  await expect.poll(() => page.workers().length).toBe(0);
  await leaveNoTime(page);
  await player.button("Check").click();
  await expect(line(player)).toContainText("The solver gave up.", { timeout: 60_000 });
});

test("a new level is the program's for its seed, outlives a reload, and leads to another", async ({ page, player }) => {
  await player.open("/#/sokoban");
  for (const [difficulty, name] of [[3, "Medium"], [1, "Very easy"]]) {
    await player.openChooser();
    await player.button("New level").click();
    await player.follow(player.button(name));
    const { setup, meta } = await player.record();
    const expected = gezi(["generate", "--difficulty", difficulty, "--seed", meta.seed]);
    expect(setup.board).toBe(expected.record.setup.board);
    await player.reload();
    await expect(heading(player)).toContainText(`New level · ${name}`);
    await expect(player.figure("Par")).toHaveText(String(expected.pushes));
    await player.keys(spelled(expected.record.actions));
    await expect(solved(player).getByRole("img")).toHaveAccessibleName("3 of 3 stars");
  }
  const { seed } = (await player.record()).meta;
  await player.follow(player.button("Next level"));
  const { meta } = await player.record();
  expect([meta.difficulty, meta.seed === seed]).toEqual([1, false]);
  await player.reload();
  const workers = watchWorkers(page);
  await followHints(player);
  expect(workers.started).toBe(0);
});

test("Cancel, and closing the dialog, end the making of a level", async ({ page, player }) => {
  await player.open("/#/sokoban");
  await page.evaluate(() => void (Worker.prototype.postMessage = () => {}));
  await player.openChooser();
  await player.button("New level").click();
  for (const name of ["Cancel", "Close"]) {
    await player.button("Very hard").click();
    await expect(player.dialog.getByRole("status")).toHaveText("Making a level…");
    await expect.poll(() => page.workers().length).toBe(1);
    await player.button(name).click();
    await expect.poll(() => page.workers().length).toBe(0);
  }
  await expect(heading(player)).toContainText(CAMPAIGN[0].name);
});

test.describe("the daily level", () => {
  test.use({ timezoneId: "Pacific/Honolulu", viewport: { width: 320, height: 568 } });
  const ofDay = (day) => {
    const days = pack("daily").split("\n\n");
    const [solution, ...rows] = days[(day - 1) % days.length].split("\n");
    return { solution, board: rows.join("\n") };
  };

  test("goes by the local day of the year, and has a result to share", async ({ page, player }) => {
    // In Honolulu it is still 31 December 2029.
    await player.freezeTime();
    await page.goto("/");
    const links = page.getByRole("link", { name: /^Daily/ });
    await expect(links).toHaveCount(3);
    const boxes = await links.evaluateAll((links) => links.map((link) => link.getBoundingClientRect().toJSON()));
    expect(boxes.filter(({ left, right, top }) => left < 0 || right > 320 || top !== boxes[0].top)).toEqual([]);
    await player.follow(page.getByRole("link", { name: "Daily Sokoban" }));
    const { solution, board } = ofDay(365);
    expect((await player.record()).setup.board).toBe(board);
    await player.keys(solution);
    await player.button("Share result").click();
    const [pushes, moves] = [pushesIn(solution), solution.length];
    await expect(player.picture).toHaveAccessibleName(
      `Gezi Sokoban · Daily 2029-12-31 ★★★ · Pushes ${pushes} · Par ${pushes} · Moves ${moves}`,
    );
  });

  test("has hints without a worker, and its result owns up to them", async ({ page, player }) => {
    const workers = watchWorkers(page);
    await player.open("/#/sokoban/daily/20281231");
    expect((await player.record()).setup.board).toBe(ofDay(366).board);
    await followHints(player);
    await player.button("Share result").click();
    await expect(player.picture).toHaveAccessibleName(/assisted ★☆☆/);
    expect(workers.started).toBe(0);
  });
});

for (const [cause, words, sabotage] of [
  ["the worker refused the task", "The solver cannot work on this position.", (message) => message.with(2, "{}")],
  ["the worker crashed", "The work broke off", (message) => message.with(1, null)],
  ["the worker did not start", "Check your connection", (message) => message.with(0, location.href)],
]) {
  test(`when ${cause}, the player and the console are told so`, async ({ page, player }) => {
    const warnings = [];
    page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
    await player.open(TWO_GOALS);
    await page.evaluate(`{
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) { post.call(this, (${sabotage})(message)); };
    }`);
    await page.keyboard.press("h");
    await expect(player.alert).toContainText(words);
    expect(warnings).toContainEqual(expect.stringMatching(new RegExp(`solve ${cause}: .+`)));
  });
}
