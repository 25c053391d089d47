import { createHash } from "node:crypto";

/** Runs in the page before its own script. */
function seedRandom(seed) {
  if (!/^(http|file)/.test(location.protocol)) return;
  // Ids come from here too, so no two loads of the page may share a sequence.
  sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
  let state = seed + Math.imul(sessionStorage.loads, 0x9e3779b1);
  Math.random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Has a page deal the same games in every run of this test, and others in each repeat of `--repeat-each`. */
export function seedGames(page, { titlePath, repeatEachIndex }) {
  const seed = createHash("sha256").update(`${titlePath} ${repeatEachIndex}`).digest().readUInt32BE();
  return page.addInitScript(seedRandom, seed);
}
