// What two people at one screen must be able to rely on.

import assert from "node:assert/strict";
import { doubleTap, isInView, openGame, pageTest, server } from "../fixture.js";
import {
  button,
  card,
  DESKTOP,
  KNIGHT_DOWN,
  menu,
  MIDDLEGAME,
  move,
  phase,
  PHONE,
  press,
  says,
  stacked,
  startCable,
} from "../support.js";

/** Ann may attack Ben, and holds a true card and a false one. */
async function attacking(page, ...actions) {
  const pgn = stacked({ fen: KNIGHT_DOWN, deck: "open-file,doubled-pawns,stonewall" });
  const game = await server.act(await server.api("/records", { pgn }), "Kd2", ...actions);
  await openGame(page, game);
  return game;
}

const OPEN_FILE = { type: "card", card: "open-file" };
const now = (game) => server.api(`/games/${game.id}`);

pageTest("a hand is up only while its owner alone needs the screen, and can be turned down", PHONE, async (page) => {
  await attacking(page);
  const turnUp = async () => {
    await press(button(page, "Show Ann’s cards"));
    await page.getByLabel("Find a card").fill("open file");
    await card(page, "open-file").waitFor();
  };
  const isDown = () => page.locator(".hand.covered:not(:has(.card))").waitFor();
  await turnUp();
  await press(button(page, "Hint"));
  await page.locator(".prompt .hint").waitFor();
  await press(button(page, "Hide cards"));
  await isDown();
  assert.equal(await page.locator(".prompt .hint").count(), 0);
  await turnUp();
  await page.reload();
  await isDown();
  await turnUp();
  await menu(page, "Offer a draw", "Ann");
  await says(page, "Ann offers a draw");
  await isDown();
  assert.equal(await page.getByRole("button", { name: /^Show/ }).count(), 0);
  await press(button(page, "Play on"));
  await turnUp();
  await press(card(page, "open-file"));
  await press(button(page, "Play card"));
  await says(page, "Ben, is that true for either side?");
  await press(button(page, "Contest"));
  await phase(page, "verdict");
  await isDown();
  assert.equal(await page.getByRole("button", { name: /^Show/ }).count(), 0);
});

pageTest("a double tap has one tap's effect", PHONE, async (page) => {
  let game = await attacking(page, OPEN_FILE);
  await doubleTap(button(page, "Contest"));
  assert.equal((await now(game)).phase, "verdict");
  await doubleTap(button(page, "Card is lost"));
  game = await now(game);
  assert.deepEqual([game.phase, game.hand], ["attack", null]);

  await menu(page, "Offer a draw", "Ben");
  await doubleTap(button(page, "Agree to a draw"));
  await says(page, "1/2-1/2");
  assert.ok(page.url().includes(game.id));

  game = await server.act(await server.api("/games", {}), "e4 e5 Nf3");
  await openGame(page, game);
  await doubleTap(button(page, "Take back"));
  assert.equal((await now(game)).frames.at(-1).text, "e5");

  for (const start of ["Start the game", "Play a first game"]) {
    const before = (await server.api("/games")).games.length;
    await page.goto(server.url);
    await doubleTap(button(page, start));
    await phase(page, "move");
    assert.equal((await server.api("/games")).games.length, before + 1);
  }
});

for (const height of [844, 664]) {
  pageTest(
    `the running clock stays in view on a phone ${height} high`,
    { ...PHONE, viewport: { width: 390, height } },
    async (page) => {
      const game = await server.api("/games", {
        fen: MIDDLEGAME,
        seed: 1,
        clock: { seconds: 900 },
        white: { draws: 0 },
        black: { name: "Bea", draws: 100 },
      });
      await openGame(page, await server.act(game, "Nf3 a6 a3"));
      await press(button(page, "Show Bea’s cards"));
      assert.ok(await isInView(page.locator(".far .clock.running")));
      await press(page.locator(".card").last());
      const spare = page.locator(".spare-clock").filter({ hasText: /^Bea1[45]:/ });
      await spare.waitFor();
      const box = await spare.boundingBox();
      assert.ok(box.y > 0 && box.y + box.height < height);
    },
  );
}

pageTest("either player resigns or offers a draw in their own name", DESKTOP, async (page) => {
  await attacking(page, "pass");
  await says(page, "Ben to move");
  await menu(page, "Offer a draw", "Ann");
  await says(page, "Ann offers a draw");
  await press(button(page, "Play on"));
  await menu(page, "Resign", "Ann");
  await says(page, "Ben wins");
});

pageTest("a clock takes any time and increment", DESKTOP, async (page) => {
  await page.goto(server.url);
  await page.getByLabel("A friend, here").check();
  await page.getByLabel("Minutes each").fill("1");
  await page.getByLabel("Seconds added a move").fill("7");
  await press(button(page, "Start the game"));
  await page.locator(".near .clock").getByText("1:00").waitFor();
  await move(page, "e2e4");
  await page.locator(".near .clock").getByText("1:07").waitFor();
});

pageTest("a card that was accepted before a resignation is no missed attack", DESKTOP, async (page) => {
  await attacking(page, OPEN_FILE);
  await press(button(page, "Accept"));
  await menu(page, "Resign", "Ben");
  await button(page, "Open file: card won").waitFor();
  await page.getByText("Looking through the game").waitFor({ state: "detached" });
  assert.equal(await page.locator(".moment.missed").count(), 0);
});

pageTest("before a contest, a card shows its printed phrase and nothing of its verdict", DESKTOP, async (page) => {
  const { cards } = await server.api("/cards");
  for (const id of ["fork", "doubled-pawns"]) {
    const deck = 'format = 1\ncards = ["fork", "doubled-pawns"]';
    const game = await server.api("/games", { deck, white: { draws: 0 } });
    await openGame(page, await server.act(game, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6", { type: "card", card: id }));
    await says(page, `The card reads ${cards.find((each) => each.card === id).phrase}`);
    assert.equal(await page.locator(".board :is(.lit, .arrow), .verdict").count(), 0);
  }
});

pageTest(
  "a flag that falls while the network is cut shows once it is back",
  { ...PHONE, expected: /net::/, needsServer: true },
  async (page) => {
    const cable = await startCable(server);
    const game = await server.api("/games", { clock: { seconds: 3 } });
    await openGame(page, game, cable.url);
    await move(page, "e2e4");
    await says(page, "Black to move");
    cable.cut();
    await says(page, "No connection");
    await page.locator(".far .clock").getByText("0:00.0").waitFor();
    cable.mend();
    await says(page, "White wins on time");
    assert.equal(await page.locator(".trouble").count(), 0);
  },
);
