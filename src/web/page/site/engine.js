// The WebAssembly module: fetching it, and talking to one instance of it. src/site/messages.rs has the messages.

/** @typedef {{text: string, time: number}} Saved */
/** @typedef {{id: string, saved: Saved | null}} Change */
/** @typedef {{type: string, [field: string]: unknown}} Order */
/** @typedef {{games?: Change[], order: Order}} Message */
/** @typedef {{id: string, revision: number, flag_falls_in_ms: number | null, turn: Order | null}} News */
/**
 * @typedef {object} Reply
 * @property {string | null} json
 * @property {string | null} text
 * @property {{code: string, error: string} | null} fault
 * @property {Order | null} errand
 * @property {News | null} news
 * @property {Change[]} changes
 */

/**
 * It is unpacked here, so that it travels compressed from any host, which need not know its media type either.
 * @param {(share: number) => void} progress
 */
export async function fetchModule(progress) {
  const { ok, status, body, headers } = await fetch(new URL("engine.bin", import.meta.url));
  if (!ok || !body) throw new Error(`the host answered ${status}`);
  const length = Number(headers.get("Content-Length"));
  let arrived = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      arrived += chunk.length;
      if (length > 0) progress(arrived / length);
      next.enqueue(chunk);
    },
  });
  const unpacked = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * The function that it gives throws if the engine fails, and must not be called again after that.
 * @param {WebAssembly.Module} module
 * @param {number} openedMs the clocks of games that were saved since then have been running
 * @returns {(message: Message) => Reply}
 */
export function openEngine(module, openedMs) {
  const platform = {
    steady_ms: () => performance.now(),
    epoch_ms: () => Date.now(),
    random_bits: () => crypto.getRandomValues(new BigUint64Array(1))[0],
  };
  const engine = /** @type {any} */ (new WebAssembly.Instance(module, { platform }).exports);
  const buffer = () => new Uint8Array(engine.memory.buffer, engine.site_buffer() >>> 0, engine.site_length());
  const read = () => new TextDecoder().decode(buffer());
  engine.site_open(openedMs);
  return (message) => {
    const bytes = new TextEncoder().encode(JSON.stringify(message));
    engine.site_resize(bytes.length);
    buffer().set(bytes);
    try {
      engine.site_answer();
    } catch (cause) {
      throw new Error(read() || String(cause), { cause });
    }
    return JSON.parse(read());
  };
}
