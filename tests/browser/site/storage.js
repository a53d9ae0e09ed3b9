import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, isInView, openGame, pageTest, server } from "../fixture.js";
import { askIn } from "../static-host.js";
import { button, DESKTOP, link, move, phase, PHONE, press, says, stands } from "../support.js";

const WITHOUT_CARDS = { white: { draws: 0 }, black: { draws: 0 } };
const playedIn = (game) => game.frames.slice(1).map(({ text }) => text);

async function rescued(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(button(page, "Download the game"))]);
  return readFileSync(await download.path(), "utf8");
}

/** For one tab alone, and at once. As with a real quota, the write is accepted and the transaction then fails. */
const fillStorage = (page) =>
  page.addInitScript(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
      if (!window.isFull) return put.apply(this, given);
      if (this.name !== "games") return;
      Object.defineProperty(this.transaction, "error", { value: new DOMException("", "QuotaExceededError") });
      queueMicrotask(() => this.transaction.abort());
    };
  });

pageTest("a tab that is closed while the engine thinks leaves the move, and the clock waits", DESKTOP, async (page) => {
  const first = await page.context().newPage();
  await first.goto(server.url);
  const settings = { ...WITHOUT_CARDS, black: { engine: true, draws: 0, think_ms: 1500 }, clock: { seconds: 600 } };
  await openGame(first, await askIn(first, server.url, "/games", settings));
  await move(first, "e2e4");
  await says(first, "is thinking");
  await first.close();

  await page.goto(new URL("/blank", server.url).href);
  await page.evaluate(async (url) => {
    const { readGames, replaceGame } = await import(`${url}site/database.js`);
    const [[id, { text, time }]] = await readGames();
    const anHourAgo = JSON.parse(text);
    anHourAgo.running_clock.at.secs_since_epoch -= 3600;
    await replaceGame({ id, saved: { text: JSON.stringify(anHourAgo), time } }, text);
  }, server.url);
  await page.goto(server.url);
  await press(page.locator(".saved a"));
  await stands(page, "P", "e4");
  await says(page, "Your move");
});

pageTest("of two tabs that move at once one is refused, and both show the same game", DESKTOP, async (page) => {
  let game = await server.api("/games", WITHOUT_CARDS);
  await openGame(page, game);
  for (const moves of [
    ["e4", "d4"],
    ["e5", "d5"],
    ["Nf3", "Nc3"],
  ]) {
    const path = `/games/${game.id}/actions`;
    const [here, there] = moves.map((move) => ({ revision: game.revision, action: { type: "move", move } }));
    const outcomes = await Promise.allSettled([askIn(page, server.url, path, here), server.api(path, there)]);
    assert.deepEqual(outcomes.map(({ status }) => status).toSorted(), ["fulfilled", "rejected"]);
    game = outcomes.find(({ value }) => value).value;
    assert.deepEqual(playedIn(await server.api(`/games/${game.id}`)), playedIn(game));
    await page.locator(`.game[data-revision="${game.revision}"]`).waitFor();
  }
});

pageTest("a tab that is overtaken between reading and writing does not overwrite", DESKTOP, async (page) => {
  const game = await server.api("/games", WITHOUT_CARDS);
  await openGame(page, game);
  await page.exposeFunction("overtake", () => server.act(game, "d4"));
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = async function (message) {
      if (message.order?.method === "POST") {
        Worker.prototype.postMessage = post;
        await window.overtake();
      }
      post.call(this, message);
    };
  });
  await move(page, "e2e4");
  await page.getByRole("alert").getByText("another window").waitFor();
  await stands(page, "P", "d4");
  assert.deepEqual(playedIn(await server.api(`/games/${game.id}`)), ["d4"]);
});

pageTest("with storage full the game goes on, is offered as a file, and is saved later", PHONE, async (page) => {
  await page.goto(server.url);
  const [session, { origin }] = [await page.context().newCDPSession(page), new URL(server.url)];
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const game = await askIn(page, server.url, "/games", WITHOUT_CARDS);
  await openGame(page, game);
  await move(page, "e2e4 e7e5");
  await says(page, "White to move");
  await page.getByText("storage is full").waitFor();
  await assertAccessible(page);
  assert.ok(await isInView(page.locator(".prompt").getByText("White to move")));
  assert.match(await rescued(page), /1\. e4 e5/);
  assert.deepEqual((await server.api("/games")).games, []);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await move(page, "g1f3");
  await page.getByText("storage is full").waitFor({ state: "hidden" });
  assert.deepEqual(playedIn(await server.api(`/games/${game.id}`)), ["e4", "e5", "Nf3"]);
});

pageTest("an unsaved game with which another tab has gone on is kept beside that one", DESKTOP, async (page) => {
  await fillStorage(page);
  await server.api("/games", { white: { name: "Old" } });
  const game = await server.api("/games", WITHOUT_CARDS);
  await openGame(page, game);
  await page.evaluate(() => (window.isFull = true));
  await move(page, "e2e4");
  await page.getByText("storage is full").waitFor();
  await server.act(game, "d4");
  await press(link(page, "cardsharp"));
  await press(button(page, "Delete Old – Black"));
  await page.evaluate(() => (window.isFull = false));
  await press(button(page, "Delete"));
  await page.getByText("storage is full").waitFor({ state: "hidden" });
  const kept = await Promise.all((await server.api("/games")).games.map(({ id }) => server.api(`/games/${id}`)));
  assert.deepEqual(kept.map(playedIn).toSorted(), [["d4"], ["e4"]]);
});

pageTest("with storage forbidden it says so, plays, and its file goes on elsewhere", DESKTOP, async (page, device) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get: refuse });
  });
  await page.goto(server.url);
  await page.getByText("does not let the page save").waitFor();
  await press(button(page, "Start the game"));
  await move(page, "a2a3");
  await page.locator('.game[data-revision="2"]').waitFor();
  const held = await page.locator(".card").evaluateAll((cards) => cards.map((each) => each.dataset.card));
  const file = { name: "game.pgn", mimeType: "text/plain", buffer: Buffer.from(await rescued(page)) };

  const other = await device(DESKTOP);
  await other.goto(server.url);
  await other.locator('input[accept*=".pgn"]').setInputFiles(file);
  await stands(other, "P", "a3");
  await phase(other, "move");
  assert.deepEqual(await other.locator(".card").evaluateAll((cards) => cards.map((each) => each.dataset.card)), held);
});

pageTest("the first layout of the browser's database opens, with each format of a game", DESKTOP, async (page) => {
  const texts = [1, 2, 3].map((n) =>
    readFileSync(new URL(`../../web/saved-format-${n}.json`, import.meta.url), "utf8"),
  );
  await page.goto(new URL("/blank", server.url).href);
  await page.evaluate(
    (texts) =>
      new Promise((resolve) => {
        const request = indexedDB.open("cardsharp", 1);
        request.onupgradeneeded = () => {
          const games = request.result.createObjectStore("games");
          request.result.createObjectStore("marks");
          texts.forEach((text, index) => games.put({ text, time: 1e12 }, `000000000${index}`));
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    [...texts, "{"],
  );
  await page.goto(server.url);
  await page.getByText("cannot read the game 0000000003 in this browser").waitFor();
  assert.equal(await page.locator(".saved a").count(), texts.length);
});
