import assert from "node:assert/strict";
import { assertAccessible, openGame, pageTest, server } from "../fixture.js";
import { button, card, move, phase, PHONE, press, QUEENS_OFF, says, stacked } from "../support.js";

pageTest("one tap starts a first game, which says each thing once", PHONE, async (page) => {
  await page.goto(server.url);
  await press(button(page, "Play a first game"));
  await says(page, "tap a piece, then a square");
  const game = await server.api(`/games/${page.url().split("/").at(-1)}`);
  const deck = (await server.api(`/games/${game.id}/cards`)).cards.filter((each) => each.in_deck);
  assert.ok(deck.length <= 12 && deck.every(({ level }) => level === "beginner"));
  assert.equal(game.players.black.elo, 400);
  await move(page, "a2a3");
  await says(page, "You drew your first cards");
  await says(page, /you have no captured piece to get back\. cardsharp moved a/);
  assert.equal(await page.locator(".card").count(), 2);
  await assertAccessible(page);
  await page.reload();
  await says(page, "You drew your first cards");
  await move(page, "h2h3");
  await page.locator('.game[data-revision="4"]').waitFor();
  assert.equal(await page.getByText("You drew your first cards").count(), 0);
});

pageTest("a first game explains an attack, a contest and a return when they come", PHONE, async (page) => {
  const pgn = stacked({ ...QUEENS_OFF, black: "cardsharp", draws: "1,1", deck: "open-file,blocked-pawns" });
  const game = await server.api("/records", { pgn });
  await page.goto(server.url);
  await page.evaluate((id) => localStorage.setItem("cardsharp.guide", JSON.stringify({ id, taught: {} })), game.id);
  await openGame(page, game);
  await move(page, "g1h1");
  await says(page, "so you may attack");
  await press(card(page, "open-file"));
  await press(button(page, "Play card"));
  await says(page, "which means that it asks the referee");
  await press(button(page, "Get a piece back"));
  await phase(page, "answer");
  await says(page, "If you doubt it, contest");
  await press(button(page, "Accept"));
  await says(page, "The piece goes back to where it starts");
  await press(button(page, "Queen on d8"));
  await says(page, "cardsharp’s queen came back on d8");
});
