// Measures the static site against its targets: CARDSHARP=release/binary CARDSHARP_SITE=built/site node site-figures.js
// The exit status is 1 if one is missed. Run it on an idle machine that has POSIX signals.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { askIn, benchIn, startHost } from "./static-host.js";
import { button, menu, MIDDLEGAME, move, newPage, PHONE, press, startBrowser } from "./support.js";

const MOST_MEGABYTES = 6;
const LEAST_SPEED_PERCENT = 45;
const RULING_MS = 200;
const ANSWER_MS = 1000;
/** A page whose main thread is held for longer feels frozen. */
const FREEZE_MS = 250;
const BENCH_RUNS = 3;
const LEVELS = [400, 800, 1200];
const MOVES = 10;
const ONE_CARD_IN = 5;
/** Of every eight milliseconds the browser gets two. */
const THROTTLE = { runMs: 2, stopMs: 6 };

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

function report(text, isMet = true) {
  console.log(isMet ? text : `${text}: MISSED`);
  if (!isMet) process.exitCode = 1;
}

function spread(times) {
  const [median, high, worst] = [0.5, 0.95, 1].map((share) => Math.round(quantile(times, share)));
  return `median ${median} ms, 95% within ${high} ms, worst ${worst} ms (${times.length} samples)`;
}

/** Chromium's own throttle leaves workers at full speed, so the browser's processes are stopped and started instead. */
async function throttled(browser, work) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const isDone = new Int32Array(new SharedArrayBuffer(4));
  const switcher = new Worker(new URL(import.meta.url), {
    workerData: { ids: processInfo.map(({ id }) => id), isDone },
  });
  try {
    await work();
  } finally {
    isDone[0] = 1;
    await once(switcher, "exit");
  }
}

function switchProcesses({ ids, isDone }) {
  function signal(name, ms) {
    for (const id of [...ids]) {
      try {
        process.kill(id, name);
      } catch {
        ids.splice(ids.indexOf(id), 1);
      }
    }
    Atomics.wait(isDone, 0, 0, ms);
  }
  while (!isDone[0]) {
    signal("SIGSTOP", THROTTLE.stopMs);
    signal("SIGCONT", THROTTLE.runMs);
  }
}

/** The best of some runs, taken in turn. It gives the site's nodes per second. */
async function compareBench(page, url) {
  const [natives, sites] = [[], []];
  for (let run = 0; run < BENCH_RUNS; run++) {
    natives.push(JSON.parse(execFileSync(process.env.CARDSHARP, ["bench", "--json"])));
    sites.push(await benchIn(page, url));
  }
  const [native, site] = [natives, sites].map((runs) => runs.toSorted((a, b) => b.nps - a.nps)[0]);
  const percent = Math.round((100 * site.nps) / native.nps);
  report(`Bench: ${site.nodes} nodes, and ${native.nodes} natively`, site.nodes === native.nodes);
  report(
    `Speed: ${site.nps} nodes/s, ${percent}% of ${native.nps} with ${native.tier}`,
    percent >= LEAST_SPEED_PERCENT,
  );
  return site.nps;
}

/** Some cards of every family, each in its own example and in a middlegame. */
async function timeRulings(page, url) {
  const { cards } = await askIn(page, url, "/cards");
  const sample = cards.filter((_, index) => index % ONE_CARD_IN === 0);
  const questions = sample.flatMap(({ card, fen }) => [fen, MIDDLEGAME].map((position) => ({ card, position })));
  const rulings = await page.evaluate(
    async ([url, questions]) => {
      const [{ request }, rulings] = [await import(`${url}api.js`), []];
      for (const body of questions) {
        const start = performance.now();
        const { ruling } = await request("POST", "/referee", { body });
        rulings.push({ ms: performance.now() - start, hasProof: ruling.proof.length > 0 });
      }
      return rulings;
    },
    [url, questions],
  );
  for (const [what, some] of [
    ["A ruling", rulings],
    ["A ruling with a proof", rulings.filter(({ hasProof }) => hasProof)],
  ]) {
    const times = some.map(({ ms }) => ms);
    report(`${what}: ${spread(times)}`, quantile(times, 0.5) <= RULING_MS);
  }
}

/** From the player's last tap until the page waits for the player again, in a game of random moves with all cards. */
async function timeAnswers(page, url, elo) {
  const { id } = await askIn(page, url, "/games", { fen: MIDDLEGAME, seed: elo, black: { engine: true, elo } });
  await page.goto(`${url}#/game/${id}`);
  const times = [];
  while (times.length < MOVES) {
    const game = await askIn(page, url, `/games/${id}`);
    if (game.result) return times;
    const plain = game.moves.filter((each) => each.length === 4);
    if (game.phase === "move") await move(page, plain[Math.floor(Math.random() * plain.length)]);
    else if (game.phase === "return") await press(page.locator(".placement").first());
    else await press(button(page, { attack: "Pass", answer: "Accept" }[game.phase]));
    await page.locator(`.game:not([data-revision="${game.revision}"], [data-phase="waiting"])`).waitFor();
    const took = await page.evaluate(() => window.shownAt - window.tappedAt);
    if ((await askIn(page, url, `/games/${id}`)).revision > game.revision + 1) times.push(took);
  }
  await menu(page, "Resign", "Resign");
  await page.locator(".review .moment").or(page.getByText("Nothing stood out")).first().waitFor();
  return times;
}

function watchPage() {
  window.tasks = [0];
  new PerformanceObserver((list) => window.tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: "longtask",
  });
  addEventListener("pointerup", ({ timeStamp }) => (window.tappedAt = timeStamp), true);
  const shown = () => (window.shownAt = performance.now());
  new MutationObserver(shown).observe(document, { subtree: true, attributeFilter: ["data-revision"] });
}

async function measure() {
  const [host, browser] = [await startHost(process.env.CARDSHARP_SITE), await startBrowser()];
  try {
    const page = await newPage(browser, PHONE);
    await page.addInitScript(watchPage);
    await page.goto(host.url);
    await page.getByText("Ready to work without a network").waitFor();
    const megabytes = host.sent.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6;
    report(`First load: ${megabytes.toFixed(2)} MB from a host that compresses nothing`, megabytes <= MOST_MEGABYTES);
    const speed = await compareBench(page, host.url);

    // What follows has new workers, as a visit does.
    await throttled(browser, async () => {
      const start = performance.now();
      await page.reload();
      await button(page, "Start the game").waitFor();
      report(`Throttled, a later visit is ready in ${Math.round(performance.now() - start)} ms`);
      for (const elo of LEVELS) {
        const times = await timeAnswers(page, host.url, elo);
        report(`The engine at ${elo} answers: ${spread(times)}`, Math.max(...times) <= ANSWER_MS);
      }
      await timeRulings(page, host.url);
      const longest = Math.max(...(await page.evaluate(() => window.tasks)));
      report(`The page's longest task: ${longest} ms`, longest <= FREEZE_MS);
      report(`The throttle slowed the search ${(speed / (await benchIn(page, host.url, 13)).nps).toFixed(1)} times`);
    });
  } finally {
    await browser.close();
  }
}

if (isMainThread) await measure();
else switchProcesses(workerData);
