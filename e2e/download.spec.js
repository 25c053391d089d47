import { FIRST_DOWNLOAD, PARTS } from "./size-limits.js";
import { GAMES } from "./support/setups.js";
import { expect, link, test } from "./support/test.js";

/** Lists the requests from here on. Sokoban's scenery follows its board, and is kept waiting, so a board that needs it fails. */
async function firstRequests(page) {
  const [requests, follows] = [[], /\/(part-scenery|later)\.[^/]*$/];
  await page.route(follows, () => {});
  page.on("request", (request) => follows.test(request.url()) || requests.push(request));
  return requests;
}

for (const game of GAMES) {
  const setup = game === "sokoban" ? { board: "######\n#@ $.#\n######" } : {};
  for (const [way, address] of [
    ["route", `/#/${game}`],
    ["link", link(game, setup)],
  ]) {
    test(`the first download of ${game} by its ${way} is within the limit`, async ({ page, player }) => {
      const requests = await firstRequests(page);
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
      expect(bodies + headers).toBeLessThanOrEqual(FIRST_DOWNLOAD[way] * 1000);
    });
  }
}

test("over plain HTTP a browser gets gzip, which is within its own limit", async ({ page, player, server, faults }) => {
  const requests = await firstRequests(page);
  await player.open(`${server.url.replace("127.0.0.1", "classroom.test")}/#/sokoban`);
  const module = await requests.find((request) => request.url().endsWith(".wasm")).response();
  expect(await module.headerValue("content-encoding")).toBe("gzip");
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0);
  console.log(`sokoban by gzip: ${bytes} bytes in ${requests.length} requests`);
  expect(bytes).toBeLessThanOrEqual(FIRST_DOWNLOAD.gzip * 1000);
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("//classroom.test")));
});

test("no module carries what the linker left", async ({ page, player }) => {
  await player.open("/#/2048");
  const left = await page.evaluate(async () => {
    const addresses = [document.getElementById("wasm").href, JSON.parse(document.getElementById("worker").text).wasm];
    const modules = await Promise.all(addresses.map((address) => WebAssembly.compileStreaming(fetch(address))));
    const names = ["linking", "reloc.CODE", "reloc.DATA"];
    return modules.map((module) => names.filter((name) => WebAssembly.Module.customSections(module, name).length));
  });
  expect(left).toEqual([[], []]);
});

test("the home page is within the limit too", async ({ page }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await page.goto("/");
  await expect(page.locator(".picture > *")).toHaveCount(3);
  let bytes = 0;
  for (const { responseBodySize, responseHeadersSize } of await Promise.all(requests.map((request) => request.sizes()))) {
    bytes += responseBodySize + responseHeadersSize;
  }
  console.log(`home: ${bytes} bytes in ${requests.length} requests`);
  expect(bytes).toBeLessThanOrEqual(FIRST_DOWNLOAD.route * 1000);
});

test("each part has a size limit and is within it", async ({ page, player, request }) => {
  await player.open("/#/2048");
  const parts = Object.entries(JSON.parse(await page.locator("script#parts").textContent()));
  expect(parts.length).toBeGreaterThan(0);
  const faults = [];
  for (const [name, address] of parts) {
    const headers = (await request.get(address, { headers: { "Accept-Encoding": "br" } })).headers();
    expect(headers["content-encoding"]).toBe("br");
    const kB = Number(headers["content-length"]) / 1000;
    if (!(kB <= PARTS[name])) faults.push(`${name} has ${kB} kB, and its limit in size-limits.js is ${PARTS[name] ?? "missing"}`);
  }
  expect(faults).toEqual([]);
});
