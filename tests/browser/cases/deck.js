import assert from "node:assert/strict";
import { assertAccessible, pageTest, server } from "../fixture.js";
import { card, DESKTOP, press } from "../support.js";

pageTest("the search finds a card by other forms of its words", DESKTOP, async (page) => {
  await page.goto(`${server.url}#/deck`);
  for (const [query, id] of [
    ["forks", "fork"],
    ["center", "centre-control"],
    ["7th rank", "rook-on-seventh"],
    ["xray", "x-ray"],
    ["backrank", "back-rank-mate"],
    ["removal of the guard", "capture-the-defender"],
    ["pinning", "pin"],
  ]) {
    await page.getByLabel("Search").fill(query);
    assert.equal(await card(page, id).count(), 1, query);
    assert.equal(await card(page, "doubled-pawns").count(), 0, query);
  }
});

pageTest(
  "the deck is searched by alias, explained, and printed nine to a sheet on A4 and Letter",
  DESKTOP,
  async (page) => {
    await page.goto(`${server.url}#/deck`);
    await card(page, "fork").waitFor({ state: "attached" });
    await page.emulateMedia({ media: "print" });
    const overfull = await page.$$eval(".card", (cards) =>
      cards.filter((each) => each.scrollHeight > each.clientHeight).map((each) => each.dataset.card),
    );
    assert.deepEqual(overfull, []);
    await page.emulateMedia({ media: null });

    await page.getByLabel("Family").selectOption("pawns");
    const sheets = Math.ceil((await page.locator(".card").count()) / 9);
    for (const format of ["A4", "Letter"]) {
      const pages = (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g);
      assert.equal(pages.length, sheets, format);
    }

    await page.getByLabel("Search").fill("IQP");
    await assertAccessible(page);
    await press(card(page, "isolated-queen-pawn"));
    await page.getByRole("dialog").locator(".diagram .lit").first().waitFor();
    await assertAccessible(page);
  },
);
