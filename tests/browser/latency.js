// Measures the table's three latency targets: CARDSHARP=path/to/binary node latency.js
// The exit status is 1 if one is missed. Run it on an idle machine.

import { randomBytes, randomInt } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { get } from "node:http";
import { createInterface } from "node:readline";
import { MIDDLEGAME, move, newPage, pause, phase, press, DESKTOP, startBrowser, startServer } from "./support.js";

const MOVE_TARGET_MS = 50;
const REQUEST_TARGET_MS = 200;
const PUSH_TARGET_MS = 100;
const MOVES = 30;
const PAIRS = 30;
const PLIES = 40;
/** Each game has a move about this often, as in bullet. */
const PLY_MS = 1000;
const GAMES = 20;
const LOAD_MS = 20_000;
const PAUSE_MS = 100;

/** The heaviest usual case: a middlegame with a hand of 100. */
const HEAVY = { fen: MIDDLEGAME, white: { draws: 100 } };

/**
 * @param {string} what
 * @param {number[]} times
 * @param {number} target
 */
function report(what, times, target) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, high, worst] = [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]);
  const figures = `median ${median.toFixed(1)} ms, 95% within ${high.toFixed(1)} ms, worst ${worst.toFixed(1)} ms`;
  console.log(`${what}: ${figures} (${times.length} samples, target ${target} ms)`);
  if (high > target) process.exitCode = 1;
}

/**
 * From the release of the pointer to the end of the first frame that has the piece on its way.
 * @param {Awaited<ReturnType<typeof startServer>>} server
 */
async function timeMoves(server) {
  const browser = await startBrowser();
  try {
    const page = await newPage(browser, { ...DESKTOP, reducedMotion: "no-preference" });
    const game = await server.api("/games", { ...HEAVY, black: { engine: true } });
    await page.goto(`${server.url}#/game/${game.id}`);
    await page.evaluate(() => {
      window.times = [];
      addEventListener("pointerup", ({ timeStamp }) => {
        const moved = document.querySelector('[aria-busy="true"] .piece[data-at="f3"]');
        if (moved) requestAnimationFrame(() => setTimeout(() => window.times.push(performance.now() - timeStamp)));
      });
    });
    for (let count = 0; count < MOVES; count++) {
      await move(page, "d2f3");
      await phase(page, "attack");
      await press(page.getByLabel("Take back"));
    }
    return await page.evaluate(() => window.times);
  } finally {
    await browser.close();
  }
}

/**
 * Every game keeps the engine thinking, while its page reads the state, sorts a card, takes back, moves and passes.
 * @param {Awaited<ReturnType<typeof startServer>>} server
 */
async function timeRequests(server) {
  const times = [];
  const end = performance.now() + LOAD_MS;
  /** @param {() => Promise<any>} request */
  async function timed(request) {
    await pause(Math.random() * 2 * PAUSE_MS);
    const start = performance.now();
    const answer = await request();
    times.push(performance.now() - start);
    return answer;
  }
  async function client() {
    let game = await server.api("/games", { ...HEAVY, black: { engine: true, think_ms: 10_000 } });
    while (performance.now() < end) {
      game = await timed(() => server.act(game, { type: "move", move: "Nf3" }));
      game = await timed(() => server.act(game, { type: "pass" }));
      game = await timed(() => server.api(`/games/${game.id}`));
      // The engine may have answered meanwhile; then the action is refused as stale, and is sent again.
      const act = (action) =>
        server.act(game, action).catch(async () => server.act(await server.api(`/games/${game.id}`), action));
      game = await timed(() => act({ type: "sort", card: game.hand.cards[0].card, pile: "later" }));
      game = await timed(() => act({ type: "take-back" }));
    }
  }
  await Promise.all(Array.from({ length: GAMES }, client));
  return times;
}

/**
 * One seat's stream of events. The function that it gives waits until the seat has been sent this revision.
 * @param {string} url
 */
function listen(url, signal) {
  const news = new EventEmitter();
  let latest = { revision: -1 };
  get(url, { signal }, (stream) => {
    const lines = createInterface(stream).on("error", () => {});
    lines.on("line", (line) => {
      if (!line.startsWith('data: {"id"')) return;
      latest = JSON.parse(line.slice("data: ".length));
      news.emit("state");
    });
  }).on("error", () => {});
  return async (revision) => {
    while (latest.revision < revision) await once(news, "state");
    return latest;
  };
}

/**
 * From the sending of a move until the other seat has read its new state, in games of random moves with the whole deck.
 * @param {Awaited<ReturnType<typeof startServer>>} server
 */
async function timePushes(server) {
  const times = [];
  async function pair() {
    const white = await server.api("/games", { host: "white", clock: { seconds: 900 } });
    const join = { type: "join", key: randomBytes(16).toString("hex") };
    const black = await server.act({ ...white, keys: { own: white.keys.invitation } }, join);
    const over = new AbortController();
    const seats = [white, black].map(({ id, keys }) =>
      listen(`${server.url}api/v1/games/${id}/events?key=${keys.own}`, over.signal),
    );
    let game = await seats[0](black.revision);
    for (let ply = 0; ply < PLIES && !game.result; ply++) {
      await pause(Math.random() * 2 * PLY_MS);
      const [otherSeat, start] = [seats[(ply + 1) % 2], performance.now()];
      const arrival = otherSeat(game.revision + 1).then(() => times.push(performance.now() - start));
      game = await server.act(game, game.moves[randomInt(game.moves.length)]);
      await arrival;
      if (game.phase === "attack") game = await server.act(game, "pass");
      game = await otherSeat(game.revision);
    }
    over.abort();
  }
  await Promise.all(Array.from({ length: PAIRS }, pair));
  return times;
}

const server = await startServer();
try {
  report(`A move reaches the other seat, with ${PAIRS} games`, await timePushes(server), PUSH_TARGET_MS);
  report("A move shows", await timeMoves(server), MOVE_TARGET_MS);
  report(`Requests with ${GAMES} games and the engine thinking`, await timeRequests(server), REQUEST_TARGET_MS);
} finally {
  server.stop();
}
