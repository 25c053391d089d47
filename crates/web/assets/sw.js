// The service worker. It holds one whole build of the site, so a page never mixes two.
// A new build waits until a page that is between games asks it to take over.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Names this build. Its entry page holds the same text. */
const BUILD = "{{build}}";
const FILES = "{{files}}".split(" ");

// Several sites can share an origin, and so its caches.
const FAMILY = `gezi ${worker.registration.scope} `;
const CACHE = FAMILY + BUILD;
const ENTRY = new URL("./", worker.registration.scope).href;

async function store() {
  const cache = await caches.open(CACHE);
  try {
    const entry = await fetch(ENTRY, { cache: "no-cache" });
    const text = await entry.clone().text();
    // While a host is uploading, this script and the entry page can belong to different builds.
    if (!entry.ok || !text.includes(BUILD)) throw new Error("The site is being updated.");
    await cache.addAll(FILES);
    // A response that came through a redirect may not answer a navigation.
    await cache.put(ENTRY, new Response(await entry.blob(), { headers: entry.headers }));
  } catch (error) {
    if (!(await cache.match(ENTRY))) await caches.delete(CACHE);
    throw error;
  }
}

async function takeOver() {
  // The build before this one stays, for tabs that are still in a game.
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string | Request} key
 * @param {string} [cacheName] Where to look; without it, in every build.
 */
async function answer(request, key, cacheName) {
  const cached = await caches.match(key, { cacheName, ignoreVary: true }).catch(() => undefined);
  return cached ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(worker.skipWaiting());
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0] ?? "";
  if (request.method !== "GET") return;
  if (address === ENTRY || address === `${ENTRY}index.html`) {
    event.respondWith(answer(request, ENTRY, CACHE));
  } else if (address.startsWith(`${ENTRY}assets/`)) {
    // These are named by their content, so any build's copy will do.
    event.respondWith(answer(request, request));
  } else if (FILES.includes(address.slice(ENTRY.length))) {
    event.respondWith(answer(request, request, CACHE));
  }
});
