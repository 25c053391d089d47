import { once } from "node:events";
import { createServer } from "node:http";

async function fetchFile(origin, path) {
  const response = await fetch(new URL(path, origin));
  if (!response.ok) throw new Error(`${path}: status ${response.status}`);
  return [path, { type: response.headers.get("content-type"), body: Buffer.from(await response.arrayBuffer()) }];
}

/** Copies the site that `origin` serves: its files by path, and the id of its build. */
export async function copySite(origin) {
  const [, worker] = await fetchFile(origin, "sw.js");
  const constant = (name) => worker.body.toString().match(new RegExp(`${name} ?= ?"([^"]+)"`))[1];
  const paths = ["", "sw.js", ...constant("FILES").split(" ")];
  return { build: constant("BUILD"), files: new Map(await Promise.all(paths.map((path) => fetchFile(origin, path)))) };
}

/** The same site as another build, in which every script, style sheet and module has another name. */
export function nextBuild(site) {
  const build = [...site.build].reverse().join("");
  const rename = (text) => text.replace(/assets\/([\w.-]+\.(?:js|css|wasm))/g, "assets/next-$1");
  const files = [...site.files].map(([path, file]) => {
    if (path !== "" && path !== "sw.js") return [rename(path), file];
    return [path, { ...file, body: rename(file.body.toString().replaceAll(site.build, build)) }];
  });
  return { build, files: new Map(files) };
}

/** A static host. It serves whatever its `site` is at the time, and without one it drops every connection. */
export async function startHost(site) {
  const server = createServer((request, response) => {
    if (!host.site) return request.socket.destroy();
    const file = host.site.files.get(request.url.slice(1).split("?")[0]);
    response.writeHead(file ? 200 : 404, { "content-type": file?.type ?? "text/plain", "cache-control": "no-store" });
    response.end(file?.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = {
    site,
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  };
  return host;
}
