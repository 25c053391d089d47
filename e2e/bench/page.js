// node e2e/bench/page.js [part of a case's name]
import { link } from "../support/link.js";
import { droppedFrames, importGames, percentile, run, slowDown, timeEvents, timeUntil } from "./harness.js";

const PRESSES = 300;
const KEYS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };

/** Games in which these four moves can be repeated for as long as is measured. */
const ENDLESS = {
  2048: { setup: { rows: 8, cols: 8 }, round: "LDRU" },
  sokoban: { setup: { board: "#######\n#@    #\n#   $.#\n#######" }, round: "RDLU" },
  snake: { setup: {}, round: "ULDR" },
};

/** Stores a game of so many moves, and gives its route. */
async function saveOf(player, game, moves, name) {
  const { setup, round } = ENDLESS[game];
  const record = { v: 1, game, setup, seed: "1", actions: round.repeat(moves / 4) };
  const id = Buffer.from(name).toString("hex").slice(-16).padStart(16, "0");
  await importGames(player, [{ id, record, cursor: moves, slot: `link/${name}`, kept_going: true }]);
  return `#/branch/${name}`;
}

async function press(player, letters) {
  for (const letter of letters) {
    await player.page.keyboard.press(KEYS[letter]);
    await player.page.waitForTimeout(40);
  }
}

async function inputHandling(player, report) {
  for (const game of ["2048", "sokoban"]) {
    for (const moves of [52, 50_000]) {
      await player.open(`/${await saveOf(player, game, moves, game + moves)}`);
      await slowDown(player);
      const spent = await timeEvents(player, "keydown", () => press(player, ENDLESS[game].round.repeat(PRESSES / 4)));
      if ((await player.result()).moves < moves + PRESSES * 0.9) throw new Error(`${game} did not take the moves`);
      const name = `A key in ${game === "2048" ? "2048 8×8" : "Sokoban"} from move ${moves}`;
      report(`${name} (median ${percentile(spent, 0.5).toFixed(1)} ms), 99th percentile`, percentile(spent, 0.99), " ms", 4);
    }
  }
}

async function classicInput(player, report) {
  await player.open(link("2048", { undos: null }));
  await slowDown(player);
  const spent = await timeEvents(player, "keydown", async () => {
    for (let round = 0; round < PRESSES / 20; round++) {
      await press(player, "LDRD".repeat(4));
      for (let undo = 0; undo < 12; undo++) await player.page.keyboard.press("z", { delay: 20 });
    }
  });
  report(`A key in 2048 4×4 (median ${percentile(spent, 0.5).toFixed(1)} ms), 99th percentile`, percentile(spent, 0.99), " ms", 4);
}

async function snakeFrames(player, report) {
  // The body winds through the lower rows, and the head runs round the empty top row.
  const winding = Array.from({ length: 999 }, (_, n) => (1 + (n >> 6)) * 64 + ((n >> 6) % 2 ? 63 - (n & 63) : n & 63));
  const large = { cols: 64, rows: 64, wrap: true, body: [0, ...winding], start_ms: 200 };
  // With walls on all the other rows, the fruits grow in the head's way.
  const obstacles = Array.from({ length: 47 * 64 }, (_, n) => 17 * 64 + n);
  const setups = { "17×15": { wrap: true }, "64×64, with a body of 1,000": large, "64×64, with that body, eating": { ...large, obstacles, fruits: 8 } };
  for (const [name, setup] of Object.entries(setups)) {
    await player.open(link("snake", setup));
    await slowDown(player);
    await player.page.keyboard.press("ArrowRight");
    const dropped = await droppedFrames(player, 12);
    if ((await player.result()).status !== "playing") throw new Error("the snake crashed");
    report(`Frames dropped by Snake ${name}`, dropped, "%", 1);
  }
}

async function opening(player, report) {
  for (const game of Object.keys(ENDLESS)) {
    const route = await saveOf(player, game, 50_000, game);
    await player.open(`/${route}`);
    await slowDown(player);
    const times = [];
    for (let run = 0; run < 7; run++) {
      await timeUntil(player, `location.hash = "#/"`, ".home");
      await player.page.waitForTimeout(300);
      times.push(await timeUntil(player, `location.hash = "${route}"`, "[data-testid=board]"));
    }
    report(`Opening a 50,000-move save of ${game}`, percentile(times, 0.5), " ms", 200);
  }
}

async function history(player, report) {
  const game = (index) => ({ record: { v: 1, game: "snake", seed: `${index}`, actions: "14R" }, cursor: 14, time: 1.7e12 + index * 3.6e6 });
  await importGames(player, Array.from({ length: 10_000 }, (_, index) => game(index)));
  await slowDown(player);
  const times = [];
  for (let run = 0; run < 5; run++) {
    times.push(await timeUntil(player, `location.hash = "#/history/snake"`, ".games"));
    if ((await player.figure("Games").textContent()) !== "10000") throw new Error("games are missing");
    await timeUntil(player, `location.hash = "#/"`, ".home");
  }
  report("Opening the history with 10,000 games", percentile(times, 0.5), " ms", 250);
}

await run([classicInput, inputHandling, snakeFrames, opening, history]);
