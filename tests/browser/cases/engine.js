import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, openGame, pageTest, server } from "../fixture.js";
import {
  button,
  card,
  DESKTOP,
  MIDDLEGAME,
  move,
  phase,
  PHONE,
  says,
  square,
  stands,
  menu,
  press,
  QUEENS_OFF,
  stacked,
} from "../support.js";

// White will draw a good card and a bad one, and the engine one that it cannot do without.
const RECORD = stacked({ ...QUEENS_OFF, deck: "open-file,doubled-pawns,blocked-pawns" });

pageTest(
  "against the engine: a lost card, an attack each way, a reload, a lost contest, a return, the review",
  DESKTOP,
  async (page) => {
    await page.goto(server.url);
    await page
      .locator('input[accept*=".pgn"]')
      .setInputFiles({ name: "game.pgn", mimeType: "text/plain", buffer: Buffer.from(RECORD) });
    await move(page, "g1h1");
    await phase(page, "attack");

    await page.getByLabel("Find a card").fill("doubled");
    await press(card(page, "doubled-pawns"));
    await press(button(page, "Play card"));
    await says(page, "Invalid");
    await says(page, "What the card means: Two pawns");
    assert.equal(await page.locator(".prompt .plain:not(.reason)").count(), 0);
    await assertAccessible(page);
    await press(button(page, "Continue"));

    await press(button(page, "Hint"));
    for (let step = 2; step <= 4; step++) await press(button(page, "More help"));
    await says(page, /Play Open file/i);
    await press(button(page, "Play card"));
    await page.locator(".board .lit").first().waitFor();
    await press(button(page, "Get a piece back"));
    await stands(page, "Q", "d1");

    await phase(page, "answer");
    await page.reload();
    await says(page, /Blocked pawns/i);
    await page.locator('[data-square="d5"].lit').waitFor();
    await press(button(page, "Contest"));
    await says(page, "Valid");
    await press(button(page, "Give a piece back"));
    await press(page.locator('[data-square="d8"].ghost'));
    await stands(page, "q", "d8");
    await phase(page, "move");

    await menu(page, "Resign", "Resign");
    await press(page.locator(".moment.misclaimed"));
    await stands(page, "k", "g8");
    await assertAccessible(page);
    const [download] = await Promise.all([page.waitForEvent("download"), press(button(page, "Download record"))]);
    assert.match(readFileSync(await download.path(), "utf8"), /\[%card\s+blocked-pawns\s+Q@d8/);
  },
);

pageTest("a new game takes a dragged move, says why there is no attack, and takes it back", DESKTOP, async (page) => {
  await page.goto(server.url);
  await button(page, "Start the game").waitFor();
  await assertAccessible(page);
  await press(button(page, "Start the game"));
  await phase(page, "move");
  await square(page, "e2").dragTo(square(page, "e5"));
  await square(page, "e2").dragTo(square(page, "e4"));
  await stands(page, "P", "e4");
  await says(page, "no captured piece");
  await phase(page, "move");
  await press(button(page, "Take back"));
  await stands(page, "P", "e2");
  await menu(page, "Flip the board");
  await page.locator(".squares > div:first-child > [data-square=h1]").waitFor();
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
    const moved = await server.act(game, "Nf3");
    await openGame(page, moved);
    await phase(page, "attack");
    await assertAccessible(page);
    const wanted = moved.hand.cards.find(({ pile }) => pile === "much-later").card;
    await page.getByLabel("Find a card").fill(wanted);
    await press(card(page, wanted));
    await page.getByLabel("Pile", { exact: true }).selectOption("now");
    await press(page.locator('.pile[data-key="now"]'));
    await card(page, wanted).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },
);

pageTest("a weak engine's wrong card is doubted with a hint, contested and lost", PHONE, async (page) => {
  const record = stacked({ ...QUEENS_OFF, draws: "0,1", deck: "doubled-pawns" });
  const pgn = record.replace("*", "30. Kh1 g6 {[%draw doubled-pawns] [%card doubled-pawns pending]} *");
  await openGame(page, await server.api("/records", { pgn }));
  await press(button(page, "Hint"));
  await press(button(page, "More help"));
  await says(page, /^Contest it/);
  await press(button(page, "Contest"));
  await says(page, /^Invalid$/);
  await press(button(page, "Continue"));
  await says(page, "cardsharp lost the card “Doubled pawns”");
  await says(page, "Your move");
});
