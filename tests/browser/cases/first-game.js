import assert from "node:assert/strict";
import { assertAccessible, openGame, pageTest, server } from "../fixture.js";
import { button, card, link, move, phase, PHONE, press, QUEENS_OFF, says, stacked, stands } from "../support.js";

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
  await says(page, /you had no captured piece to get back\. cardsharp moved a/);
  assert.equal(await page.locator(".card").count(), 2);
  await assertAccessible(page);
  await page.reload();
  await says(page, "You drew your first cards");
  await move(page, "h2h3");
  await page.locator('.game[data-revision="4"]').waitFor();
  assert.equal(await page.getByText("You drew your first cards").count(), 0);
  await press(page.locator(".brand"));
  await press(link(page, "Continue the last game"));
  await stands(page, "P", "h3");
});

pageTest("a first game explains an attack, a contest and a return when they come", PHONE, async (page) => {
  const pgn = stacked({ ...QUEENS_OFF, draws: "1,1", deck: "open-file,blocked-pawns" });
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

pageTest("a first game speaks of a lead only while there is one", PHONE, async (page) => {
  const fen = "7k/pppppppp/8/8/8/8/PQPPPPPP/7K w - - 0 30";
  const game = await server.api("/games", { fen, white: { draws: 0 }, black: { engine: true, draws: 0, think_ms: 5 } });
  await page.goto(server.url);
  await page.evaluate((id) => localStorage.setItem("cardsharp.guide", JSON.stringify({ id, taught: {} })), game.id);
  await openGame(page, game);
  await move(page, "b2g7");
  await says(page, /you were ahead in material.* cardsharp took your queen on g7/);
  assert.equal(await page.getByText("Your lead").count(), 0);
  await press(button(page, "Take back"));
  await move(page, "b2b3");
  await says(page, "Your lead is beside your name");
});
