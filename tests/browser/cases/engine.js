import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, openGame, pageTest, server } from "../fixture.js";
import { button, card, DESKTOP, MIDDLEGAME, move, phase, PHONE, says, square, stands } from "../support.js";

// Both queens are captured. White will draw a good card and a bad one, and the engine one that it cannot do without.
const QUEENS_OFF = `[White "Guest"]
[Black "cardsharp"]
[Variant "Chess With Cards"]
[CardFormat "1"]
[CardDraw "2,1"]
[CardDeck "open-file,doubled-pawns,blocked-pawns"]
[SetUp "1"]
[FEN "6k1/5pp1/4p2p/3p4/3P4/4P2P/5PP1/6K1 w - - 0 30"]
[CardCaptured "Q,q"]

*`;

pageTest(
  "against the engine: a lost card, an attack each way, a reload, a lost contest, a return, the review",
  DESKTOP,
  async (page) => {
    await page.goto(server.url);
    await page
      .locator('input[accept*=".pgn"]')
      .setInputFiles({ name: "game.pgn", mimeType: "text/plain", buffer: Buffer.from(QUEENS_OFF) });
    await move(page, "g1h1");
    await phase(page, "attack");

    await page.getByLabel("Find a card").fill("doubled");
    await card(page, "doubled-pawns").click();
    await button(page, "Play card").click();
    await says(page, "Invalid");
    await assertAccessible(page);
    await button(page, "Continue").click();

    await button(page, "Hint").click();
    for (let step = 2; step <= 4; step++) await button(page, "More help").click();
    await says(page, /Play Open file/i);
    await button(page, "Play card").click();
    await page.locator(".board .lit").first().waitFor();
    await button(page, "Get a piece back").click();
    await stands(page, "Q", "d1");

    await phase(page, "answer");
    await page.reload();
    await says(page, /Blocked pawns/i);
    await page.locator('[data-square="d5"].lit').waitFor();
    await button(page, "Contest").click();
    await says(page, "Valid");
    await button(page, "Give a piece back").click();
    await page.locator('[data-square="d8"].ghost').click();
    await stands(page, "q", "d8");
    await phase(page, "move");

    await button(page, "Resign").click();
    await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
    await page.locator(".moment.misclaimed").click();
    await stands(page, "k", "g8");
    await assertAccessible(page);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download record").click()]);
    assert.match(readFileSync(await download.path(), "utf8"), /\[%card\s+blocked-pawns\s+Q@d8/);
  },
);

pageTest("a new game takes a dragged move, says why there is no attack, and takes it back", DESKTOP, async (page) => {
  await page.goto(server.url);
  await button(page, "Start the game").waitFor();
  await assertAccessible(page);
  await button(page, "Start the game").click();
  await phase(page, "move");
  await square(page, "e2").dragTo(square(page, "e5"));
  await square(page, "e2").dragTo(square(page, "e4"));
  await stands(page, "P", "e4");
  await says(page, "no captured piece");
  await phase(page, "move");
  await button(page, "Take back").click();
  await stands(page, "P", "e2");
  await button(page, "Flip the board").click();
  assert.equal(await page.getByRole("gridcell").first().getAttribute("data-square"), "h1");
});

pageTest(
  "a hand of 100 can be searched and sorted on a phone, in the dark",
  { ...PHONE, colorScheme: "dark" },
  async (page) => {
    const game = await server.api("/games", {
      fen: MIDDLEGAME,
      seed: 1,
      white: { draws: 100 },
      black: { engine: true },
    });
    const { hand } = await server.act(game, { type: "move", move: "Nf3" });
    await openGame(page, game);
    await phase(page, "attack");
    await assertAccessible(page);
    const wanted = hand.cards.find(({ pile }) => pile === "much-later").card;
    await page.getByLabel("Find a card").fill(wanted);
    await card(page, wanted).tap();
    await page.getByLabel("Pile", { exact: true }).selectOption("now");
    await page.locator('.pile[data-key="now"]').tap();
    await card(page, wanted).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },
);
