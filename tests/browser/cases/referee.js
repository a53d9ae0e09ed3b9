import { assertAccessible, pageTest, server } from "../fixture.js";
import { button, card, DESKTOP, PHONE, says, square, stands } from "../support.js";

pageTest(
  "the referee judges a pasted FEN and shows the proof and the returns",
  { ...DESKTOP, expected: /400/ },
  async (page) => {
    await page.goto(`${server.url}#/referee`);
    await page.getByLabel("Position", { exact: true }).fill("8/8/8/q3k3/8/8/8/1K5R b - - 0 1");
    await page.getByLabel("Find a card").fill("skewer");
    await stands(page, "q", "a5");
    await card(page, "skewer").click();
    await says(page, /^Valid$/);
    await says(page, "White may attack.");
    await page.getByLabel("queen on d1").waitFor();
    await assertAccessible(page);
    await button(page, "Proof: next move").click();
    await stands(page, "R", "h5");

    await page.getByLabel("Position", { exact: true }).fill("1. e4 d5 2. exd5");
    await says(page, "White is ahead in material");
    await button(page, "Earlier position").click();
    await stands(page, "p", "d5");
    await page.getByLabel("Position", { exact: true }).fill("1. e4 e5 2. Ke3");
    await says(page, "Ke3");
  },
);

pageTest("a position is set up and judged in a few taps", PHONE, async (page) => {
  await page.goto(`${server.url}#/referee`);
  await button(page, "Clear").tap();
  await button(page, "Place a black pawn").tap();
  await square(page, "c7").tap();
  await square(page, "c6").tap();
  await page.getByLabel("Only valid here").tap();
  await card(page, "skewer").waitFor({ state: "detached" });
  await card(page, "doubled-pawns").tap();
  await says(page, /^Valid$/);
  await page.locator('[data-square="c6"].lit').waitFor();
});

pageTest("the referee hears a typed sentence", { ...DESKTOP, expected: /400/ }, async (page) => {
  await page.goto(`${server.url}#/referee`);
  await page.getByLabel("Position", { exact: true }).fill("8/8/8/q3k3/8/8/8/1K5R b - - 0 1");
  await stands(page, "q", "a5");
  const say = async (sentence) => {
    await page.getByLabel("type what was said").fill(sentence);
    await page.keyboard.press("Enter");
  };
  await say("I could skewer your queen and rook");
  await says(page, "Heard: Skewer, for White; queen and rook.");
  await says(page, "White could have said");
  await say("I have no skewer");
  await says(page, "negation");
  await card(page, "skewer").click();
  await says(page, /^Valid$/);
});
