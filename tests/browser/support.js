// Starts the binary that CARDSHARP names, on loopback with its own folder, and Chromium from PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** Generous, since the machine may be busy; a test that passes does not wait for it. */
const PATIENCE_MS = 60_000;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export async function startServer() {
  if (!process.env.CARDSHARP) throw new Error("set CARDSHARP to the path of the binary");
  const data = mkdtempSync(join(tmpdir(), "cardsharp-"));
  const child = spawn(process.env.CARDSHARP, ["serve", "--no-open", "--port", "0", "--data", data], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const stop = () => {
    child.kill("SIGKILL");
    rmSync(data, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on("exit", stop);
  const [url] = await once(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(PATIENCE_MS) });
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
  const act = (game, action) => api(`/games/${game.id}/actions`, { revision: game.revision, action });
  return { url, api, act, stop };
}

export function startBrowser() {
  const places = process.env.PATH.split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    places.map((place) => join(place, name)),
  );
  const executablePath = candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("Chromium is not on PATH");
  const quiet = ["background-networking", "component-update", "sync", "quic", "gpu"].map((what) => `--disable-${what}`);
  return chromium.launch({ executablePath, args: [...quiet, "--no-first-run"], timeout: PATIENCE_MS });
}

export async function newPage(browser, options) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  return context.newPage();
}

export const square = (page, name) => page.locator(`[data-square="${name}"]`);
export const card = (page, id) => page.locator(`.card[data-card="${id}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Waits until the game is in this phase, with nothing on its way. */
export const phase = (page, name) => page.locator(`.game[data-phase="${name}"][aria-busy="false"]`).waitFor();

/** Waits until this piece, a FEN letter, is drawn on that square. */
export const stands = (page, piece, at) => page.locator(`.piece[data-piece="${piece}"][data-at="${at}"]`).waitFor();

export const says = (page, text) => page.locator(".prompt").getByText(text).first().waitFor();

/** Moves with two presses, once the board takes the move. */
export async function move(page, text, press = (target) => target.click()) {
  await press(page.locator(`[data-square="${text.slice(0, 2)}"].movable`));
  await press(page.locator(`[data-square="${text.slice(2)}"].target`));
}

/** White is to move and a knight down, so that any quiet move allows an attack. */
export const MIDDLEGAME = "r1b2rk1/pp2qppp/2n1pn2/2bp4/8/2PBP3/PP1N1PPP/R1BQ1RK1 w - - 0 12";
