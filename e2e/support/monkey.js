/**
 * Runs in the page before its own script, and defines `window.monkey`. The events are made in the page, since trusted
 * ones would each cost a round trip. The seed fixes the choices, but not the timing.
 */
export function installMonkey({ seed, routes, texts }) {
  const INPUTS_PER_FRAME = 30;
  const INPUTS_PER_ROUTE = 80;
  const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
  const KEYS = [..."zuyqe+-htofvpknrb? ", "Enter", "Escape", "Backspace", "Tab", "Home", "End", "Process"];
  const CONTROLS = "button, a[href^='#'], input:not([type=file]), select, textarea, summary, .chart";

  const generator = (state) => () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  let random;
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  const frame = () => new Promise(requestAnimationFrame);
  const dialog = () => document.querySelector("dialog[open]");

  function send(target, Kind, type, details) {
    target.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, ...details }));
  }

  function key(name) {
    const details = { key: name, code: name, shiftKey: random() < 0.05, repeat: random() < 0.05 };
    for (const type of ["keydown", "keyup"]) send(document.activeElement, KeyboardEvent, type, details);
    return `key ${name}`;
  }

  function pointIn(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { clientX: x + random() * width, clientY: y + random() * height };
  }

  /** Now and then a pointer is cancelled or stays down, so that the next one is a second finger. */
  function stroke(target, points) {
    const pointer = { pointerId: 2 + below(2), pointerType: pick(["touch", "mouse"]) };
    points.forEach((point, index) => send(target, PointerEvent, index ? "pointermove" : "pointerdown", { ...pointer, ...point }));
    const ending = random() < 0.94 ? "pointerup" : pick(["pointercancel", "pointermove"]);
    send(target, PointerEvent, ending, { ...pointer, ...points.at(-1) });
  }

  function touchBoard(moves) {
    const area = document.querySelector("[data-testid=board]") ?? document.body;
    const points = Array.from({ length: 1 + moves }, () => pointIn(area));
    stroke(document.elementFromPoint(points[0].clientX, points[0].clientY) ?? area, points);
    return moves ? "swipe" : "tap the board";
  }

  function useControl() {
    const shown = [...(dialog() ?? document).querySelectorAll(CONTROLS)].filter((it) => !it.disabled && it.checkVisibility());
    const control = pick(shown);
    if (!control) return "find no control";
    const point = pointIn(control);
    stroke(control, [point]);
    if (control.matches("button, a, summary, .chart, [type=checkbox]")) {
      send(control, MouseEvent, "click", { detail: 1, ...point });
    } else if (!control.readOnly) {
      if (control.options) control.selectedIndex = below(control.length);
      else control.value = random() < 0.6 ? below(12) : pick(texts);
      for (const type of ["input", "change"]) send(control, Event, type);
    }
    return `use ${control.ariaLabel ?? (control.textContent.slice(0, 30) || control.localName)}`;
  }

  function paste() {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pick(texts));
    send(document.body, ClipboardEvent, "paste", { clipboardData });
    return "paste";
  }

  function turnWheel() {
    const area = document.querySelector(".stage") ?? document.body;
    send(area, WheelEvent, "wheel", { ...pointIn(area), deltaY: below(600) - 300, ctrlKey: random() < 0.5 });
    return "wheel";
  }

  function lookAway() {
    for (const type of ["blur", "focus"]) window.dispatchEvent(new Event(type));
    return "look away";
  }

  function goBack() {
    // Closing a dialog may take a further step, and none may lead off the site.
    if (navigation.currentEntry.index > 10) history.back();
    return "back";
  }

  function escape() {
    dialog().close();
    return "escape";
  }

  const weighted = (...choices) => choices.flatMap(([weight, input]) => Array(weight).fill(input));
  const ON_A_SCREEN = weighted(
    [90, () => key(pick(ARROWS))],
    [30, () => key(pick(KEYS))],
    [36, () => touchBoard(1 + below(3))],
    [20, () => touchBoard(0)],
    [18, useControl],
    [2, turnWheel],
    [2, lookAway],
    [1, paste],
    [1, goBack],
  );
  const IN_A_DIALOG = weighted([30, useControl], [4, () => key(pick(KEYS))], [5, escape], [1, goBack]);

  /** The last inputs, for the report of a fault. */
  const trail = [];

  /** Waits until the page has heard of it, which it never does if the address is the same. */
  function navigate(route) {
    return new Promise((resolve) => {
      window.onhashchange = resolve;
      setTimeout(resolve, 200);
      location.hash = route;
    });
  }

  async function untilShown() {
    do await frame();
    while (!document.querySelector("#app > main, #panic:not([hidden])"));
  }

  const transactions = { begun: 0, ended: 0 };
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    const begun = transaction.apply(this, given);
    transactions.begun++;
    for (const type of ["complete", "abort"]) begun.addEventListener(type, () => transactions.ended++);
    return begun;
  };

  /** The monkey is faster than a busy disk, and the page begins each save only when the one before has ended. */
  async function untilStored() {
    for (let ended; ended !== transactions.begun; ) {
      ({ ended } = transactions);
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }

  async function visit(route) {
    await navigate(route);
    await untilShown();
  }

  /** Makes the inputs from number `first` up to `end`, and gives the screens that it saw and the games that it moved in. */
  async function run(first, end) {
    random = generator(Math.imul(seed, 0x9e3779b1) ^ Math.imul(first + 1, 0x85ebca6b));
    const seen = new Set();
    function look() {
      const main = document.querySelector("main");
      seen.add(dialog() ? "dialog" : main?.className);
      if (main?.dataset.game && window.gezi.record()?.actions) seen.add(`moves in ${main.dataset.game}`);
    }
    for (let number = first; number < end && document.getElementById("panic").hidden; number++) {
      if (number % INPUTS_PER_ROUTE === 0) {
        const visits = number / INPUTS_PER_ROUTE;
        await navigate(routes[visits % routes.length]);
        trail.push(`${number}: open ${location.hash}`);
        // After two tours, some screens get input while they are still opening.
        if (visits < 2 * routes.length || random() < 0.7) await untilShown().then(look);
      } else {
        trail.push(`${number}: ${pick(dialog() ? IN_A_DIALOG : ON_A_SCREEN)()}`);
      }
      trail.splice(0, trail.length - 30);
      // As between real events, the tasks that an input has started get their turn.
      await Promise.resolve();
      if (below(INPUTS_PER_FRAME) === 0) await frame().then(look);
    }
    return [...seen];
  }

  let filled = 0;

  /**
   * How much of the module's memory is in use. Its size shows only the peak, so this fills what is free with small
   * blocks until it grows, and takes those off.
   */
  async function wasmBytes(exports) {
    const glue = await (await fetch(document.querySelector("script[src]").src)).text();
    const allocate = exports[glue.match(/passStringToWasm0\(\w+, wasm\.([$\w]+)/)[1]];
    const block = () => allocate(56, 1);
    const size = exports.memory.buffer.byteLength;
    let blocks = 0;
    for (block(); exports.memory.buffer.byteLength === size; block()) blocks++;
    // In fresh memory, two blocks lie side by side.
    const stride = Math.abs(block() - block());
    const used = size - filled - blocks * stride;
    filled += (blocks + 3) * stride;
    return used;
  }

  window.monkey = { run, trail, untilShown, untilStored, visit, wasmBytes };
}
