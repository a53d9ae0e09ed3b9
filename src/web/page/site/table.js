// What the server does for api.js, done in this browser: requests, the engine's turns, and the news of a game.

import { ApiError, RETRY_MS } from "../api.js";
import { tellKeeper } from "./keeper.js";
import { runErrand } from "./workers.js";

/** @typedef {import("./engine.js").Order} Order */
/** @typedef {import("./engine.js").Reply} Reply */

/** An event has a game's path as its name. It means a change, or with a `detail` why the engine stopped short. */
const news = new EventTarget();
const otherTabs = new BroadcastChannel("cardsharp.games");
/** @type {Map<string, {revision: number, stop: AbortController}>} the games in which the engine is at work */
const thinking = new Map();

/**
 * @param {string} id
 * @param {unknown} [detail]
 */
const tell = (id, detail) => news.dispatchEvent(new CustomEvent(`/games/${id}`, { detail }));

otherTabs.addEventListener("message", ({ data }) => tell(data));

/** @param {Reply} reply */
function succeeded(reply) {
  if (reply.fault) throw new ApiError(reply.fault.code, reply.fault.error);
  return reply;
}

/**
 * @param {Order} order
 * @param {AbortSignal} [signal]
 */
async function atTable(order, signal) {
  const reply = await tellKeeper(order, signal);
  for (const { id } of reply.changes) {
    tell(id);
    otherTabs.postMessage(id);
  }
  if (reply.news) steerEngine(reply.news);
  return succeeded(reply);
}

/**
 * Whoever looks at a game sets its engine going. A takeback or a resignation stops a search that it has made useless.
 * @param {import("./engine.js").News} news
 */
async function steerEngine({ id, revision, turn }) {
  if (thinking.get(id)?.revision === revision) return;
  thinking.get(id)?.stop.abort();
  thinking.delete(id);
  if (!turn) return;
  const stop = new AbortController();
  thinking.set(id, { revision, stop });
  try {
    const { errand } = succeeded(await runErrand(turn, stop.signal));
    if (errand) await atTable(errand, stop.signal);
  } catch (error) {
    if (stop.signal.aborted) return;
    thinking.delete(id);
    tell(id, error);
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 */
async function answer(method, path, body, signal) {
  const reply = await atTable({ type: "request", method, path, body: JSON.stringify(body) }, signal);
  return reply.errand ? succeeded(await runErrand(reply.errand, signal)) : reply;
}

/** @type {typeof import("../api.js").request} */
export function request(method, path, { body, signal } = {}) {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new ApiError("offline", "The table did not answer in time."));
    if (signal?.aborted) return giveUp();
    signal?.addEventListener("abort", giveUp);
    answer(method, path, body, signal)
      .then(({ json, text }) => resolve(json === null ? text : JSON.parse(json)))
      .catch(reject)
      .finally(() => signal?.removeEventListener("abort", giveUp));
  });
}

/** @type {typeof import("../api.js").follow} */
export function follow(path, _keys, on, until) {
  let timer = 0;

  /** @param {number} ms */
  function readIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(read, ms);
  }

  /** @param {ApiError} error */
  function failed(error) {
    if (until.aborted) return;
    on.fault(error);
    if (error.code !== "not-found") readIn(RETRY_MS);
  }

  function read() {
    clearTimeout(timer);
    if (until.aborted || document.hidden) return;
    answer("GET", path, undefined, until).then((reply) => {
      if (until.aborted) return;
      const flagFallsIn = reply.news?.flag_falls_in_ms;
      if (typeof flagFallsIn === "number") readIn(flagFallsIn + 1);
      on.state(JSON.parse(String(reply.json)));
    }, failed);
  }

  /** @param {Event & {detail?: ApiError}} event */
  const heard = ({ detail }) => (detail ? failed(detail) : read());
  news.addEventListener(path, heard, { signal: until });
  document.addEventListener("visibilitychange", read, { signal: until });
  read();
}
