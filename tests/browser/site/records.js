import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageTest, server } from "../fixture.js";
import { button, DESKTOP, KNIGHT_DOWN, press, stands, startServer } from "../support.js";

const DECK = 'format = 1\ncards = ["open-file"]';
const ATTACK = [{ type: "card", card: "open-file" }, { type: "accept" }, { type: "return", return: "N@b1" }];

/** Opens a record on the page at this address, and downloads it again. */
async function through(page, url, record) {
  await page.goto(url);
  const file = { name: "game.pgn", mimeType: "text/plain", buffer: Buffer.from(record) };
  await page.locator('input[accept*=".pgn"]').setInputFiles(file);
  await stands(page, "N", "b1");
  const [download] = await Promise.all([page.waitForEvent("download"), press(button(page, "Download record"))]);
  return readFileSync(await download.path(), "utf8");
}

pageTest("a record goes from the site to the binary and back, unchanged", DESKTOP, async (page) => {
  const binary = await startServer();
  try {
    const start = await server.api("/games", { fen: KNIGHT_DOWN, deck: DECK, white: { name: "Zoë" } });
    const game = await server.act(start, "Kd2", ...ATTACK, { type: "resign" });
    const record = await server.api(`/games/${game.id}/record`);
    assert.match(record, /Zoë.*\[%card\s+open-file\s+N@b1/s);
    assert.equal(await through(page, server.url, await through(page, binary.url, record)), record);
  } finally {
    binary.stop();
  }
});
