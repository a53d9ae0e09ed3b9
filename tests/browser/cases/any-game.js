// What holds in every game, whoever plays it.

import assert from "node:assert/strict";
import { isInView, openGame, pageTest, server } from "../fixture.js";
import {
  button,
  card,
  cutTexts,
  DESKTOP,
  KNIGHT_DOWN,
  LANDSCAPE,
  menu,
  MIDDLEGAME,
  move,
  phase,
  PHONE,
  press,
  QUEENS_OFF,
  says,
  SKEWER,
  square,
  stacked,
  stands,
  startServer,
} from "../support.js";

const WITHOUT_CARDS = { white: { draws: 0 }, black: { draws: 0 } };
const QUEEN_HANGS = "r3k3/ppp2ppp/8/3q4/8/2N5/PPP2PPP/R3K3 w - - 0 1";

async function withLargeHand(page, draws = 100) {
  const game = await server.api("/games", { fen: MIDDLEGAME, seed: 1, white: { draws }, black: { engine: true } });
  await openGame(page, await server.act(game, "Nf3"));
}

pageTest("the engine judges a draw offer by the position that stands", DESKTOP, async (page) => {
  const black = { engine: true, think_ms: 20, draws: 0 };
  await openGame(page, await server.api("/games", { ...WITHOUT_CARDS, black, fen: QUEEN_HANGS }));
  await move(page, "c3d5");
  await page.locator('.game[data-revision="2"]').waitFor();
  await press(button(page, "Take back"));
  await stands(page, "q", "d5");
  await menu(page, "Offer a draw", "Offer");
  await says(page, "would like to play on");
});

pageTest(
  "a capture that cannot reach the server leaves the board as it was",
  { ...DESKTOP, expected: /net::/, needsServer: true },
  async (page) => {
    const own = await startServer();
    try {
      await openGame(page, await own.api("/games", { ...WITHOUT_CARDS, fen: QUEEN_HANGS }), own.url);
      await own.kill();
      await move(page, "c3d5");
      await page.getByRole("alert").getByText("does not answer").waitFor();
      await stands(page, "q", "d5");
      const undrawn = await page.$$eval(
        ".piece use, .controls use",
        (uses) => uses.filter((use) => !use.getBBox().width).length,
      );
      assert.equal(undrawn, 0);
      await own.restart();
      await move(page, "c3d5");
      await says(page, "Black to move");
    } finally {
      own.stop();
    }
  },
);

pageTest("captured pieces and the lead are those of the position shown", DESKTOP, async (page) => {
  const game = await server.api("/games", { white: { draws: 0 }, deck: 'format = 1\ncards = ["doubled-pawns"]' });
  await openGame(page, await server.act(game, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 pass", { type: "resign" }));
  const shown = () =>
    page.$$eval(".seat :is(.captured, .lead)", (all) => all.map((each) => each.ariaLabel ?? each.textContent));
  assert.deepEqual(await shown(), ["Could come back: knight", "Could come back: bishop"]);
  await press(button(page, "Game: step back"));
  assert.deepEqual(await shown(), ["Could come back: knight", "+3"]);
  await page.reload();
  await stands(page, "B", "c6");
  await press(button(page, "Game: to the start"));
  assert.deepEqual(await shown(), []);
  await press(page.locator(".moment.missed"));
  assert.equal((await shown()).length, 2);
});

pageTest("Back closes a dialog, and only that", DESKTOP, async (page) => {
  await page.goto(`${server.url}#/deck?search=fork`);
  await press(card(page, "fork"));
  await page.getByRole("dialog").waitFor();
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.ok(page.url().endsWith("#/deck?search=fork"));
  await openGame(page, await server.api("/games", { black: { engine: true } }));
  await menu(page, "Resign");
  await page.getByRole("dialog", { name: "Resign this game?" }).waitFor();
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await says(page, "Your move");
  await page.goBack();
  await page.getByRole("heading", { name: "The deck" }).waitFor();
});

pageTest("Accept and Contest stay while a card of one's own is picked", PHONE, async (page) => {
  const pgn = stacked({ ...QUEENS_OFF, draws: "1,1", deck: "open-file,blocked-pawns" });
  await openGame(page, await server.api("/records", { pgn }));
  await move(page, "g1h1");
  await press(button(page, "Pass"));
  await phase(page, "answer");
  await page.getByLabel("Find a card").fill("open file");
  await press(card(page, "open-file"));
  await button(page, "Put the card back").waitFor();
  for (const name of ["Accept", "Contest"]) assert.ok(await isInView(button(page, name)), name);
});

pageTest("the moves of a long game scroll, with jumps and arrow keys", PHONE, async (page) => {
  const pawnMoves = [..."abcdefgh"].flatMap((file) => [`${file}3`, `${file}6`]);
  const moves = [...pawnMoves, ...[..."abcdefgh"].flatMap((file) => [`${file}4`, `${file}5`])];
  await openGame(page, await server.act(await server.api("/games", WITHOUT_CARDS), moves.join(" ")));
  const current = page.locator('.move-list [aria-current="true"]');
  await press(page.getByRole("button", { name: "all moves" }));
  await current.waitFor();
  assert.deepEqual(await cutTexts(page), []);
  await press(button(page, "Game: to the start"));
  await stands(page, "P", "a2");
  for (const [key, text] of [
    ["ArrowRight", "1. a3"],
    ["End", "h5"],
    ["ArrowLeft", "16. h4"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await current.textContent(), text);
    assert.ok(await isInView(current), text);
  }
  await press(button(page, "2. b3"));
  await stands(page, "p", "b7");
});

pageTest("a proof says who moves again, and it and its variations are stepped through", DESKTOP, async (page) => {
  const { ruling } = await server.api("/referee", { position: SKEWER, card: "skewer" });
  await page.goto(`${server.url}#/setup?${new URLSearchParams({ position: SKEWER, card: "skewer" })}`);
  await says(page, "If White moved again");
  assert.equal(await page.locator(".prompt-text > p").first().textContent(), `${ruling.plain} Example`);
  const current = page.locator('.proof [aria-current="true"]');
  await page.keyboard.press("ArrowRight");
  assert.equal(await current.textContent(), "2. Rh5+");
  await page.keyboard.press("End");
  await stands(page, "R", "a5");
  await page.keyboard.press("Home");
  await stands(page, "R", "h1");

  const position = "5rk1/5ppp/8/n7/8/3B4/5PPP/3Q2K1 w - - 0 1";
  const { variations } = (await server.api("/referee", { position, card: "double-attack" })).ruling;
  await page.goto(`${server.url}#/setup?${new URLSearchParams({ position, card: "double-attack" })}`);
  await says(page, variations[0].about);
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.locator('.variation [aria-current="true"]').textContent(), variations[0].proof[1].text);
  await square(page, variations[0].proof[1].squares[1]).and(page.locator(".last")).waitFor();
});

pageTest("the review names a long-missed card once, and a better return in words", DESKTOP, async (page) => {
  let game = await server.api("/records", { pgn: stacked({ fen: KNIGHT_DOWN, deck: "open-file" }) });
  await openGame(page, await server.act(game, "Kd2 pass Kd7 Kd3 pass Kd6 Kd4 pass Ke6", { type: "resign" }));
  await page.locator(".moment.missed").getByText("3 turns, from move 30 to move 32").waitFor();
  assert.equal(await page.locator(".moment.missed").count(), 1);

  game = await server.api("/records", {
    pgn: stacked({ fen: KNIGHT_DOWN, deck: "open-file", tags: { CardCaptured: "N,Q" } }),
  });
  const attack = [{ type: "card", card: "open-file" }, { type: "accept" }, { type: "return", return: "Q@d1" }];
  await openGame(page, await server.act(game, "Ke2", ...attack, { type: "resign" }));
  await page
    .locator(".moment.better-return")
    .getByText(/^Black gave back a queen on d1\. A knight on .1 would have/)
    .waitFor();
});

pageTest("a pile opens at its top, sorting afresh asks first, and results name their pile", PHONE, async (page) => {
  await withLargeHand(page);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await press(page.locator('.pile[data-key="much-later"]'));
  const first = page.locator(".card").first();
  assert.ok(await isInView(first));

  const id = await first.getAttribute("data-card");
  await page.getByLabel("Find a card").fill(id);
  const inPile = (name) =>
    card(page, id)
      .and(page.locator(`[data-badge="${name}"]`))
      .waitFor();
  await inPile("Much Later");
  await press(card(page, id));
  await page.getByLabel("Pile", { exact: true }).selectOption("now");
  await inPile("Now");
  const sortForMe = page.getByLabel("Sort for me");
  await press(sortForMe);
  await phase(page, "attack");
  await press(sortForMe);
  await press(button(page, "Cancel"));
  await page.locator(".hand .check :not(:checked)").waitFor();
  await inPile("Now");
  await press(sortForMe);
  await press(button(page, "Sort them"));
  await inPile("Much Later");
});

for (const [name, device, size] of [
  ["a phone", PHONE, ""],
  ["a phone with large text", PHONE, "22px"],
  ["a phone on its side", LANDSCAPE, ""],
]) {
  pageTest(`texts are whole on ${name}`, device, async (page) => {
    await page.goto(server.url);
    await page.evaluate((size) => (document.documentElement.style.fontSize = size), size);
    await page.getByLabel("A friend, here").check();
    assert.deepEqual(await cutTexts(page), []);
    await withLargeHand(page, 220);
    await page.getByLabel("Find a card").fill("e");
    await card(page, "underdefended-piece").waitFor();
    assert.deepEqual(await cutTexts(page), []);
  });
}

pageTest("a sentence has names or colours but not both, and a lost card is called a card", DESKTOP, async (page) => {
  const game = await server.api("/records", {
    pgn: stacked({ fen: KNIGHT_DOWN, draws: "1,1", deck: "isolated-pawn,pin" }),
  });
  await openGame(
    page,
    await server.act(
      game,
      "Kd2",
      { type: "card", card: "isolated-pawn" },
      { type: "contest" },
      { type: "reject" },
      "Kd7",
    ),
  );
  await button(page, "Isolated pawn: card lost").waitFor();
  await says(page, "No card could be played: Ben is ahead in material.");
});

pageTest("a king that is dragged onto its rook castles", DESKTOP, async (page) => {
  await openGame(
    page,
    await server.api("/games", { ...WITHOUT_CARDS, fen: "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 9" }),
  );
  await square(page, "e1").dragTo(square(page, "h1"));
  await says(page, "Black to move");
  await square(page, "e8").dragTo(square(page, "a8"));
  await button(page, "O-O-O").waitFor();
  for (const [piece, at] of ["Kg1", "Rf1", "kc8", "rd8"].map((text) => [text[0], text.slice(1)]))
    await stands(page, piece, at);
});
