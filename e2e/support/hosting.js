import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { BINARY } from "./server.js";
import { test as base, expect } from "./test.js";

export const test = base.extend({
  /** An empty folder of the test's own. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: ({}, use, { outputDir }) => {
    mkdirSync(outputDir, { recursive: true });
    return use(outputDir);
  },
});

/** Saves a configuration as Notepad would, and gives the flags that name it. */
export function configure(folder, text) {
  const path = join(folder, "gezi.toml");
  writeFileSync(path, `\ufeff${text.replaceAll("\n", "\r\n")}`);
  return ["--config", path];
}

export const runExport = (...args) => execFileSync(BINARY, ["export", ...args]);

/** Like many a web space, this has never heard of WebAssembly or of manifests. */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

export async function startFileServer(root) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const body = await readFile(join(root, decodeURI(path))).catch(() => undefined);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type, "cache-control": "no-store" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}

/** Tests of a site on a file server, with its service worker. `exportArguments` gives those of `gezi export`, from the served folder. */
export const onFileServer = (exportArguments) =>
  test.extend({
    files: async ({ folder }, use) => {
      runExport(...exportArguments(folder));
      const files = await startFileServer(folder);
      await use(files);
      files.stop();
    },
    baseURL: ({ files }, use) => use(files.url),
    serviceWorkers: "allow",
  });

export const NGINX = [...process.env.PATH.split(delimiter), "/usr/sbin"].map((path) => join(path, "nginx")).find(existsSync);

/** Puts nginx in front of `upstream`, with the `location` block that the manual gives. */
export async function startNginx(folder, upstream) {
  const manual = readFileSync(new URL("../../docs/hosting.md", import.meta.url), "utf8");
  const location = manual.match(/location \/games\/ \{[^}]+\}/)[0].replace("http://127.0.0.1:2048", upstream);
  // nginx cannot choose a port, so it gets one that was free a moment ago.
  const { url, stop } = await startFileServer(folder);
  stop();
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
     http { access_log off; ${temporary.join(" ")} server { listen ${new URL(url).host}; ${location} } }`,
  );
  const child = spawn(NGINX, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  await expect.poll(() => fetch(`${url}/games/healthz`).then((answer) => answer.text(), String)).toBe("ok\n");
  return { url, stop: () => child.kill() && once(child, "exit") };
}
