import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { drillPositions, solve, solveAll, stageIn } from "../drills.js";
import { assertAccessible, byKeyboard, isInView, openGame, pageTest, server } from "../fixture.js";
import { button, DESKTOP, link, menu, move, phase, PHONE, press, says, square } from "../support.js";

/** White is a knight down, with doubled pawns, a half-open file and an open one. */
const THREE_PATTERNS = "1n2k3/pp3ppp/8/8/8/P7/P4PPP/4K3 w - - 0 30";
const FORK = { card: "fork", position: "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 30" };
/** The pawn on d3 is backward. On g3 the referee is not sure. */
const BACKWARD = { card: "backward-pawn", position: "6k1/8/8/2p1p3/2P1P1p1/3P2Pp/7P/6K1 w - - 0 30" };

const shows = (page, text) => page.getByText(text).first().waitFor();

pageTest(
  "three cards are learnt and played, a missed chance is drilled, and all is there after a restart",
  PHONE,
  async (page, device) => {
    await page.goto(server.url);
    await press(link(page, "Learn"));
    await press(link(page, "Learn this card"));
    for (const onward of [link(page, "Next card"), link(page, "Next card"), button(page, "Play with my cards")]) {
      await press(link(page, "Start the drills"));
      await solveAll(page);
      await says(page, "You know it. It comes back in 3 days.");
      await press(onward);
    }
    await move(page, "e2e4");
    await page.locator(".card").nth(1).waitFor();
    for (const held of await page.locator(".card").all())
      assert.match(await held.getAttribute("data-card"), /^(open-file|half-open-file|doubled-pawns)$/);

    await press(page.locator(".brand"));
    await page.getByLabel("Card level").selectOption("Cards I know (3)");
    await press(page.getByText("House rules"));
    await page.getByLabel("Start from a position").fill(THREE_PATTERNS);
    await press(button(page, "Start the game"));
    await move(page, "e1d2");
    await press(button(page, "Pass"));
    await phase(page, "move");
    await menu(page, "Resign", "Resign");
    await button(page, "Drill 1 missed chance").waitFor();
    await assertAccessible(page);
    await press(link(page, "Learn"));
    await shows(page, "1 missed chance from your games");
    await press(link(page, "Practise"));
    await shows(page, "From your game");
    await solveAll(page);
    await says(page, "1 of 1 right");

    const storageState = await page.context().storageState();
    await page.close();
    await server.kill();
    await server.restart();
    const later = await device({ ...PHONE, storageState });
    await later.goto(`${server.url}#/learn`);
    await shows(later, "Cards I know: 3 of");
    await shows(later, "The next drills come back in 3 days");
    await later.clock.setFixedTime(Date.now() + 3 * 86_400_000);
    await later.reload();
    await shows(later, "Due today");
    assert.equal(await later.locator('.card[data-badge="Due"]').count(), 3);
  },
);

pageTest("a printed card's address explains it to a stranger", PHONE, async (page) => {
  await page.goto(`${server.url}#/learn/fork`);
  await says(page, "Why it matters");
  assert.ok(await isInView(link(page, "Start the drills")));
  assert.ok((await page.locator("[data-square].lit").count()) >= 2);
  assert.equal(await page.evaluate(() => localStorage.getItem("cardsharp.progress")), null);
  await assertAccessible(page);
  await page.goto(`${server.url}#/learn/%3Cb%3E%`);
  await shows(page, "There is no card “<b>%”");
});

pageTest(
  "a wrong answer gets its reason and counts, even after a reload, and an unclear one does not",
  DESKTOP,
  async (page) => {
    const byKeys = (target) => byKeyboard(page, target);
    await drillPositions(page, server.url, BACKWARD, FORK);
    await assertAccessible(page);
    for (const target of [square(page, "h2"), button(page, "Done")]) await byKeys(target);
    await stageIn(page, "unclear");
    await byKeys(button(page, "Try again"));
    await solve(page, byKeys);
    await byKeys(button(page, "Next"));
    await stageIn(page, "move");
    await move(page, "d5f6", byKeys);
    await stageIn(page, "wrong");
    await says(page, "gxf6");
    await assertAccessible(page);
    await page.reload();
    await solveAll(page, byKeys);
    await says(page, "1 of 2 right");
    await says(page, "comes back tomorrow");
  },
);

pageTest("a deck's own card is drilled from its examples", PHONE, async (page) => {
  await page.goto(`${server.url}#/learn`);
  const buffer = readFileSync(new URL("../../../examples/lesson.toml", import.meta.url));
  await page.locator('input[name="deck"]').setInputFiles({ name: "lesson.toml", mimeType: "text/plain", buffer });
  await page.locator(".today").getByText("Linked knights").waitFor();
  await press(link(page, "Learn this card"));
  await press(link(page, "Start the drills"));
  await solveAll(page);
  await press(button(page, "Play with my cards"));
  await move(page, "e2e4");
  await page.locator('.card[data-card="linked-knights"]').waitFor();
});

pageTest("any game's review leads to its drills, which tell what a diagram cannot", PHONE, async (page) => {
  const [fen, deck] = ["rn2k2r/pp3ppp/8/8/8/8/PP3PPP/R3K2R w Kkq - 0 30", 'format = 1\ncards = ["open-file"]'];
  const game = await server.api("/games", { fen, deck, white: { name: "Ann" } });
  await openGame(page, await server.act(game, "h3 pass h6", { type: "resign", side: "black" }));
  await press(button(page, "Ann: drill 1 missed chance"));
  await says(page, "White has no right to castle with the rook on a1.");
  await press(button(page, "Show me"));
  await says(page, "-file");
  await press(button(page, "Next"));
  await says(page, "0 of 1 right");
});
