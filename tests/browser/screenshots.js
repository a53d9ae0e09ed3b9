// Pictures of every screen, for looking at: CARDSHARP=path/to/binary node screenshots.js FOLDER [PATTERN]
// It also prints the texts that are cut and axe's serious findings. docs/table.png is verdict-desktop-light.

import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { drillPositions, solveAll, stageIn } from "./drills.js";
import {
  button,
  card,
  cutTexts,
  DESKTOP,
  judge,
  KNIGHT_DOWN,
  LANDSCAPE,
  MIDDLEGAME,
  move,
  newPage,
  phase,
  PHONE,
  press,
  QUEENS_OFF,
  says,
  seriousFindings,
  square,
  stacked,
  startBrowser,
  startServer,
} from "./support.js";

const [folder, pattern = ""] = process.argv.slice(2);
const OPENING =
  "e4 e5 Nf3 Nc6 Nc3 Nf6 d4 exd4 Nxd4 Nxd4 Qxd4 d6 Bg5 Be7 O-O-O O-O Bxf6 Bxf6 Qd2 Be5 g3 Be6 Kb1 Qc8 Nd5";
const NAMES = { white: { name: "Ann" }, black: { name: "Ben" } };
const FORK = { card: "fork", position: "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 30" };
const PROGRESS = readFileSync(new URL("progress-1.json", import.meta.url), "utf8");
const server = await startServer();

async function visit(page, address, selector) {
  await page.goto("about:blank");
  await page.goto(`${server.url}#/${address}`);
  await page.locator(selector).first().waitFor();
}

async function show(page, game, ...actions) {
  const { id, keys } = await server.act(game, ...actions);
  await visit(page, `game/${id}${keys.own ? `?key=${keys.own}` : ""}`, ".game");
}

const newGame = (settings) =>
  server.api("/games", { fen: MIDDLEGAME, seed: 1, clock: { seconds: 900 }, ...NAMES, ...settings });

/** White threatens a fork, holds that card among about a hundred, and may attack the engine. */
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
  await show(page, await server.api("/records", { pgn }), ...actions);
}

const SCENES = {
  home: (page) => visit(page, "", ".home"),
  async first(page) {
    await SCENES.home(page);
    await press(button(page, "Play a first game"));
    await move(page, "e2e4");
    await says(page, "You drew");
  },
  hand: (page) => showLargeHand(page),
  async picked(page) {
    await SCENES.hand(page);
    await press(page.locator(".card").nth(7));
  },
  verdict: (page) => showLargeHand(page, { type: "card", card: "fork" }),
  async answer(page) {
    const pgn = stacked({ ...QUEENS_OFF, draws: "1,1", deck: "open-file,blocked-pawns" });
    await show(page, await server.api("/records", { pgn }), "Kh1 pass");
    await phase(page, "answer");
  },
  covered: async (page) => show(page, await newGame({}), "Nf3"),
  return: async (page) =>
    show(
      page,
      await newGame({ fen: KNIGHT_DOWN, white: { draws: 220 } }),
      "Kd2",
      { type: "card", card: "fork" },
      { type: "accept" },
    ),
  async menu(page) {
    await SCENES.covered(page);
    await press(button(page, "Menu"));
  },
  async review(page) {
    await show(page, await newGame({ level: "beginner", white: { draws: 80 } }), "Nf3 pass e5", { type: "resign" });
    await press(page.locator(".moment").first());
  },
  async invitation(page) {
    await show(page, await newGame({ host: "white", black: {} }));
    await page.locator(".qr").waitFor();
  },
  async invited(page) {
    const { id, keys } = await newGame({ host: "white", black: {} });
    await visit(page, `game/${id}?key=${keys.invitation}`, ".game");
  },
  referee: (page) => visit(page, "referee", ".game"),
  followed: async (page) => show(page, await server.api("/games", { follow: {}, ...NAMES }), OPENING),
  async finder(page) {
    await SCENES.followed(page);
    if (page.hasTouch) await press(button(page, "Judge a card"));
    await press(button(page, "P"));
  },
  async ruling(page) {
    await SCENES.followed(page);
    await judge(page, "fork");
    await page.locator(".verdict").waitFor();
  },
  setup: (page) => visit(page, `setup?position=${encodeURIComponent(MIDDLEGAME)}`, ".gate"),
  deck: (page) => visit(page, "deck?family=tactics", ".deck .card"),
  async card(page) {
    await SCENES.deck(page);
    await press(card(page, "fork"));
  },
  explained: (page) => visit(page, "learn/skewer", ".stage"),
  async tapping(page) {
    await drillPositions(page, server.url, { card: "half-open-file", position: MIDDLEGAME }, FORK);
    await press(square(page, "e5"));
  },
  async mistaken(page) {
    await drillPositions(page, server.url, FORK);
    await move(page, "d5f6");
    await stageIn(page, "wrong");
  },
  async defence(page) {
    await drillPositions(page, server.url, FORK);
    await move(page, "d5c7");
    await says(page, "Black answers");
  },
  asked: (page) => drillPositions(page, server.url, { card: "bishop-pair", position: MIDDLEGAME }),
  async passed(page) {
    await visit(page, "drill/open-file", ".stage");
    await solveAll(page);
  },
  async learn(page) {
    await visit(page, "", ".home");
    await page.evaluate((text) => localStorage.setItem("cardsharp.progress", text), PROGRESS);
    await visit(page, "learn", ".learn");
  },
};

mkdirSync(folder, { recursive: true });
const browser = await startBrowser();
try {
  for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE, landscape: LANDSCAPE })) {
    const page = await newPage(browser, options);
    page.on("pageerror", console.error);
    for (const [name, scene] of Object.entries(SCENES)) {
      let isShown = false;
      for (const colorScheme of ["light", "dark"]) {
        const title = `${name}-${device}-${colorScheme}`;
        if (!new RegExp(pattern).test(title)) continue;
        if (!isShown) await scene(page);
        isShown = true;
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: join(folder, `${title}.png`) });
        for (const fault of [...(await cutTexts(page)), ...(await seriousFindings(page))]) {
          console.log(`${title}: ${fault}`);
          process.exitCode = 1;
        }
      }
    }
    await page.context().close();
  }
} finally {
  await browser.close();
  server.stop();
}
