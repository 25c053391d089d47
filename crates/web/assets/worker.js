// Runs the page's tasks in the worker's module, one after another. Follows the generated bindings in `worker.js`.
const NEEDS_WEIGHTS = '{"needs":"weights"}';
/** How long a hint or a move waits for the weights. After that the coach does without, until they arrive. */
const PATIENCE_MS = 2500;
/** A download that brings nothing for so long is given up. A review waits until then. */
const STALL_MS = 10000;
const RETRY_MS = 5000;

/** @type {Promise<unknown> | undefined} */
let started;
let queue = Promise.resolve();
let weightsAddress = "";
/** @type {Promise<void> | undefined} */
let loading;
let hasWeights = false;
let retryAt = Infinity;

/** Hands the 2048 weights to the module, and says whether it took them. Given none, the coach does without. */
function give(bytes = new Uint8Array()) {
  return !JSON.parse(wasm_bindgen.run("weights", "{}", bytes)).error;
}

async function fetchWeights() {
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), STALL_MS);
  const response = await fetch(weightsAddress, { signal: stall.signal });
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
  const chunks = [];
  for (let reader = response.body.getReader(), next; !(next = await reader.read()).done; ) {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL_MS);
    chunks.push(next.value);
  }
  return new Response(new Blob(chunks));
}

/** Few players need the weights, so they are not stored with the site, but in a cache of their own once fetched. */
async function loadWeights() {
  retryAt = Infinity;
  const storable = weightsAddress.startsWith("http");
  const cacheName = storable ? `gezi-weights ${new URL(".", weightsAddress)}` : "";
  const cache = storable ? await self.caches?.open(cacheName).catch(() => undefined) : undefined;
  try {
    const kept = await cache?.match(weightsAddress);
    const bytes = new Uint8Array(await (kept ?? (await fetchWeights())).arrayBuffer());
    hasWeights = give(bytes);
    if (!hasWeights) {
      await cache?.delete(weightsAddress);
      throw new Error("The file is damaged.");
    }
    if (kept || !cache) return;
    await Promise.all((await cache.keys()).map((older) => cache.delete(older)));
    await cache.put(weightsAddress, new Response(bytes)).catch(() => undefined);
  } catch (error) {
    console.warn("Gezi:", "the coach's weights did not load", error);
    if (!hasWeights) retryAt = performance.now() + RETRY_MS;
  }
}

/** @param {string} task */
async function waitForWeights(task) {
  loading ??= loadWeights();
  await (task === "review" ? loading : Promise.race([loading, new Promise((go) => setTimeout(go, PATIENCE_MS))]));
  if (!hasWeights) give();
}

/** @param {[string, string, string, Uint8Array, string?]} message The addresses are needed only the first time. */
async function answer([address, task, given, bytes, weights]) {
  let hasStarted = false;
  try {
    weightsAddress ||= weights ?? "";
    // Compiling from bytes works whatever type the host gives the file.
    await (started ??= fetch(address).then(async (file) => wasm_bindgen({ module_or_path: await file.arrayBuffer() })));
    hasStarted = true;
    if (performance.now() > retryAt) loading = loadWeights();
    let answer = wasm_bindgen.run(task, given, bytes);
    if (answer === NEEDS_WEIGHTS) {
      await waitForWeights(task);
      answer = wasm_bindgen.run(task, given, bytes);
    }
    self.postMessage({ answer });
  } catch (error) {
    self.postMessage(hasStarted ? { message: String(error) } : { notStarted: String(error) });
  }
}

self.onmessage = ({ data }) => void (queue = queue.then(() => answer(data)));
