// Measures the table's two latency targets: CARDSHARP=path/to/binary node latency.js
// The exit status is 1 if one is missed. Run it on an idle machine.

import { MIDDLEGAME, move, newPage, phase, DESKTOP, startBrowser, startServer } from "./support.js";

const MOVE_TARGET_MS = 50;
const REQUEST_TARGET_MS = 200;
const MOVES = 30;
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
      await page.getByLabel("Take back").click();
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
    await new Promise((resume) => setTimeout(resume, Math.random() * 2 * PAUSE_MS));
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

const server = await startServer();
try {
  report("A move shows", await timeMoves(server), MOVE_TARGET_MS);
  report(`Requests with ${GAMES} games and the engine thinking`, await timeRequests(server), REQUEST_TARGET_MS);
} finally {
  server.stop();
}
