import assert from "node:assert/strict";
import { assertAccessible, byKeyboard, openGame, pageTest, server } from "../fixture.js";
import { button, card, DESKTOP, MIDDLEGAME, move, phase, PHONE, says, stands, menu, press } from "../support.js";

/** White gives a knight away, wins it back with a card that Black contests and then grants, and is mated. */
async function wholeGame(page, press) {
  await press(button(page, "Start the game"));
  await move(page, "g1f3 e7e5 f3e5 d7d6 f2f3 d6e5 g2g4", press);
  await phase(page, "attack");
  assert.equal(await page.locator(".card").count(), 0);
  await press(button(page, "Show White’s cards"));
  await press(
    page
      .locator(".pile")
      .filter({ hasNot: page.getByText("0", { exact: true }) })
      .first(),
  );
  await press(page.locator(".card").first());
  await press(button(page, "Play card"));
  await phase(page, "answer");
  assert.equal(await page.locator(".card").count(), 0);
  await press(button(page, "Contest"));
  await press(button(page, "Card counts"));
  await press(page.locator('[data-square="g1"].ghost'));
  await stands(page, "N", "g1");
  await move(page, "d8h4", press);
  await says(page, "Black wins by checkmate");
}

pageTest("two people play a whole game by keyboard alone", DESKTOP, async (page) => {
  await page.goto(server.url);
  await button(page, "Start the game").waitFor();
  while (!(await page.evaluate(() => document.activeElement.name === "opponent"))) await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await wholeGame(page, (target) => byKeyboard(page, target));
});

pageTest("two people play a whole game by touch", PHONE, async (page) => {
  await page.goto(server.url);
  await press(page.getByLabel("A friend, here"));
  await wholeGame(page, press);
});

pageTest("a pawn becomes the piece that is chosen, and a draw needs both players", PHONE, async (page) => {
  await openGame(page, await server.api("/games", { fen: "7k/P6p/8/8/8/8/8/K7 w - - 0 50", clock: { seconds: 900 } }));
  await move(page, "a7a8");
  await press(button(page, "Rook"));
  await stands(page, "R", "a8");
  await page.locator('[data-square="h8"].check').waitFor();
  await says(page, "White is ahead in material");
  await assertAccessible(page);
  await menu(page, "Offer a draw", "White");
  await press(button(page, "Agree to a draw"));
  await says(page, "1/2-1/2");
});

pageTest("a fallen flag ends the game without a click", DESKTOP, async (page) => {
  await openGame(page, await server.api("/games", { clock: { seconds: 0.5 } }));
  await move(page, "e2e4");
  await says(page, "White wins");
});

pageTest("a tab that has missed the news is told so, and catches up", { ...DESKTOP, expected: /409/ }, async (page) => {
  const game = await server.api("/games", {});
  // The news comes from a server, or on the site from the other tab.
  await page.route(/events/, () => {}, { times: 1 });
  await page.addInitScript(() => (BroadcastChannel.prototype.addEventListener = () => {}));
  await openGame(page, game);
  await phase(page, "move");
  await server.act(game, { type: "move", move: "d4" });
  await move(page, "e2e4");
  await page.getByRole("alert").getByText("another window").waitFor();
  await stands(page, "P", "d4");
  await stands(page, "P", "e2");
});

pageTest("names and deck texts stay text", DESKTOP, async (page) => {
  const markup = "<b id=injected>Bo</b>";
  const deck = `format = 1\n[[card]]\nid = "open-file"\nname = "${markup}"\nphrase = "${markup}!"`;
  await openGame(page, await server.api("/games", { fen: MIDDLEGAME, white: { name: markup }, deck }));
  await move(page, "d2f3");
  await press(button(page, "Show cards"));
  await page.getByLabel("Find a card").fill("open file");
  await press(card(page, "open-file"));
  await press(button(page, "Play card"));
  await says(page, `${markup} plays`);
  await says(page, `${markup}!`);
  assert.equal(await page.locator("#injected").count(), 0);
});

pageTest(
  "a typed sentence plays its card, and a refused one stays to be mended",
  { ...PHONE, expected: /400/ },
  async (page) => {
    const deck = 'format = 1\ncards = ["open-file"]';
    await openGame(page, await server.api("/games", { fen: "1n2k3/pp3ppp/8/8/8/8/PP3PPP/4K3 w - - 0 30", deck }));
    await move(page, "e1d2");
    await press(button(page, "Say it"));
    const said = page.getByLabel("The card’s sentence");
    await said.fill("The c-file is not open");
    await assertAccessible(page);
    await said.press("Enter");
    await page.getByRole("alert").getByText("negation").waitFor();
    assert.equal(await said.inputValue(), "The c-file is not open");
    await said.fill("The c-file is open");
    await said.press("Enter");
    await press(button(page, "Contest"));
    await says(page, "Heard: Open file.");
    await says(page, /^Valid$/);
  },
);
