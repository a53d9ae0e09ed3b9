// The one worker that keeps the table. It never searches for long, and what it changes counts only once it is kept.

import { shelf } from "./shelf.js";
import { EngineWorker, loadModule } from "./workers.js";

/** @typedef {import("./engine.js").Reply} Reply */

/** @type {EngineWorker | undefined} */
let worker;
/** @type {Map<string, string>} the text of each game, as that worker has it */
const known = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {import("./engine.js").Change[]} changes */
function note(changes) {
  for (const { id, saved } of changes) {
    if (saved) known.set(id, saved.text);
    else known.delete(id);
  }
}

/** @param {import("./engine.js").Order} order */
async function ask(order) {
  const module = await loadModule();
  if (!worker || worker.death) {
    worker = new EngineWorker(module);
    known.clear();
  }
  const present = await shelf.games();
  const games = [...new Set([...present.keys(), ...known.keys()])]
    .filter((id) => present.get(id)?.text !== known.get(id))
    .map((id) => ({ id, saved: present.get(id) ?? null }));
  const reply = await worker.ask({ games, order });
  note([...games, ...reply.changes]);
  return reply;
}

/**
 * If the worker dies, or another tab has saved first, nothing has happened yet, and the order is given again.
 * @param {import("./engine.js").Order} order
 * @returns {Promise<Reply>}
 */
async function carryOut(order) {
  const reply = await ask(order).catch((error) => (worker?.death ? ask(order) : Promise.reject(error)));
  for (const change of reply.changes) if (!(await shelf.keep(change))) return carryOut(order);
  return reply;
}

/**
 * Orders are carried out one after the other.
 * @param {import("./engine.js").Order} order
 * @param {AbortSignal} [signal] withdraws it, if its turn has not come
 */
export function tellKeeper(order, signal) {
  const reply = queue.then(() => signal?.throwIfAborted()).then(() => carryOut(order));
  queue = reply.catch(() => {});
  return reply;
}
