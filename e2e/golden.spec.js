import { readFileSync } from "node:fs";
import { expect, test } from "./support/test.js";

const GOLDEN = readFileSync(new URL("../crates/rules/tests/golden-records.jsonl", import.meta.url), "utf8");

test("every golden record gives its result in the browser", async ({ page, player }) => {
  const cases = GOLDEN.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(cases.length).toBeGreaterThan(100);
  await player.open("/#/2048");
  const records = cases.map(({ record }) => JSON.stringify(record));
  const results = await page.evaluate((records) => records.map((record) => window.gezi.verify(record)), records);
  cases.forEach(({ name, expect: wanted }, index) => {
    expect(results[index], name).toMatchObject(wanted);
    if (!wanted.ok) expect(results[index].at, name).toBe(wanted.at);
  });
});
