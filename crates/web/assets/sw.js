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

/** Files that have arrived stay, so an attempt that was interrupted goes on where it stopped. The entry page comes last. */
async function store() {
  const entry = await fetch(ENTRY, { cache: "no-cache" });
  // While a host is uploading, this script and the entry page can belong to different builds.
  if (!entry.ok || !(await entry.clone().text()).includes(BUILD)) throw new Error("The site is being updated.");
  const cache = await caches.open(CACHE);
  const attempts = await Promise.allSettled(FILES.map(async (file) => (await cache.match(file)) ?? cache.add(file)));
  for (const attempt of attempts) if (attempt.status === "rejected") throw attempt.reason;
  // A response that came through a redirect may not answer a navigation.
  await cache.put(ENTRY, new Response(await entry.blob(), { headers: entry.headers }));
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  const entries = await Promise.all(older.map((cacheName) => caches.match(ENTRY, { cacheName })));
  // The last whole build before this one stays, for tabs that are still in a game.
  const kept = older.filter((_, index) => entries[index]).pop();
  await Promise.all(older.filter((name) => name !== kept).map((name) => caches.delete(name)));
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
