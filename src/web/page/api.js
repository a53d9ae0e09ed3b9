// The one way to the table: requests, and the news of a game. No other module knows what carries them.

const API = "api/v1";
/** The table is never silent for more than five seconds. */
const SILENCE_MS = 12_000;
export const RETRY_MS = 1000;

/** @typedef {{request: typeof request, follow: typeof follow}} Table */

/** @type {Table | null} */
let local = null;

/**
 * On the static site, the table is in this browser.
 * @param {Table} table
 */
export const useLocalTable = (table) => (local = table);

export const hasServer = () => !local;

/** An answer that is not a success; `code` is the table's, or "offline". */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * The answer as JSON, or as text if it is a record.
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {{body?: unknown, keys?: string[], signal?: AbortSignal}} options
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, keys = [], signal } = {}) {
  if (local) return local.request(method, path, { body, keys, signal });
  let response, answer;
  try {
    const headers = new Headers(keys.length > 0 ? { Authorization: `Bearer ${keys.map(encodeURIComponent)}` } : {});
    if (body !== undefined) headers.set("Content-Type", "application/json");
    response = await fetch(API + path, { method, signal, headers, body: JSON.stringify(body) });
    answer = await (response.ok && path.endsWith("/record") ? response.text() : response.json());
  } catch {
    const advice = "Check the network, and that “cardsharp serve” is running. Your games are saved.";
    throw new ApiError("offline", `The table does not answer. ${advice}`);
  }
  if (!response.ok) throw new ApiError(answer.code, answer.error);
  return answer;
}

/**
 * @typedef {object} Listener
 * @property {(game: import("./types.js").Game) => void} state also after each new connection
 * @property {(error: ApiError) => void} fault it goes on trying, unless the game is gone or closed to these keys
 */

/**
 * Tells of every change to a game, through lost connections and restarts, until `until` fires.
 * @param {string} path
 * @param {string[]} keys
 * @param {Listener} on
 * @param {AbortSignal} until
 * @returns {void}
 */
export function follow(path, keys, on, until) {
  if (local) return local.follow(path, keys, on, until);
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  function hangUp() {
    stream?.close();
    stream = undefined;
    clearTimeout(timer);
  }

  /** @param {ApiError} error */
  function failed(error) {
    hangUp();
    on.fault(error);
    if (error.code !== "forbidden" && error.code !== "not-found") timer = setTimeout(connect, RETRY_MS);
  }

  /** A stream does not say why it broke, but a request does. */
  async function broke() {
    const broken = stream;
    broken?.close();
    const error = await request("GET", path, { keys, signal: AbortSignal.timeout(2 * RETRY_MS) }).then(
      () => new ApiError("offline", "The connection was lost."),
      (cause) => cause,
    );
    if (broken === stream) failed(error);
  }

  function listen() {
    clearTimeout(timer);
    timer = setTimeout(broke, SILENCE_MS);
  }

  function connect() {
    hangUp();
    // A browser has only six connections for all its tabs.
    if (until.aborted || document.hidden) return;
    stream = new EventSource(`${API}${path}/events?key=${keys.map(encodeURIComponent)}`);
    stream.addEventListener("state", ({ data }) => {
      listen();
      on.state(JSON.parse(data));
    });
    stream.addEventListener("beat", listen);
    stream.addEventListener("fault", ({ data }) => failed(new ApiError(JSON.parse(data).code, JSON.parse(data).error)));
    stream.addEventListener("error", broke);
    listen();
  }

  document.addEventListener("visibilitychange", connect, { signal: until });
  for (const change of ["online", "offline"]) addEventListener(change, connect, { signal: until });
  until.addEventListener("abort", hangUp);
  connect();
}
