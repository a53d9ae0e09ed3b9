import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, pageTest, server } from "../fixture.js";
import { button, card, DESKTOP, move, phase, says } from "../support.js";

const sample = (name) => readFileSync(new URL(`../../game/samples/${name}`, import.meta.url));
const DECK = sample("deck-2.toml");
const MARKUP = '<b>King</b> up {0} [%card x] "\\';

pageTest(
  "a pasted deck is checked, shown as text, printed, and judged by the referee",
  { ...DESKTOP, expected: /400/ },
  async (page) => {
    await page.goto(`${server.url}#/deck`);
    await page.getByText("Deck: The usual deck").click();
    await page.getByLabel("Or paste its text").fill(String(DECK).replace("my knights on", "my knigths on"));
    await page.getByText("line 20").waitFor();
    await page.getByLabel("Or paste its text").fill(String(DECK));
    await page.getByText("Deck: Tuesday's lesson, 5 cards, 3 of its own").waitFor();
    assert.equal(await card(page, "king-up").locator(".card-name").textContent(), MARKUP);
    assert.equal(await page.locator(".card :is(b, img)").count(), 0);
    assert.equal(await card(page, "rim-knights").locator(".lit").count(), 2);
    await assertAccessible(page);
    assert.equal((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length, 1);

    await page.goto(`${server.url}#/referee`);
    await page.reload();
    await page.getByLabel("Position", { exact: true }).fill("4k3/8/8/8/8/N6N/8/4K3 w - - 0 1");
    await card(page, "rim-knights").click();
    await says(page, "Your knights are both on the rim.");
    await card(page, "ugly-move").click();
    await says(page, "the players settle it");

    await page.getByText("Deck: Tuesday's lesson").click();
    await card(page, "rim-knights").click();
    await button(page, "Use the usual deck").click();
    await says(page, "Pick the card that was played");
    await page.getByLabel("Position", { exact: true }).fill(String(sample("record-2.pgn")));
    await card(page, "rim-knights").click();
    await says(page, "My knights are both on the rim.");
    await button(page, "Reset").click();
    await says(page, "Pick the card that was played");
  },
);

pageTest("a chosen deck file starts a game, which keeps its cards when the choice changes", DESKTOP, async (page) => {
  await page.goto(server.url);
  await page.getByLabel("Your own deck file").setInputFiles({ name: "a.toml", mimeType: "text/plain", buffer: DECK });
  await page.getByLabel("Card level").selectOption("expert");
  await page.getByLabel("Cards per move").selectOption("3,1");
  await page.getByText("House rules").click();
  await page.getByLabel("Start from a position").fill("1n2k3/pp3ppp/8/8/8/8/PP3PPP/4K3 w - - 0 30");
  await button(page, "Start the game").click();
  await says(page, "(ugly-move) is left out");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await move(page, "e1d2");
  await phase(page, "attack");
  // Three of the four cards are drawn, so one of the deck's own is among them.
  await page.getByLabel("Find a card").fill("my");
  await page.locator('.card[data-suit="own"]').first().click();
  await button(page, "Play card").click();
  await phase(page, "verdict");
  assert.equal(await page.locator(".prompt :is(b, img)").count(), 0);
});
