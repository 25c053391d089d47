// Starts the page's WebAssembly module, or says why it cannot. Follows the generated bindings in `page.js`.
(function () {
  /** @param {string} id */
  function showNotice(id) {
    document.getElementById(id)?.removeAttribute("hidden");
  }

  if (typeof WebAssembly !== "object") {
    showNotice("no-wasm");
    return;
  }
  const link = /** @type {HTMLLinkElement} */ (document.getElementById("wasm"));
  wasm_bindgen({ module_or_path: link.href }).catch((/** @type {unknown} */ error) => {
    showNotice(error instanceof WebAssembly.CompileError ? "no-wasm" : "no-load");
  });
})();
