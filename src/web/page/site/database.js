// The saved games in IndexedDB, which all tabs share. Each has the text of the binary's file.

import { newKey } from "../keys.js";

/** @typedef {import("./engine.js").Saved} Saved */

const [NAME, VERSION] = ["cardsharp", 1];
/** `marks` has one entry, which every write replaces or removes. While it stays, a tab need not read the games again. */
const STORES = ["games", "marks"];
const MARK = "last-write";

/** @type {Promise<IDBDatabase> | null} */
let opening = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Gives the work's result once the transaction is on the disk. A browser may drop the connection at any time.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore, marks: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work, mayRetry = true) {
  try {
    const transaction = (await (opening ??= open())).transaction(STORES, mode, { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [games, marks] = STORES.map((name) => transaction.objectStore(name));
    return (await Promise.all([work(games, marks), done]))[0];
  } catch (error) {
    opening?.then((database) => database.close()).catch(() => {});
    opening = null;
    if (mayRetry) return transact(mode, work, false);
    throw error;
  }
}

/** @type {string | null} the mark up to which this tab has seen everything */
let seen = null;

/**
 * All games, or null if nobody else has written since the last reading.
 * @returns {Promise<Map<string, Saved> | null>}
 */
export async function readGames() {
  const { mark, all } = await transact("readonly", async (games, marks) => {
    const mark = await result(marks.get(MARK));
    if (mark === seen) return { mark, all: null };
    const [ids, values] = await Promise.all([result(games.getAllKeys()), result(games.getAll())]);
    return { mark, all: new Map(ids.map((id, index) => [String(id), values[index]])) };
  });
  seen = mark ?? null;
  return all;
}

/**
 * Writes or deletes a game, unless its text is no longer `expected`. Then it gives false.
 * @param {import("./engine.js").Change} change
 * @param {string | undefined} expected
 */
export async function replaceGame({ id, saved }, expected) {
  const mark = newKey();
  const { isWritten, before } = await transact("readwrite", async (games, marks) => {
    const [stored, before] = await Promise.all([result(games.get(id)), result(marks.get(MARK))]);
    if (stored?.text !== expected) return { isWritten: false, before };
    if (saved) {
      games.put(saved, id);
      marks.put(mark, MARK);
    } else {
      // Deleting must need no room, since it is how room is made.
      games.delete(id);
      marks.delete(MARK);
    }
    return { isWritten: true, before };
  });
  seen = isWritten && before === seen ? mark : null;
  return isWritten;
}
