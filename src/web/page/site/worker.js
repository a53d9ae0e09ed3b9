// A worker's whole life: it is given the module, and then answers one message after the other.

import { openEngine } from "./engine.js";

/** @type {ReturnType<typeof openEngine> | undefined} */
let answer;

addEventListener("message", ({ data }) => {
  try {
    if (answer) return postMessage({ reply: answer(data) });
    answer = openEngine(data.module, data.openedMs);
    // The lock is held for life. Its release is the only sign of a worker that the browser has ended.
    navigator.locks?.request(data.lock, () => new Promise(() => postMessage({ isLocked: true }))).catch(() => {});
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
});
