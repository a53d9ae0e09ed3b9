// Setting up a position for the referee.

import assert from "node:assert/strict";
import { assertAccessible, isInView, pageTest, server } from "../fixture.js";
import { button, card, DESKTOP, judge, link, move, PHONE, press, says, SKEWER, square, stands } from "../support.js";

const REFUSED = { ...DESKTOP, expected: /400/ };
const EXCHANGE = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6";

const position = (page) => page.getByLabel("Position", { exact: true });
const settled = (page) => page.locator('.game[aria-busy="false"]').waitFor();

async function setUp(page, text = "", more = {}) {
  await page.goto(`${server.url}#/setup?${new URLSearchParams({ position: text, ...more })}`);
  await settled(page);
}

async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

pageTest("a pasted FEN is judged, and a tap on the return goes on with the game", DESKTOP, async (page, device) => {
  await setUp(page);
  await position(page).fill(SKEWER);
  await stands(page, "q", "a5");
  await judge(page, "skewer");
  await says(page, /^Valid$/);
  await assertAccessible(page);
  await press(link(page, "Deck"));
  await press(link(page, "Referee"));
  await says(page, /^Valid$/);

  const other = await device(PHONE);
  await other.goto(page.url());
  await press(button(other, "Knight on g1"));
  await says(other, "Spent: Skewer.");
  await stands(other, "N", "g1");
  await move(other, "a5a6");
  await says(other, "White to move");
});

pageTest("a position is set up and judged in a few taps", PHONE, async (page) => {
  await page.goto(`${server.url}#/referee`);
  await press(link(page, "Set up a position"));
  await press(button(page, "Clear"));
  await press(button(page, "Place a black pawn"));
  await press(square(page, "c7"));
  await press(square(page, "c6"));
  await judge(page, "doubled-pawns");
  await says(page, /^Valid$/);
  await page.locator('[data-square="c6"].lit').waitFor();
});

pageTest("the referee hears a typed sentence", REFUSED, async (page) => {
  await setUp(page, SKEWER);
  await enter(page, "type what was said", "I could skewer your queen and rook");
  await says(page, "Heard: Skewer, for White; queen and rook.");
  await says(page, "White could have said");
  await enter(page, "type what was said", "I have no skewer");
  await says(page, "negation");
  await judge(page, "skewer");
  await says(page, /^Valid$/);
});

pageTest("every change to a pasted game can be undone", DESKTOP, async (page) => {
  await setUp(page, EXCHANGE);
  for (const change of [
    () => square(page, "a2").dragTo(square(page, "a4")),
    () => press(page.getByLabel("White", { exact: true })),
    () => press(button(page, "Clear")).then(() => page.reload()),
  ]) {
    await change();
    assert.match(await position(page).inputValue(), /\//);
    await press(button(page, "Undo"));
    await button(page, "dxc6").waitFor();
    assert.equal(await position(page).inputValue(), EXCHANGE);
  }
});

pageTest("on a phone a verdict closes, and offers no return where no attack is allowed", PHONE, async (page) => {
  await setUp(page, "r3k2r/pp3ppp/2n5/3N4/8/8/PPP2PPP/R3K2R b KQkq - 0 15");
  await press(button(page, "Judge a card"));
  await press(page.getByText("Side, squares, clock"));
  await enter(page, "Defender’s clock", "15");
  await press(button(page, "F"));
  await press(card(page, "fork"));
  await says(page, "Black has 20 seconds or less");
  await page.locator(".verdict").waitFor();
  assert.equal(await page.locator(".ghost, .placement").count(), 0);
  await press(button(page, "Another card"));
  assert.ok(await isInView(page.locator(".card").first()));
  await page.goBack();
  await press(button(page, "Close the verdict"));
  await button(page, "Follow from here").waitFor();
});

pageTest("squares and captured pieces belong to their position", DESKTOP, async (page) => {
  await setUp(page, SKEWER);
  await press(page.getByText("Side, squares, clock"));
  await enter(page, "On which squares", "h1");
  await press(page.getByText("castling, en passant"));
  await enter(page, "Captured pieces", "R");
  await press(page.locator("summary").getByText("on h1"));
  await press(page.locator("summary").getByText("Captured pieces (R)"));
  await position(page).fill(EXCHANGE);
  await button(page, "dxc6").waitFor();
  await judge(page, "doubled-pawns");
  await says(page, /^Valid$/);
  await button(page, "Knight on b8").waitFor();
});

pageTest("the move number and the castling rights are shown and can be set", DESKTOP, async (page) => {
  await setUp(page, "r1bq1rk1/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w KQ - 0 1");
  assert.equal(await page.getByLabel("Move number").inputValue(), "1");
  await judge(page, "king-in-the-centre");
  await says(page, /^Invalid$/);
  await enter(page, "Move number", "20");
  await press(page.getByText("castling, en passant"));
  await press(page.getByLabel("White O-O-O"));
  await settled(page);
  assert.match(await position(page).inputValue(), / w K - 0 20$/);
  await press(button(page, "Clear"));
  assert.equal(await page.getByLabel("Move number").inputValue(), "20");
});

pageTest("only the cards that are valid as asked are listed", REFUSED, async (page) => {
  await setUp(page, "4k3/2p5/2p5/8/8/8/8/4K3 b - - 0 20");
  await press(page.getByLabel("Only valid here"));
  await settled(page);
  assert.deepEqual([await card(page, "doubled-pawns").count(), await card(page, "skewer").count()], [1, 0]);
  await press(page.getByText("Side, squares, clock"));
  await page.getByLabel("Whose pattern").selectOption("white");
  await settled(page);
  assert.equal(await card(page, "doubled-pawns").count(), 0);
  await position(page).fill("8/2p5/2p5/8/8/8/8/4K3 b - - 0 20");
  await page.getByText("No card can be judged yet").waitFor();
  assert.equal(await page.locator(".card").count(), 0);
});

pageTest("a faulty game, two games, a finished game and a link each get their answer", REFUSED, async (page) => {
  await setUp(page, SKEWER);
  await position(page).fill("1. e4 e5 2. Ke3 Nc6");
  await says(page, /Ke3.*Only the moves before it/);
  await stands(page, "p", "e5");
  await position(page).fill('1. e4 e5 *\n\n[White "Ann"]\n[Black "Ben"]\n\n1. d4 0-1');
  await page.getByLabel("Which game?").selectOption("2: Ann – Ben");
  await stands(page, "P", "d4");
  await says(page, "the game is over");
  await position(page).fill("https://chess.example/AbCd1234");
  await says(page, "copy the game's PGN");
  assert.equal(await page.locator(".piece").count(), 0);
});

pageTest("a piece is dragged from the palette, and off the board", DESKTOP, async (page) => {
  await setUp(page, SKEWER);
  await button(page, "Place a white knight").dragTo(square(page, "c3"));
  await stands(page, "N", "c3");
  await square(page, "a5").dragTo(page.locator(".brand"));
  await settled(page);
  assert.match(await position(page).inputValue(), /^8\/8\/8\/4k3\/8\/2N5\/8\/1K5R b/);
});
