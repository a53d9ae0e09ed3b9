// Starts the binary that CARDSHARP names, on loopback with its own folder, and Chromium from PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** Generous, since the machine may be busy; a test that passes does not wait for it. */
export const PATIENCE_MS = Number(process.env.CARDSHARP_PATIENCE_MS ?? 60_000);

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const LANDSCAPE = { ...PHONE, viewport: { width: 844, height: 390 } };

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** The function that it gives does each action in turn; a string is moves. */
export function actingBy(api) {
  const asMoves = (text) => text.split(" ").map((move) => (move === "pass" ? { type: move } : { type: "move", move }));
  return async (game, ...actions) => {
    for (const action of actions.flatMap((each) => (typeof each === "string" ? asMoves(each) : each))) {
      game = await api(`/games/${game.id}/actions?key=${game.keys.own ?? ""}`, { revision: game.revision, action });
    }
    return game;
  };
}

export async function startServer(...options) {
  if (!process.env.CARDSHARP) throw new Error("set CARDSHARP to the path of the binary");
  const data = mkdtempSync(join(tmpdir(), "cardsharp-"));
  let child;
  async function launch(port) {
    child = spawn(process.env.CARDSHARP, ["serve", "--no-open", "--port", port, "--data", data, ...options], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    return (await once(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(PATIENCE_MS) }))[0];
  }
  const stop = () => {
    child.kill("SIGKILL");
    rmSync(data, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on("exit", stop);
  const url = await launch("0");
  async function api(path, body) {
    const post = body && {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "Content-Type": "application/json" },
    };
    const response = await fetch(`${url}api/v1${path}`, post);
    const answer = await response.json();
    if (!response.ok) throw new Error(`${path}: ${answer.error}`);
    return answer;
  }
  const kill = () => child.kill("SIGKILL") && once(child, "exit");
  return { url, data, api, act: actingBy(api), stop, kill, restart: () => launch(new URL(url).port) };
}

/** A second way to a server, which can be cut and mended. */
export async function startCable(server) {
  const sockets = new Set();
  let isCut = false;
  const relay = createServer((near) => {
    if (isCut) return near.destroy();
    const far = connect(new URL(server.url).port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.on("error", () => {}).on("close", () => to.destroy()));
      from.pipe(to);
    }
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  return { url: `http://127.0.0.1:${relay.address().port}/`, cut, mend: () => (isCut = false) };
}

export function onPath(...names) {
  const candidates = names.flatMap((name) => process.env.PATH.split(delimiter).map((place) => join(place, name)));
  const found = candidates.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on PATH`);
  return found;
}

/** The headless shell opens a window in a quarter of the time, but only the whole browser can install a site. */
export function chromiumOptions({ isWhole = false } = {}) {
  const shell = isWhole ? [] : ["chromium-headless-shell"];
  const executablePath = onPath(...shell, "chromium", "chromium-browser", "google-chrome");
  const quiet = ["background-networking", "component-update", "sync", "quic", "gpu"].map((what) => `--disable-${what}`);
  return { executablePath, args: [...quiet, "--no-first-run"], timeout: PATIENCE_MS };
}

export const startBrowser = () => chromium.launch(chromiumOptions());

/** Makes a browser's context fit for `press`. */
export async function prepare(context) {
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(() => document.addEventListener("pointerdown", () => (window.wasHeard = true)));
  return context;
}

/** If CARDSHARP_PAGE names a folder, the page's files come from there, so that an edit needs no build. */
export async function newPage(browser, options) {
  const context = await prepare(await browser.newContext({ reducedMotion: "reduce", ...options }));
  if (process.env.CARDSHARP_PAGE) {
    await context.route(/\/$|\.(js|css|svg)$/, (route) => {
      const { pathname } = new URL(route.request().url());
      return route.fulfill({ path: join(process.env.CARDSHARP_PAGE, pathname.replace(/\/$/, "/index.html")) });
    });
  }
  return Object.assign(await context.newPage(), { hasTouch: options.hasTouch });
}

/** A tap or a click. A test is quicker than a person, so it tries again if that was taken for half a double tap. */
export async function press(target) {
  const page = target.page();
  for (;;) {
    await (page.hasTouch ? target.tap() : target.click());
    const wasHeard = await page.evaluate(() => window.wasHeard && delete window.wasHeard);
    if (wasHeard) return;
    await pause(150);
  }
}

export async function seriousFindings(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

export const square = (page, name) => page.locator(`[data-square="${name}"]`);
export const card = (page, id) => page.locator(`.card[data-card="${id}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Waits until the game is in this phase, with nothing on its way. */
export const phase = (page, name) => page.locator(`.game[data-phase="${name}"][aria-busy="false"]`).waitFor();

/** Waits until this piece, a FEN letter, is drawn on that square. */
export const stands = (page, piece, at) => page.locator(`.piece[data-piece="${piece}"][data-at="${at}"]`).waitFor();

export const says = (page, text) => page.locator(".prompt").getByText(text).first().waitFor();

export const link = (page, name) => page.getByRole("link", { name, exact: true });

/** Makes each move with two presses, once the board takes it. */
export async function move(page, moves, by = press) {
  for (const text of moves.split(" ")) {
    await by(page.locator(`[data-square="${text.slice(0, 2)}"].movable`));
    await by(page.locator(`[data-square="${text.slice(2)}"].target`));
  }
}

/** An item of the menu, and then the buttons of its dialogs. */
export async function menu(page, ...labels) {
  await press(button(page, "Menu"));
  for (const label of labels) await press(button(page.getByRole("dialog"), label));
}

/** Asks the referee about a card; on a phone, in three taps. */
export async function judge(page, id) {
  if (page.hasTouch) {
    await press(page.getByRole("button", { name: /^(Judge a|Another) card$/ }));
    await press(button(page, id[0].toUpperCase()));
  }
  await press(card(page, id));
}

/** The record of a game from this position, whose deck is in this order. */
export const stacked = ({ fen, deck, draws = "2,1", black = "Ben", tags = {} }) =>
  Object.entries({
    White: "Ann",
    Black: black,
    Variant: "Chess With Cards",
    CardFormat: 1,
    CardDraw: draws,
    CardDeck: deck,
    SetUp: 1,
    FEN: fen,
    ...tags,
  })
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join("") + "\n*";

/** After Kd2 the c-file is open, nobody has doubled pawns, and White is a knight down. */
export const KNIGHT_DOWN = "1n2k3/pp3ppp/8/8/8/8/PP3PPP/4K3 w - - 0 30";
/** White, who has just moved, could skewer. */
export const SKEWER = "8/8/8/q3k3/8/8/8/1K5R b - - 0 1";
/**
 * Both queens are captured, and the pawns on the d-file are blocked. At this rating the engine plays every valid card at
 * once; at full strength it might hold one, depending on how far it gets in its time.
 */
export const QUEENS_OFF = {
  fen: "6k1/5pp1/4p2p/3p4/3P4/4P2P/5PP1/6K1 w - - 0 30",
  black: "cardsharp",
  tags: { CardCaptured: "Q,q", BlackElo: 3000 },
};

/** White is to move and a knight down, so that any quiet move allows an attack. */
export const MIDDLEGAME = "r1b2rk1/pp2qppp/2n1pn2/2bp4/8/2PBP3/PP1N1PPP/R1BQ1RK1 w - - 0 12";

/** The words that are broken over two lines, and the texts that do not fit their box or the screen. */
export const cutTexts = (page) =>
  page.evaluate(() => {
    const cut = document.documentElement.scrollWidth > visualViewport.width + 1 ? ["the page is too wide"] : [];
    const texts = document.createTreeWalker(document.getElementById("page"), NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      if (
        !text.parentElement.checkVisibility({ visibilityProperty: true, contentVisibilityAuto: true }) ||
        text.parentElement.closest(".unseen, textarea")
      )
        continue;
      const box = text.parentElement.closest("button, p, label, h2, .seat-name")?.getBoundingClientRect();
      for (const word of text.data.matchAll(/\p{L}+/gu)) {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const parts = range.getClientRects();
        const isOutside = box && parts[0] && (parts[0].right > box.right + 1 || parts[0].bottom > box.bottom + 4);
        if (parts.length > 1 || isOutside) cut.push(word[0]);
      }
    }
    const pen = document.createElement("canvas").getContext("2d");
    for (const menu of [...document.querySelectorAll("select")].filter((each) => each.checkVisibility())) {
      const { font, paddingLeft } = getComputedStyle(menu);
      pen.font = font;
      const arrow = 20;
      const room = menu.clientWidth - 2 * parseFloat(paddingLeft) - arrow;
      cut.push(...[...menu.options].map(({ text }) => text).filter((text) => pen.measureText(text).width > room));
    }
    return cut;
  });
