// Runs one task of the worker's module for the page. Follows the generated bindings in `worker.js`.
self.onmessage = async (/** @type {MessageEvent<[string, string, string, Uint8Array]>} */ { data }) => {
  const [address, task, given, bytes] = data;
  try {
    // Compiling from bytes works whatever type the host gives the file.
    await wasm_bindgen({ module_or_path: await (await fetch(address)).arrayBuffer() });
    self.postMessage({ answer: wasm_bindgen.run(task, given, bytes) });
  } catch {
    self.postMessage({});
  }
};
