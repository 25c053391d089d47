import { expect } from "@playwright/test";

const SIZES = [
  [320, 568],
  [390, 844],
  [844, 390],
  [768, 1024],
  [1440, 900],
];

/** Runs in the page, and lists the text that is cut off or spills, and whatever lies on top of something else. */
export function geometryFaults([width, height]) {
  if (innerWidth !== width || innerHeight !== height) return ["the window has not changed yet"];
  const faults = new Set();
  const scope = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const around = (element) => (element === document.body ? [] : [element, ...around(element.parentElement)]);
  const isSeen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && around(element).every((it) => getComputedStyle(it).clipPath === "none");
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowY);
  const name = (element) => `“${(element.ariaLabel ?? element.textContent).slice(0, 24)}”`;
  const cut = (box, frame) => {
    const [left, right] = [Math.max(box.left, frame.left), Math.min(box.right, frame.right)];
    return { left, right, top: Math.max(box.top, frame.top), bottom: Math.min(box.bottom, frame.bottom) };
  };
  const things = [];
  const add = (element, box) => {
    const frames = around(element).filter((it) => getComputedStyle(it).overflowY !== "visible");
    things.push({ element, box: frames.reduce((seen, frame) => cut(seen, frame.getBoundingClientRect()), box) });
  };

  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const element = text.parentElement;
    if (!isSeen(element) || element.closest("[data-testid=board], .picture, select, textarea, .badge")) continue;
    const shortens = around(element).some((it) => getComputedStyle(it).textOverflow === "ellipsis" || getComputedStyle(it).webkitLineClamp !== "none");
    for (const word of text.data.matchAll(/[A-Za-z]+|\d+|\S/g)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const [line, next] = range.getClientRects();
      if (!line) continue;
      if (next && next.top > line.top + 4 && word[0].length < 16) faults.add(`“${word[0]}” is broken in two`);
      // A line's box is taller than its letters.
      const margin = line.height / 4;
      const box = { left: line.left, right: line.right, top: line.top + margin, bottom: line.bottom - margin };
      add(element, box);
      if (shortens) continue;
      const path = around(element);
      const unscrolled = path.some(scrolls) ? path.slice(0, path.findIndex(scrolls)) : path;
      const holds = (it) => it.matches("button, a, .banner, .figures > *") || getComputedStyle(it).overflowX !== "visible";
      const isFixed = scope.matches(".play");
      const frames = [{ left: 0, right: width, top: isFixed ? 0 : -1e9, bottom: isFixed ? height : 1e9 }];
      frames.push(...unscrolled.filter(holds).map((it) => it.getBoundingClientRect()));
      const leaves = (frame) => Math.max(frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom) > 1;
      if (frames.some(leaves)) faults.add(`${name(element)} is cut off or spills`);
    }
  }
  for (const element of scope.querySelectorAll("button, a, input, select, .banner, [data-testid=board]")) {
    const box = element.getBoundingClientRect();
    if (!isSeen(element) || element.closest(".zoom, .outlook")) continue;
    add(element, box);
    const leaves = element.matches(".banner") && (box.top < 0 || box.left < 0 || box.bottom > height + 1 || box.right > width + 1);
    if (leaves) faults.add("the card leaves the screen");
  }
  things.forEach((first, index) => {
    for (const second of things.slice(index + 1)) {
      const shared = cut(first.box, second.box);
      if (shared.right - shared.left <= 2 || shared.bottom - shared.top <= 2) continue;
      if (first.element.contains(second.element) || second.element.contains(first.element)) continue;
      // A form's button stays in view while the fields scroll beneath it.
      if ([first, second].filter(({ element }) => element.closest(".form-end")).length === 1) continue;
      faults.add(`${name(first.element)} overlaps ${name(second.element)}`);
    }
  });
  return [...faults];
}

/** Checks the screen at five sizes of window, with the usual font size and with twice that. */
export async function expectTidy(player, screen) {
  const faults = [];
  for (const standard of [32, 16]) {
    await player.devtools.send("Page.setFontSizes", { fontSizes: { standard } });
    for (const [width, height] of SIZES) {
      await player.page.setViewportSize({ width, height });
      let found = [];
      // A board is fitted a frame or two after its room has changed.
      for (let attempt = 0; attempt === 0 || (found.length > 0 && attempt < 4); attempt++) {
        await player.drawn();
        await player.drawn();
        found = await player.page.evaluate(geometryFaults, [width, height]);
      }
      faults.push(...found.map((fault) => `${width}×${height} at ${standard} px: ${fault}`));
    }
  }
  expect.soft(faults, screen).toEqual([]);
}
