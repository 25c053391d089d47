// Runs the page's tasks in the worker's module, one after another. Follows the generated bindings in `worker.js`.
const NEEDS_WEIGHTS = '{"needs":"weights"}';
const WEIGHTS_LIMIT_MS = 60000;

/** @type {Promise<unknown> | undefined} */
let started;
let queue = Promise.resolve();
let weightsAddress = "";

/**
 * Hands the 2048 weights to the module, or nothing if they cannot be had. Few players need them, so they are not
 * stored with the site, but in a cache of their own once they have been fetched.
 */
async function loadWeights() {
  const give = (/** @type {Uint8Array} */ bytes) => !JSON.parse(wasm_bindgen.run("weights", "{}", bytes)).error;
  const storable = weightsAddress.startsWith("http");
  const cacheName = storable ? `gezi-weights ${new URL(".", weightsAddress)}` : "";
  const cache = storable ? await self.caches?.open(cacheName).catch(() => undefined) : undefined;
  try {
    const kept = await cache?.match(weightsAddress);
    const response = kept ?? (await fetch(weightsAddress, { signal: AbortSignal.timeout?.(WEIGHTS_LIMIT_MS) }));
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (!give(bytes)) return void (await cache?.delete(weightsAddress));
    if (kept || !cache) return;
    await Promise.all((await cache.keys()).map((older) => cache.delete(older)));
    await cache.put(weightsAddress, new Response(bytes)).catch(() => undefined);
  } catch (error) {
    console.warn("Gezi:", "the coach's weights did not load", error);
    give(new Uint8Array());
  }
}

/** @param {[string, string, string, Uint8Array, string?]} message The addresses are needed only the first time. */
async function answer([address, task, given, bytes, weights]) {
  let hasStarted = false;
  try {
    weightsAddress ||= weights ?? "";
    // Compiling from bytes works whatever type the host gives the file.
    await (started ??= fetch(address).then(async (file) => wasm_bindgen({ module_or_path: await file.arrayBuffer() })));
    hasStarted = true;
    let answer = wasm_bindgen.run(task, given, bytes);
    if (answer === NEEDS_WEIGHTS) {
      await loadWeights();
      answer = wasm_bindgen.run(task, given, bytes);
    }
    self.postMessage({ answer });
  } catch (error) {
    self.postMessage(hasStarted ? { message: String(error) } : { notStarted: String(error) });
  }
}

self.onmessage = ({ data }) => void (queue = queue.then(() => answer(data)));
