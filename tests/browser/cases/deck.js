import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import jsQR from "jsqr";
import { assertAccessible, pageTest, server } from "../fixture.js";
import { button, card, DESKTOP, press } from "../support.js";

const ADDRESS = "Address for the QR codes";
const SITE = "https://chess-club.example.org/juniors/cards/";
const DOTS_PER_INCH = 300;

/** What a decoder reads on each of the nine cards of a PDF's first page. */
function scanned(pdf) {
  const options = { input: pdf, maxBuffer: 1 << 26 };
  const image = execFileSync("pdftoppm", ["-gray", "-r", String(DOTS_PER_INCH), "-l", "1", "-"], options);
  const [header, width] = /^P5\s(\d+)\s\d+\s255\s/.exec(image.toString("latin1", 0, 30));
  const dots = (mm) => Math.round((mm * DOTS_PER_INCH) / 25.4);
  const [across, down] = [dots(63), dots(40)];
  return Array.from({ length: 9 }, (_, place) => {
    const left = Math.round(width / 2 + ((place % 3) - 1.5) * across);
    const top = dots(10 + 85 * Math.floor(place / 3));
    const grey = (dot) => image[header.length + (top + Math.floor(dot / across)) * width + left + (dot % across)];
    const pixels = Uint8ClampedArray.from({ length: 4 * across * down }, (_, index) => grey(index >> 2));
    return jsQR(pixels, across, down)?.data;
  });
}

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
    await page.getByLabel(ADDRESS).fill(SITE);
    await card(page, "fork").locator(".qr").waitFor({ state: "attached" });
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
    await press(button(page, "Learn this card"));
    await page.waitForURL(/#.learn.isolated-queen-pawn$/);
  },
);

pageTest("the codes on a printed sheet are read back, and each opens its card", DESKTOP, async (page) => {
  await page.goto(`${server.url}#/deck?family=passed-pawns`);
  await page.getByLabel(ADDRESS).fill(`${SITE.replace("https://", "").slice(0, -1)}#/deck`);
  await page.getByText(`${SITE}#/learn/`).waitFor();
  const cards = await page.$$eval(".card", (all) =>
    all.map((each) => [each.dataset.card, each.firstChild.textContent]),
  );
  const links = cards.slice(0, 9).map(([id]) => `${SITE}#/learn/${id}`);
  for (const format of ["A4", "Letter"]) assert.deepEqual(scanned(await page.pdf({ format })), links, format);
  for (const [place, link] of links.entries()) {
    await page.goto(link.replace(SITE, server.url));
    await page.locator("h1").getByText(cards[place][1], { exact: true }).waitFor();
  }
});

pageTest("an address that no phone could open gets no codes and is not printed", DESKTOP, async (page) => {
  await page.goto(`${server.url}#/deck?search=skewer`);
  await page.evaluate(
    () => (window.print = () => (document.title = `${document.querySelectorAll(".qr").length} codes`)),
  );
  for (const [address, words] of [
    ["localhost:8080", "would take localhost for itself"],
    ["our club", "no web address"],
    ["http://127.1/", "would take 127.0.0.1 for itself"],
    ["file:///cards/index.html", "no web address"],
    [SITE + "a".repeat(100), "too long"],
  ]) {
    await page.getByLabel(ADDRESS).fill(address);
    await press(button(page, "Print these cards"));
    await page.getByText(words).waitFor();
    assert.deepEqual([await page.locator(".qr").count(), await page.title()], [0, "cardsharp"]);
  }
  await page.getByLabel(ADDRESS).fill("192.168.1.5:8080");
  await press(button(page, "Print these cards"));
  await page.waitForFunction(() => document.title === "1 codes");
  await page.getByText(/http:..192.168.1.5:8080.#.learn.*only on this network/).waitFor();

  const buffer = readFileSync(new URL("../../game/samples/deck-2.toml", import.meta.url));
  await page.getByLabel("Search").fill("");
  await page.getByLabel("Your own deck file").setInputFiles({ name: "a.toml", mimeType: "text/plain", buffer });
  await page.getByText("Your own cards get no code").waitFor();
  assert.deepEqual([await page.locator(".qr").count(), await card(page, "rim-knights").locator(".qr").count()], [2, 0]);
});
