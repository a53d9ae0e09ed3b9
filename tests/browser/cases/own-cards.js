import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, pageTest, server } from "../fixture.js";
import { button, card, DESKTOP, move, phase, says, press } from "../support.js";

const sample = (name) => readFileSync(new URL(`../../game/samples/${name}`, import.meta.url));
const DECK = sample("deck-2.toml");
const MARKUP = '<b>King</b> up {0} [%card x] "\\';

pageTest(
  "a pasted deck is checked, shown as text, printed, and judged by the referee",
  { ...DESKTOP, expected: /400/ },
  async (page) => {
    await page.goto(`${server.url}#/deck`);
    await press(page.getByText("Deck: The usual deck"));
    await page.getByLabel("Or paste its text").fill(String(DECK).replace("my knights on", "my knigths on"));
    await page.getByText("line 20").waitFor();
    await page.getByLabel("Or paste its text").fill(String(DECK));
    await page.getByText("Deck: Tuesday's lesson, 5 cards, 3 of its own").waitFor();
    assert.equal(await card(page, "king-up").locator(".card-name").textContent(), MARKUP);
    assert.equal(await page.locator(".card :is(b, img)").count(), 0);
    assert.equal(await card(page, "rim-knights").locator(".lit").count(), 2);
    await assertAccessible(page);
    assert.equal((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length, 1);

    await page.goto(`${server.url}#/setup`);
    await page.reload();
    await page.getByLabel("Position", { exact: true }).fill("4k3/8/8/8/8/N6N/8/4K3 w - - 0 1");
    await press(card(page, "rim-knights"));
    await says(page, "Your knights are both on the rim.");
    await press(card(page, "ugly-move"));
    await says(page, "the players settle it");

    await press(page.getByText("Deck: Tuesday's lesson"));
    await press(button(page, "Use the usual deck"));
    await says(page, "Set up a position");
    await page.getByLabel("Position", { exact: true }).fill(String(sample("record-2.pgn")));
    await press(card(page, "rim-knights"));
    await says(page, "My knights are both on the rim.");
    await press(button(page, "Reset"));
    await says(page, "Set up a position");
  },
);

pageTest("a chosen deck file starts a game, which keeps its cards when the choice changes", DESKTOP, async (page) => {
  await page.goto(server.url);
  await page.getByLabel("Your own deck file").setInputFiles({ name: "a.toml", mimeType: "text/plain", buffer: DECK });
  await page.getByLabel("Card level").selectOption("expert");
  await page.getByLabel("Cards you draw").selectOption("3");
  await press(page.getByText("House rules"));
  await page.getByLabel("Start from a position").fill("1n2k3/pp3ppp/8/8/8/8/PP3PPP/4K3 w - - 0 30");
  await press(button(page, "Start the game"));
  await says(page, "(ugly-move) is left out");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await move(page, "e1d2");
  await phase(page, "attack");
  // Three of the four cards are drawn, so one of the deck's own is among them.
  await page.getByLabel("Find a card").fill("my");
  await press(page.locator('.card[data-suit="own"]').first());
  await press(button(page, "Play card"));
  await phase(page, "verdict");
  assert.equal(await page.locator(".prompt :is(b, img)").count(), 0);
});
