// Pictures of every page, for looking at: CARDSHARP=path/to/binary node screenshots.js FOLDER [PATTERN]
// The page's files are read from the source tree, so an edit needs no build. docs/table.png is verdict-desktop-light.

import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  button,
  card,
  DESKTOP,
  MIDDLEGAME,
  newPage,
  phase,
  PHONE,
  says,
  startBrowser,
  startServer,
} from "./support.js";

const SOURCE = fileURLToPath(new URL("../../src/web/page", import.meta.url));
const [folder, pattern = ""] = process.argv.slice(2);
const OPENING =
  "e4 e5 Nf3 Nc6 Nc3 Nf6 d4 exd4 Nxd4 Nxd4 Qxd4 d6 Bg5 Be7 O-O-O O-O Bxf6 Bxf6 Qd2 Be5 g3 Be6 Kb1 Qc8 Nd5";
const server = await startServer();

/**
 * @param {import("playwright-core").Page} page
 * @param {object} settings
 * @param {object[]} actions
 */
async function showGame(page, settings, ...actions) {
  await show(
    page,
    await server.api("/games", { fen: MIDDLEGAME, seed: 1, clock: { seconds: 900 }, ...settings }),
    actions,
  );
}

/**
 * @param {import("playwright-core").Page} page
 * @param {any} game
 * @param {object[]} actions
 */
async function show(page, game, actions) {
  for (const action of actions) game = await server.act(game, action);
  await page.goto(`${server.url}#/game/${game.id}`);
  await phase(page, game.phase);
}

/**
 * White threatens a fork, holds that card among about a hundred, and may attack the engine.
 * @param {import("playwright-core").Page} page
 * @param {object[]} actions
 */
async function showLargeHand(page, ...actions) {
  const others = (await server.api("/cards")).cards.map((each) => each.card).filter((id) => id !== "fork");
  const deck = ["fork", ...others.map((_, index) => others[(index * 37) % others.length])];
  const tags = {
    White: "Guest",
    Black: "cardsharp",
    BlackElo: 1200,
    Variant: "Chess With Cards",
    CardFormat: 1,
    CardDraw: "8,2",
    CardDeck: deck.join(),
  };
  const moves = OPENING.split(" ").map((san, ply) => `${san} {[%draw ${deck.splice(0, ply % 2 ? 2 : 8).join()}]}`);
  const pgn = [...Object.entries(tags).map(([name, value]) => `[${name} "${value}"]`), "", ...moves, "*"].join("\n");
  await show(page, await server.api("/records", { pgn }), actions);
}

const KNIGHT_MOVE = { type: "move", move: "Nf3" };

/** @type {Record<string, (page: import("playwright-core").Page) => Promise<unknown>>} */
const SCENES = {
  async start(page) {
    await showGame(page, { fen: null, black: { engine: true, elo: 800 } });
    await page.locator('[data-square="g1"]').click();
  },
  hand: (page) => showLargeHand(page),
  async picked(page) {
    await SCENES.hand(page);
    await page.locator(".card").nth(7).click();
  },
  verdict: (page) => showLargeHand(page, { type: "card", card: "fork" }),
  return: (page) =>
    showGame(page, { white: { draws: 200 } }, KNIGHT_MOVE, { type: "card", card: "fork" }, { type: "accept" }),
  async review(page) {
    await showGame(
      page,
      { white: { draws: 30 } },
      KNIGHT_MOVE,
      { type: "pass" },
      { type: "move", move: "e5" },
      { type: "resign" },
    );
    await page.locator(".moment").first().click();
  },
  async home(page) {
    await page.goto(server.url);
    await button(page, "Start the game").waitFor();
  },
  async referee(page) {
    await page.goto(`${server.url}#/referee`);
    await page.getByLabel("Position", { exact: true }).fill("8/8/8/q3k3/8/8/8/1K5R b - - 0 1");
    await card(page, "skewer").click();
    await says(page, /^Valid$/);
  },
  async deck(page) {
    await page.goto(`${server.url}#/deck`);
    await page.locator(".deck .card").first().waitFor();
  },
  async print(page) {
    await SCENES.deck(page);
    await page.getByLabel("Family").selectOption("sacrifices");
    await page.pdf({ path: join(folder, "sheet.pdf"), format: "Letter" });
  },
};

mkdirSync(folder, { recursive: true });
const browser = await startBrowser();
try {
  for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    const page = await newPage(browser, options);
    page.on("pageerror", console.error);
    await page.route(/\.(js|css|svg)$/, (route) => {
      const path = join(SOURCE, new URL(route.request().url()).pathname);
      return existsSync(path) ? route.fulfill({ path }) : route.continue();
    });
    for (const [name, scene] of Object.entries(SCENES)) {
      if (!new RegExp(pattern).test(`${name}-${device}`)) continue;
      await scene(page);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: join(folder, `${name}-${device}-${colorScheme}.png`) });
      }
    }
    await page.context().close();
  }
} finally {
  await browser.close();
  server.stop();
}
