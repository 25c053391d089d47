import { expect } from "@playwright/test";

/** Gives the rows of the page's database, after putting `changes` in. */
export function storedRows(page, changes = {}) {
  return page.evaluate(async (changes) => {
    const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open("gezi"));
    const transaction = database.transaction("rows", "readwrite");
    const table = transaction.objectStore("rows");
    for (const [key, value] of Object.entries(changes)) table.put(value, key);
    const [keys, values] = [table.getAllKeys(), table.getAll()];
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    database.close();
    return Object.fromEntries(keys.result.map((key, index) => [key, values.result[index]]));
  }, changes);
}

export const untilStored = (page, actions) =>
  expect.poll(async () => Object.values(await storedRows(page))).toContain(actions);

/** Waits until the page has finished its reads and writes, and has begun no more. */
export function untilStorageRests(page) {
  return page.evaluate(async () => {
    const { transaction } = IDBDatabase.prototype;
    const opening = indexedDB.open("gezi");
    const database = await new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result)));
    let isBusy = true;
    IDBDatabase.prototype.transaction = function (...given) {
      isBusy = true;
      return transaction.apply(this, given);
    };
    while (isBusy) {
      isBusy = false;
      // A writing transaction waits for all earlier ones.
      await new Promise((resolve) => (transaction.call(database, "rows", "readwrite").oncomplete = resolve));
      // Unlike a timer, this runs while the clock is frozen.
      await scheduler.postTask(() => {}, { delay: 50 });
    }
    IDBDatabase.prototype.transaction = transaction;
    database.close();
  });
}

/** From the next load on, the database opens only once `window.letOpen()` is called. */
export function holdOpening(page) {
  return page.addInitScript(() => {
    const allowed = new Promise((resolve) => (window.letOpen = resolve));
    const { set } = Object.getOwnPropertyDescriptor(IDBRequest.prototype, "onsuccess");
    Object.defineProperty(IDBOpenDBRequest.prototype, "onsuccess", {
      set(handler) {
        set.call(this, (event) => allowed.then(() => handler(event)));
      },
    });
  });
}
