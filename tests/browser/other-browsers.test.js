// The main paths in Firefox and WebKit, as they come from the system: Firefox over WebDriver BiDi, WebKit over WebDriver.
// If CARDSHARP_SITE names a built site, that is tried too.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, before, describe, test } from "node:test";
import puppeteer from "puppeteer-core";
import { startHost } from "./static-host.js";
import { DESKTOP, KNIGHT_DOWN, onPath, PATIENCE_MS, pause, SKEWER, startServer } from "./support.js";

const server = await startServer();
after(server.stop);

async function startFirefox() {
  // Playwright needs a Firefox of its own.
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    defaultViewport: DESKTOP.viewport,
    timeout: PATIENCE_MS,
  });
  const page = await browser.newPage();
  return {
    visit: (url) => page.goto(url),
    run: (script) => page.evaluate(script),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

async function startWebKit() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const command = ["--auto-servernum", onPath("WebKitWebDriver"), `--port=${port}`];
  const driver = spawn(onPath("xvfb-run"), command, { stdio: "ignore", detached: true });
  const close = () => process.kill(-driver.pid);
  async function send(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  const { sessionId } = await until("WebKit starts", () => send("", { capabilities: {} })).catch((error) => {
    close();
    throw error;
  });
  const order = (path, body) => send(`/${sessionId}/${path}`, body);
  const perform = (type, actions) => order("actions", { actions: [{ type, id: type, actions }] });
  const stroke = (key) => ["keyDown", "keyUp"].map((type) => ({ type, value: key === "\n" ? "\uE007" : key }));
  return {
    visit: (url) => order("url", { url }),
    run: (script) => order("execute/sync", { script: `return ${script}`, args: [] }),
    click: (x, y) =>
      perform("pointer", [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ]),
    type: (text) => perform("key", [...text].flatMap(stroke)),
    close,
  };
}

async function until(what, attempt) {
  let cause;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await pause(100)) {
    const result = await attempt().catch((error) => void (cause = error));
    if (result) return result;
  }
  throw new Error(`waited in vain: ${what}`, { cause });
}

/** Runs in the page: the middle of the first element that is drawn and has this text. */
function middleOf(selector, text) {
  const fits = (each) => each.getBoundingClientRect().width > 0 && each.textContent.includes(text);
  const element = [...document.querySelectorAll(selector)].find(fits);
  if (!element || document.querySelector('[aria-busy="true"], [inert]')) return null;
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

/** Longer than the page's guard against double taps, which the board does not need. */
const CALM_MS = 550;

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await start()));
    after(() => browser?.close());

    const sees = (selector, text = "") =>
      until(`${selector} ${text}`, () =>
        browser.run(`(${middleOf})(${JSON.stringify(selector)}, ${JSON.stringify(text)})`),
      );
    const click = async (selector, text) => browser.click(...(await sees(selector, text)));
    const press = (text, selector = "button") => pause(CALM_MS).then(() => click(selector, text));
    const stands = (piece, at) => sees(`.piece[data-piece="${piece}"][data-at="${at}"] use`);
    const visit = (address, url = server.url) =>
      browser.visit("about:blank").then(() => browser.visit(`${url}#/${address}`));
    const reload = async () => visit((await browser.run("location.hash")).slice(2));
    async function move(moves) {
      await pause(CALM_MS);
      for (const text of moves.split(" ")) {
        await click(`[data-square="${text.slice(0, 2)}"].movable`);
        await click(`[data-square="${text.slice(2)}"].target`);
      }
    }

    test("a first game against the engine, to its review", async () => {
      await visit("");
      await press("Play a first game");
      await move("e2e4");
      await sees(".lesson", "You drew your first cards");
      await press("Menu");
      await press("Resign");
      await press("Resign", "dialog .primary");
      await sees(".prompt", "cardsharp wins");
      await sees(".review");
    });

    test(
      "the site is kept, and goes on with a game without its host",
      { skip: !process.env.CARDSHARP_SITE },
      async () => {
        const host = await startHost(process.env.CARDSHARP_SITE);
        await visit("", host.url);
        await sees("footer", "Ready to work without a network");
        await press("Play a first game");
        await move("a2a3");
        await sees('.game[data-revision="2"]');
        host.stop();
        await visit((await browser.run("location.hash")).slice(2), host.url);
        await move("h2h3");
        await sees('.game[data-revision="4"]');
        await visit(`setup?${new URLSearchParams({ position: SKEWER, card: "skewer" })}`, host.url);
        await sees(".step", "Rh5+");
      },
    );

    test("a refereed game, through a typed sentence, a reload and a return", async () => {
      await visit("referee");
      await move("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6");
      await sees(".gate.allowed");
      await click(".finder input");
      await browser.type("i have doubled pawns\n");
      await sees(".verdict.valid");
      await reload();
      await click('[data-square="b8"].ghost');
      await stands("n", "b8");
    });

    test("a proof in a position that is set up, and the deck", async () => {
      await visit(`setup?${new URLSearchParams({ position: SKEWER, card: "skewer" })}`);
      await press("Rh5+", ".step");
      await stands("R", "h5");
      await visit("deck?search=skewer");
      await press("Skewer");
      await sees("dialog .diagram .lit");
      await browser.run("history.back()");
      await until("the dialog closes", () => browser.run("!document.querySelector('dialog')"));
    });

    test("a seat joins, is pushed a card, contests it, and outlasts a restart", async () => {
      const deck = 'format = 1\ncards = ["open-file"]';
      const game = await server.api("/games", { host: "white", fen: KNIGHT_DOWN, deck });
      const host = () => server.api(`/games/${game.id}?key=${game.keys.own}`);
      await visit(`game/${game.id}?key=${game.keys.invitation}`);
      await press("Join as Black");
      await sees(".prompt", "has joined");
      await server.act(await host(), "Kd2", { type: "card", card: "open-file" });
      await press("Contest");
      await press("Card counts");
      await press("b1", ".placement");
      await move("e8e7");
      await sees(".prompt", "White is thinking");
      await server.kill();
      await sees(".trouble");
      await server.restart();
      await server.act(await host(), "Nc3");
      await stands("N", "c3");
    });
  });
}
