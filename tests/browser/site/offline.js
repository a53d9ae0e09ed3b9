import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { pageTest } from "../fixture.js";
import { askIn, startHost } from "../static-host.js";
import { button, chromiumOptions, DESKTOP, link, move, prepare, press, says, stands } from "../support.js";

const SITE = process.env.CARDSHARP_SITE;
const isReady = (page) => page.getByText("Ready to work without a network").waitFor();
const versionOf = (page) => page.locator('meta[name="version"]').getAttribute("content");

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "cardsharp-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Opens its king and walks it up the board, so that a whole game is short. */
function recklessMove({ moves, frames }) {
  const king = frames.findLast(({ kind, side, text }) => kind === "move" && side === "white" && text.startsWith("K"));
  const walks = moves.filter((each) => each.startsWith(king?.squares[1] ?? "e1")).sort((a, b) => b[3] - a[3]);
  return ["f2f3", "g2g4", ...walks, ...moves].find((each) => moves.includes(each) && each.length === 4);
}

/** Plays White, and takes the computer's word. It gives the result. */
async function playOut(page, url) {
  await page.locator(".game").waitFor();
  const path = `/games/${page.url().split("/").at(-1)}`;
  for (;;) {
    await page.locator('.game[aria-busy="false"]:not([data-phase="waiting"])').waitFor();
    const game = await askIn(page, url, path);
    if (game.result) return game.result;
    if (game.phase === "move") await move(page, recklessMove(game));
    else if (game.phase === "return") await press(page.locator(".placement").first());
    else await press(button(page, { attack: "Pass", answer: "Accept" }[game.phase]));
    await page.locator(`.game:not([data-revision="${game.revision}"])`).waitFor();
  }
}

test("it is loaded, the network is cut, the browser starts again, and games are played to their end", async () => {
  const [host, profile, asked] = [await startHost(SITE), scratchFolder(), []];
  async function visit(work) {
    const options = { ...chromiumOptions({ isWhole: true }), ...DESKTOP, reducedMotion: "reduce" };
    const context = await prepare(await chromium.launchPersistentContext(profile, options));
    // These are the workers' and the service worker's too.
    context.on("request", (request) => asked.push(request.url()));
    try {
      const page = await context.newPage();
      // Nothing may come from the ordinary cache.
      await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
      await page.goto(host.url);
      await work(page);
    } finally {
      await context.close();
    }
  }

  await visit(async (page) => {
    await isReady(page);
    const session = await page.context().newCDPSession(page);
    assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors, []);
    await page.getByLabel("A friend, here").check();
    await page.getByRole("textbox", { name: "White" }).fill("Ann");
    await press(button(page, "Start the game"));
    await move(page, "g1f3");
    await says(page, "Black to move");
  });
  host.stop();

  await visit(async (page) => {
    assert.equal(await page.getByRole("textbox", { name: "White" }).inputValue(), "Ann");
    await press(page.getByRole("link", { name: /^Ann – Black/ }));
    await move(page, "e7e5 f3e5 d7d6 f2f3 d6e5 g2g4");
    await press(button(page, "Show Ann’s cards"));
    await page.getByLabel("Find a card").fill("e");
    await press(page.locator(".card").first());
    for (const label of ["Play card", "Contest", "Card counts"]) await press(button(page, label));
    await press(page.locator('[data-square="g1"].ghost'));
    await move(page, "d8h4");
    await says(page, "Black wins");

    await press(link(page, "cardsharp"));
    await page.getByLabel("Computer").check();
    await page.getByLabel("Strength").selectOption("2400");
    await page.getByLabel("Or paste its text").evaluate((field) => (field.closest("details").open = true));
    await page.getByLabel("Or paste its text").fill('format = 1\ncards = ["open-file", "doubled-pawns"]');
    await press(button(page, "Start the game"));
    assert.equal((await playOut(page, host.url)).winner, "black");
    await page.locator(".review .moment").or(page.getByText("Nothing stood out")).first().waitFor();
  });
  const strangers = asked.filter((url) => !url.startsWith(host.url));
  assert.deepEqual(strangers, []);
  assert.ok(asked.some((url) => url.endsWith("site/worker.js")));
});

/** The builder's own work on a page with one more rule of style. */
function nextVersion() {
  const [project, root] = [scratchFolder(), fileURLToPath(new URL("../../..", import.meta.url))];
  for (const part of ["scripts/build_site.py", "src/web/page"]) {
    cpSync(join(root, part), join(project, part), { recursive: true });
  }
  appendFileSync(join(project, "src/web/page/styles/base.css"), ":root { --is-next: yes; }");
  writeFileSync(join(project, "engine.wasm"), gunzipSync(readFileSync(join(SITE, "site/engine.bin"))));
  execFileSync("python3", ["scripts/build_site.py", "--module", "engine.wasm", "--out", "next"], { cwd: project });
  return join(project, "next");
}

/** Has the browser look for an update, and gives the state in which the new service worker ends. */
const lookForUpdate = (page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker?.state ?? "redundant";
  });

pageTest(
  "an update is taken whole or not at all, waits for every game, and keeps them",
  { ...DESKTOP, serviceWorkers: "allow", expected: /integrity|script/ },
  async (page) => {
    const host = await startHost(SITE);
    await page.goto(host.url);
    await isReady(page);
    const first = await versionOf(page);
    await press(button(page, "Start the game"));
    await move(page, "e2e4");

    host.folder = nextVersion();
    host.edit = (path, content) => (path === "styles/base.css" ? readFileSync(join(SITE, path)) : content);
    assert.equal(await lookForUpdate(page), "redundant");
    host.edit = (_path, content) => content;
    assert.equal(await lookForUpdate(page), "installed");
    await page.reload();
    await stands(page, "P", "e4");
    assert.equal(await versionOf(page), first);
    assert.equal(await button(page, "Update").isVisible(), false);

    const other = await page.context().newPage();
    await other.goto(host.url);
    await press(button(other, "Update"));
    await other.getByText("other tabs first").waitFor();
    await move(page, "a2a3");
    await stands(page, "P", "a3");
    await other.close();

    await press(link(page, "cardsharp"));
    await button(page, "Update").click();
    await page.waitForFunction(() => getComputedStyle(document.documentElement).getPropertyValue("--is-next"));
    assert.notEqual(await versionOf(page), first);
    assert.equal((await page.evaluate(() => caches.keys())).length, 1);
    await press(page.locator(".saved a"));
    await stands(page, "P", "a3");
    await page.locator('.game:not([data-phase="waiting"])').waitFor();
    host.stop();
  },
);
