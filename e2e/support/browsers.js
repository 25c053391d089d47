// Firefox and WebKit as they come with Debian, which Playwright cannot drive. Each gives the same few methods:
// `goto`, `reload`, `evaluate`, `press`, `stroke` (the mouse goes down at the first point and up at the last) and `close`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { expect } from "@playwright/test";

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);

/** Keeps a browser's files in `home`, and it away from the user's desktop and proxy. */
const environment = (home) => ({
  PATH: process.env.PATH,
  HOME: home,
  TMPDIR: home,
  LANG: "C.UTF-8",
  DBUS_SESSION_BUS_ADDRESS: "disabled:",
  NO_AT_BRIDGE: "1",
});

/** Beyond Puppeteer's own settings. The test server has no name, so without look-ups nothing else can be reached. */
const QUIET_FIREFOX = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

async function startFirefox(home) {
  const { launch } = await import("puppeteer-core");
  const browser = await launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
    env: environment(home),
    extraPrefsFirefox: QUIET_FIREFOX,
    timeout: 90_000,
  });
  const [page] = await browser.pages();
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (work, ...given) => page.evaluate(work, ...given),
    press: (key) => page.keyboard.press(key),
    async stroke([first, ...rest]) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    close: () => browser.close(),
  };
}

const WEBDRIVER_KEYS = { Escape: "\ue00c", ArrowLeft: "\ue012", ArrowUp: "\ue013", ArrowRight: "\ue014", ArrowDown: "\ue015" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKit's small test browser fetches nothing of its own accord. */
async function startWebKit(home) {
  const port = await freePort();
  const env = { ...environment(home), WEBKIT_DISABLE_COMPOSITING_MODE: "1", GIO_USE_PROXY_RESOLVER: "dummy" };
  // In a group of its own, so that the display, the driver and the browser end together.
  const group = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    env,
    detached: true,
    stdio: ["ignore", "ignore", "inherit"],
  });
  const end = () => group.exitCode === null && process.kill(-group.pid) && once(group, "exit");

  async function ask(method, path, body) {
    const answer = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`WebKit refused ${path}: ${value.error}. ${value.message}`);
    return value;
  }

  let session;
  try {
    await expect(() => ask("GET", "status")).toPass({ timeout: 60_000, intervals: [100] });
    session = `session/${(await ask("POST", "session", { capabilities: {} })).sessionId}`;
  } catch (error) {
    await end();
    throw error;
  }
  const tell = (command, body = {}) => ask("POST", `${session}/${command}`, body);
  const act = (type, actions) => tell("actions", { actions: [{ type, id: type, actions }] });
  const moveTo = ({ x, y }) => ({ type: "pointerMove", x, y, duration: 0 });
  const button = (type) => ({ type, button: 0 });
  return {
    goto: (url) => tell("url", { url }),
    reload: () => tell("refresh"),
    evaluate: (work, ...args) => tell("execute/sync", { script: `return (${work})(...arguments)`, args }),
    press: (key) => act("key", ["keyDown", "keyUp"].map((type) => ({ type, value: WEBDRIVER_KEYS[key] ?? key }))),
    stroke: ([first, ...rest]) => act("pointer", [moveTo(first), button("pointerDown"), ...rest.map(moveTo), button("pointerUp")]),
    close: () => ask("DELETE", session).finally(end),
  };
}

const lacking = (...programs) => programs.filter((program) => !onPath(program));

export const BROWSERS = [
  { name: "Firefox", missing: lacking("firefox-esr"), start: startFirefox },
  { name: "WebKit", missing: lacking("WebKitWebDriver", "xvfb-run", "xauth"), start: startWebKit },
];
