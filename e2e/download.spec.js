import { GAMES } from "./support/setups.js";
import { expect, link, test } from "./support/test.js";

const LIMIT_BYTES = 160_000;

for (const game of GAMES) {
  const setup = game === "sokoban" ? { board: "######\n#@ $.#\n######" } : {};
  for (const [way, address] of [
    ["route", `/#/${game}`],
    ["link", link(game, setup)],
  ]) {
    test(`the first download of ${game} by its ${way} is within the limit`, async ({ page, player }) => {
      const requests = [];
      page.on("request", (request) => requests.push(request));
      await player.open(address);
      const needed = [...requests];
      await player.keys(game === "2048" ? "LR" : "R");
      expect(await player.actions()).not.toBe("");

      let [bodies, headers] = [0, 0];
      for (const request of needed) {
        const sizes = await request.sizes();
        bodies += sizes.responseBodySize;
        headers += sizes.responseHeadersSize;
      }
      const module = await needed.find((request) => request.url().endsWith(".wasm")).response();
      expect(await module.headerValue("content-encoding")).toBe("br");
      expect(bodies).toBeGreaterThan(Number(await module.headerValue("content-length")));
      console.log(`${game} by ${way}: ${bodies + headers} bytes in ${needed.length} requests, ${headers} of them headers`);
      expect(bodies + headers).toBeLessThanOrEqual(LIMIT_BYTES);
    });
  }
}
