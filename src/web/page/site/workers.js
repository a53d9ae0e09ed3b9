// The workers that run the engine: starting them, stopping them, and replacing one that has died.

import { ApiError } from "../api.js";
import { newKey } from "../keys.js";
import { tabMemory } from "../memory.js";
import { fetchModule } from "./engine.js";

/** @typedef {import("./engine.js").Reply} Reply */

/** Work that is no longer wanted may take this long to end by itself, which is cheaper than a new worker. */
const GRACE_MS = 250;
/** Each takes some tens of megabytes. Further errands wait their turn. */
const MOST_BUSY = 3;
const MOST_IDLE = 2;

/** Fires "progress", whose `detail` is the share of the engine that has come, and "arrived". */
export const arrival = new EventTarget();

/** Clocks stand still while the page is closed, but a reload wins no time. */
const openedMs = (() => {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const time = (visit?.type === "reload" && Number(tabMemory.read("opened"))) || Date.now();
  tabMemory.write("opened", String(time));
  return time;
})();

/** @type {Promise<WebAssembly.Module> | null} */
let loading = null;

export function loadModule() {
  if (loading) return loading;
  loading = fetchModule((detail) => arrival.dispatchEvent(new CustomEvent("progress", { detail }))).catch((error) => {
    loading = null;
    const advice =
      typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError
        ? "This browser cannot run the engine. It needs WebAssembly with SIMD, which a newer one has"
        : "The engine has not arrived. The first visit needs a network: check it, and try again";
    throw new ApiError("offline", `${advice} (${error.message})`);
  });
  loading.then(() => arrival.dispatchEvent(new Event("arrived"))).catch(() => {});
  return loading;
}

export class EngineWorker {
  /** @type {ApiError | null} why it answers no more */
  death = null;
  /** @type {{resolve: (reply: Reply) => void, reject: (error: ApiError) => void}[]} */
  #waiting = [];
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const lock = `cardsharp.worker.${newKey()}`;
    this.#worker.addEventListener("message", ({ data }) => {
      if (data.reply) this.#waiting.shift()?.resolve(data.reply);
      else if (data.isLocked) navigator.locks.request(lock, () => this.end("the browser has ended it")).catch(() => {});
      else this.end(data.failure);
    });
    this.#worker.addEventListener("error", (event) => this.end(event.message ?? "it could not be started"));
    this.#worker.postMessage({ module, openedMs, lock });
  }

  /**
   * @param {import("./engine.js").Message} message
   * @returns {Promise<Reply>}
   */
  ask(message) {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage(message);
    });
  }

  /** @param {string} why */
  end(why) {
    this.death ??= new ApiError("internal", `the engine has stopped, and the game is as it was: ${why}`);
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(this.death);
  }
}

/** @type {EngineWorker[]} */
let idle = [];
/** @type {Set<Promise<unknown>>} */
const busy = new Set();

/** Has a worker ready for the next errand, so that it need not wait for one. */
export async function prepareHelper() {
  const module = await loadModule();
  if (idle.some(({ death }) => !death)) return;
  idle = [new EngineWorker(module)];
  await idle[0].ask({ order: { type: "warm-up" } }).catch(() => {});
}

/**
 * Has a worker of its own do an errand. A busy worker hears nothing, so `signal` stops the work by ending it.
 * @param {import("./engine.js").Order} order
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function runErrand(order, signal, mayRetry = true) {
  const module = await loadModule();
  while (busy.size >= MOST_BUSY) await Promise.race(busy).catch(() => {});
  signal?.throwIfAborted();
  idle = idle.filter(({ death }) => !death);
  const helper = idle.pop() ?? new EngineWorker(module);
  let grace = 0;
  const stop = () => (grace = setTimeout(() => helper.end("it was told to"), GRACE_MS));
  signal?.addEventListener("abort", stop);
  const work = helper.ask({ order });
  busy.add(work);
  try {
    const reply = await work;
    if (idle.length < MOST_IDLE) idle.push(helper);
    else helper.end("it is not needed");
    return reply;
  } catch (error) {
    if (mayRetry && !signal?.aborted) return runErrand(order, signal, false);
    prepareHelper();
    throw error;
  } finally {
    busy.delete(work);
    clearTimeout(grace);
    signal?.removeEventListener("abort", stop);
  }
}
