import assert from "node:assert/strict";
import { openGame, pageTest, server } from "../fixture.js";
import { askIn } from "../static-host.js";
import { button, DESKTOP, MIDDLEGAME, move, PATIENCE_MS, press, says, stands } from "../support.js";

const against = (think_ms) => ({ white: { draws: 0 }, black: { engine: true, draws: 0, think_ms } });

/** Lists each order that is given to a worker, and whether that worker has answered it or been ended. */
const watchOrders = (page) =>
  page.addInitScript(() => {
    window.orders = [];
    const { postMessage, terminate } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.order) window.orders.push({ type: message.order.type, worker: this });
      // It stands in for a search that never ends.
      if (message.order?.type !== window.endless) postMessage.call(this, message);
    };
    Worker.prototype.terminate = function () {
      this.isEnded = true;
      terminate.call(this);
    };
    window.endless = "none";
  });

const isEnded = (page, type) =>
  page.waitForFunction((type) => window.orders.findLast((order) => order.type === type)?.worker.isEnded, type);

pageTest("a takeback stops the engine's search, and leaving stops a review", DESKTOP, async (page) => {
  await watchOrders(page);
  await openGame(page, await server.api("/games", against(10_000)));
  await move(page, "e2e4");
  await says(page, "is thinking");
  await press(button(page, "Take back"));
  await stands(page, "P", "e2");
  await isEnded(page, "decide");

  await page.evaluate(() => (window.endless = "analyse"));
  await openGame(page, await server.act(await server.api("/games", { fen: MIDDLEGAME }), { type: "resign" }));
  await page.waitForFunction(() => window.orders.some(({ type }) => type === "analyse"));
  await page.evaluate(() => (location.hash = "#/"));
  await isEnded(page, "analyse");
});

pageTest("workers that die are started again, and the game goes on", DESKTOP, async (page) => {
  await openGame(page, await server.api("/games", against(50)));
  const answered = (revision) => page.locator(`.game[data-revision="${revision}"]`).waitFor();
  const inEachWorker = (work) => Promise.all(page.workers().map((worker) => worker.evaluate(work).catch(() => {})));
  await move(page, "a2a3");
  await answered(2);

  const ended = page.workers().map((worker) => worker.waitForEvent("close", { timeout: PATIENCE_MS }));
  assert.ok(ended.length >= 2);
  await inEachWorker(() => self.close());
  await move(page, "h2h3");
  await Promise.all([answered(4), ...ended]);

  // Each fails in the middle of its next order, when the engine asks for the time.
  await inEachWorker(() => {
    performance.now = () => {
      throw new Error("broken");
    };
  });
  await move(page, "a1a2");
  await answered(6);
  assert.equal(await page.locator("#alert").textContent(), "");
});

pageTest("a hint at one screen needs the hand to be up, also in another worker", DESKTOP, async (page) => {
  const game = await server.act(await server.api("/games", { fen: MIDDLEGAME }), "Nf3");
  await page.goto(server.url);
  const ask = (route, body) => askIn(page, server.url, `/games/${game.id}${route}`, body);
  await assert.rejects(ask("/hint"), /hand/);
  await ask("/actions", { revision: game.revision, action: { type: "reveal" } });
  assert.ok((await ask("/hint")).steps.length > 0);
});

pageTest("a flag falls although no server is there to say so", DESKTOP, async (page) => {
  await openGame(page, await server.api("/games", { clock: { seconds: 1 } }));
  await move(page, "e2e4");
  await says(page, "White wins on time");
});
