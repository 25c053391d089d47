// Starts the page's WebAssembly module, loads its parts, and says so if it cannot start or panics.
// Follows the generated bindings in `page.js`.
(function () {
  const FETCH_LIMIT_MS = 30000;

  /** @param {string} id */
  function showNotice(id) {
    document.getElementById(id)?.removeAttribute("hidden");
  }

  // A module with a reference type, the newest feature that the page needs. Safari before 16 refuses any module, since it
  // does not know how a content security policy allows one.
  try {
    new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0]));
  } catch (error) {
    console.warn("Gezi:", "this browser cannot run the page", error);
    showNotice("too-old");
    return;
  }

  /**
   * Whether an error cut the module's work short: a trap, which is how a panic ends, or an exception that went through it.
   * @param {Error | undefined} error
   */
  function isPanic(error) {
    return error instanceof WebAssembly.RuntimeError || /wasm-function/.test(error?.stack ?? "");
  }

  function stop() {
    const reload = document.getElementById("reload");
    if (!reload || reload.onclick) return;
    reload.onclick = () => location.reload();
    const setAside = /** @type {HTMLButtonElement} */ (document.getElementById("set-aside"));
    // Its value names the game on the play screen, which may well panic again after a reload.
    setAside.hidden = !setAside.value;
    setAside.onclick = () => {
      try {
        localStorage.setItem("gezi.set-aside", setAside.value);
      } finally {
        history.replaceState(null, "", "#/");
        location.reload();
      }
    };
    // The module may still be at work further up the stack. Once it is not, it saves.
    queueMicrotask(wasm_bindgen.rescue);
    queueMicrotask(() => {
      document.querySelectorAll("#app,#dialog,#toast,#health").forEach((element) => element.remove());
      showNotice("panic");
      reload.focus();
    });
  }

  addEventListener("error", ({ error }) => isPanic(error) && stop());

  /** @type {Map<string | number, Promise<unknown>>} */
  const loads = new Map();

  /**
   * Does a piece of work once, unless it fails.
   * @param {string | number} key
   * @param {() => Promise<unknown>} work
   */
  function once(key, work) {
    let load = loads.get(key);
    if (!load) {
      load = work();
      loads.set(key, load);
      load.catch(() => loads.delete(key));
    }
    return load;
  }

  /** @returns {Record<string, string>} The address of each part, by name. */
  function addresses() {
    return JSON.parse(document.getElementById("parts")?.textContent ?? "{}");
  }

  const later = /** @type {HTMLLinkElement} */ (document.getElementById("later"));

  function loadLaterStyle() {
    return new Promise((onload, fail) => {
      const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: later.href, onload });
      sheet.onerror = () => (sheet.remove(), fail(new Error("its style did not load")));
      // A host's own style comes after the page's, and so has the last word.
      later.after(sheet);
    });
  }

  /** @param {string} name */
  function load(name) {
    return Promise.all([loadCode(name), later.dataset.except?.split(" ").includes(name) || once("style", loadLaterStyle)]);
  }

  /** @param {string} name */
  function loadCode(name) {
    return once(name, async () => {
      const response = await fetch(addresses()[name], { signal: AbortSignal.timeout?.(FETCH_LIMIT_MS) });
      // Compiling from bytes works whatever type the host gives the file, and refuses an error page.
      const module = await WebAssembly.compile(await response.arrayBuffer());
      const imports = { __wasm_split: await started };
      // A module that several parts carry may hold statics, so it must start only once.
      for (const shared of WebAssembly.Module.customSections(module, "shared")) {
        await once(new DataView(shared).getUint32(0, true), () => WebAssembly.instantiate(shared.slice(4), imports));
      }
      await WebAssembly.instantiate(module, imports);
    });
  }

  /** @param {string} start What the parts' names start with. A part that fails is fetched again when it is needed. */
  function prefetch(start) {
    for (const name in addresses()) if (name.startsWith(start)) load(name).catch(() => {});
  }

  Object.assign(window, { geziParts: { load, loadAll: () => prefetch("") } });

  const link = /** @type {HTMLLinkElement} */ (document.getElementById("wasm"));
  const started = wasm_bindgen({ module_or_path: link.href });
  started.catch((/** @type {Error} */ error) => {
    console.warn("Gezi:", "the page did not start", error);
    if (isPanic(error)) stop();
    else showNotice("no-load");
  });
  // The parts that the address needs come beside the module, which saves a round trip.
  const screen = location.hash.split("/")[1];
  prefetch(screen === "open" ? "link" : screen ? `game_${screen}` : "home");
})();
