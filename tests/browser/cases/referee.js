// The referee at a real board.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, byKeyboard, isInView, openGame, pageTest, server } from "../fixture.js";
import { button, card, DESKTOP, judge, link, menu, move, PHONE, press, says, square, stands } from "../support.js";

const EXCHANGE = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6";

const followed = async (page, moves) =>
  openGame(page, await server.act(await server.api("/games", { follow: {} }), moves));

pageTest("a game is refereed through a contest and a return, reviewed and downloaded", PHONE, async (page) => {
  await page.goto(`${server.url}#/referee`);
  await press(button(page, "Names and deck"));
  await page.getByLabel("White", { exact: true }).fill("Ann");
  await page.getByLabel("Black", { exact: true }).fill("Ben");
  await press(button(page, "Done"));
  await page.locator(".near").getByText("Ann").waitFor();
  await move(page, EXCHANGE);
  await says(page, "Ben may play a card.");

  await judge(page, "tripled-pawns");
  await says(page, /^Invalid$/);
  assert.equal(await page.locator(".ghost").count(), 0);
  await press(button(page, "Card is lost"));
  await says(page, "Spent: Tripled pawns.");

  await judge(page, "doubled-pawns");
  await says(page, /^Valid$/);
  await page.reload();
  await says(page, /^Valid$/);
  await assertAccessible(page);
  await press(page.locator('[data-square="b8"].ghost'));
  await stands(page, "n", "b8");
  await says(page, "No card can be played: Ben is ahead in material");
  await judge(page, "doubled-pawns");
  await says(page, "already spent");

  await move(page, "e1g1");
  await stands(page, "R", "f1");
  await press(button(page, "Undo"));
  await stands(page, "R", "h1");
  await menu(page, "Review");
  await page.locator(".moment.misclaimed").waitFor();
  await menu(page, "A flag has fallen", "Ann");
  await says(page, "Ben wins on time");
  const [download] = await Promise.all([page.waitForEvent("download"), press(button(page, "Download record"))]);
  assert.match(readFileSync(await download.path(), "utf8"), /\[%card\s+doubled-pawns\s+N@b8/);
  await page.goto(server.url);
  await page.getByRole("link", { name: "At a real board" }).first().waitFor();
});

pageTest("turn, castling and en passant follow the moves", DESKTOP, async (page) => {
  await page.goto(`${server.url}#/referee`);
  await move(page, "e2e4 a7a6 e4e5 d7d5");
  await says(page, "White to move");
  await judge(page, "en-passant");
  await says(page, /^Valid$/);
  await move(page, "e1e2 a6a5 e2e1");
  await says(page, "Black to move");
  await judge(page, "en-passant");
  await says(page, /^Invalid$/);
  await judge(page, "lost-castling");
  await says(page, /^Valid$/);
});

pageTest("the players may count a card against the verdict, by keyboard alone", DESKTOP, async (page) => {
  await followed(page, EXCHANGE);
  await byKeyboard(page, page.getByLabel("Find a card"));
  await page.keyboard.type("tripl\n");
  await says(page, /^Invalid$/);
  await byKeyboard(page, button(page, "Count it anyway"));
  await byKeyboard(page, button(page, "Knight on b8"));
  await stands(page, "n", "b8");
  await move(page, "d2d4", (target) => byKeyboard(page, target));
  await says(page, "Black to move");
});

pageTest("a card is spoken where the browser can listen", PHONE, async (page) => {
  await page.addInitScript(() => {
    window.SpeechRecognition = class {
      start() {
        this.onresult({ results: [[{ transcript: "I have doubled pawns on C six and c 7" }]] });
        this.onend();
      }
    };
  });
  await followed(page, EXCHANGE);
  await press(button(page, "Judge a card"));
  await assertAccessible(page);
  await press(button(page, "Speak"));
  await says(page, /^Heard: Doubled pawns.*c6.*c7/);
  await says(page, /^Valid$/);
  assert.ok(await isInView(square(page, "c6")));
});

pageTest("the game and the deck's filters outlast a reload and a visit elsewhere", DESKTOP, async (page, device) => {
  await page.goto(`${server.url}#/referee`);
  await move(page, "e2e4");
  await says(page, "Black to move");
  await press(link(page, "Deck"));
  await page.getByLabel("Search").fill("fork");
  await page.getByLabel("Level").selectOption("beginner");
  const [count, address] = [await page.locator(".card").count(), page.url()];
  await press(link(page, "Referee"));
  await stands(page, "P", "e4");
  await page.reload();
  await stands(page, "P", "e4");
  await press(link(page, "Deck"));
  const other = await device(PHONE);
  await other.goto(address);
  for (const each of [page, other]) {
    assert.equal(await each.getByLabel("Search").inputValue(), "fork");
    await card(each, "fork").waitFor();
    assert.equal(await each.locator(".card").count(), count);
  }
});
