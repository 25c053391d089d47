// Makes on purpose the delays that a busy machine makes now and then. `GEZI_LAG` names them, with commas between.

/** After an input, draws no frame for a while or until a test waits for one. So several inputs fall between two frames. */
function frames() {
  const HOLD_MS = 400;
  const [realFrame, now] = [requestAnimationFrame.bind(window), performance.now.bind(performance)];
  const waiting = new Map();
  let [lastId, heldUntil] = [0, 0];
  function draw(id, time) {
    if (now() < heldUntil) return void realFrame((time) => draw(id, time));
    const callback = waiting.get(id);
    if (waiting.delete(id)) callback(time);
  }
  function request(callback) {
    const id = ++lastId;
    waiting.set(id, callback);
    realFrame((time) => draw(id, time));
    return id;
  }
  window.requestAnimationFrame = request;
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.releaseFrames = () => (heldUntil = 0);
  const hold = ({ isTrusted }) => isTrusted && now() > heldUntil + 50 && (heldUntil = now() + HOLD_MS);
  for (const input of ["keydown", "pointerup"]) addEventListener(input, hold, { capture: true });

  // Chromium reports a closed dialog with a frame too.
  function reportLater(event) {
    if (!event.isTrusted) return;
    event.stopPropagation();
    request(() => event.target.dispatchEvent(new Event("close")));
  }
  addEventListener("close", reportLater, { capture: true });
}

/** Holds back each response, and so each part. */
function network() {
  const DELAY_MS = 200;
  const [realFetch, realTimeout] = [fetch.bind(window), setTimeout.bind(window)];
  window.fetch = async (...given) => {
    const response = await realFetch(...given);
    await new Promise((resolve) => realTimeout(resolve, DELAY_MS));
    return response;
  };
}

/** Has each transaction wait behind one that only reads for a while. */
function storage() {
  const DELAY_MS = 100;
  const { transaction } = IDBDatabase.prototype;
  const now = performance.now.bind(performance);
  let busyUntil = 0;
  IDBDatabase.prototype.transaction = function (stores, ...given) {
    if (now() >= busyUntil) {
      const until = (busyUntil = now() + DELAY_MS);
      const store = transaction.call(this, stores, "readwrite").objectStore([stores].flat()[0]);
      const read = () => now() < until && (store.count("").onsuccess = read);
      read();
    }
    return transaction.call(this, stores, ...given);
  };
}

/** Hands each task to its worker late. */
function worker() {
  const DELAY_MS = 200;
  const [{ postMessage }, realTimeout] = [Worker.prototype, setTimeout.bind(window)];
  Worker.prototype.postMessage = function (...given) {
    realTimeout(() => postMessage.apply(this, given), DELAY_MS);
  };
}

const LAGS = { frames, network, storage, worker };

/** Slows every page that this browser opens from now on. */
export function addLag(browser) {
  const lags = (process.env.GEZI_LAG?.split(",").filter(Boolean) ?? []).map((name) => {
    if (name in LAGS) return LAGS[name];
    throw new Error(`GEZI_LAG has "${name}", which is none of ${Object.keys(LAGS).join(", ")}`);
  });
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    for (const lag of lags) await context.addInitScript(lag);
    return context;
  };
  return browser;
}
