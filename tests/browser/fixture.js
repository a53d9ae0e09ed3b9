// One server and one browser for all tests. Every test fails on a console error or an outside request.
// If CARDSHARP_SITE names a built site, the same tests run against that.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { askIn, startHost } from "./static-host.js";
import { actingBy, newPage, pause, seriousFindings, startBrowser, startServer } from "./support.js";

const MOST_KEYS = 80;
/** Longer than the page's guard against double taps. */
const CALM_MS = 600;

const SITE = process.env.CARDSHARP_SITE;
/** The running test's first device, and a second tab of it. */
let present;

/** The site's games are in the browser, so a test's own requests come from another tab of its first device. */
async function startSite() {
  const host = await startHost(SITE);
  async function api(path, body) {
    present.tab ??= present.page
      .context()
      .newPage()
      .then(async (tab) => (await tab.goto(new URL("/blank", host.url).href)) && tab);
    return askIn(await present.tab, host.url, path, body);
  }
  // A static host keeps nothing, so there is nothing to restart.
  return { url: host.url, stop: host.stop, api, act: actingBy(api), kill() {}, restart() {} };
}

export const server = await (SITE ? startSite() : startServer());
const browser = await startBrowser();

after(async () => {
  await browser.close();
  server.stop();
});

/**
 * `options.expected` matches console errors that the test provokes: Chromium logs every refused request.
 * `options.needsServer` leaves it out on the site. The body's second argument opens another device.
 */
export function pageTest(name, { expected, needsServer, ...options }, body) {
  test(name, { skip: Boolean(SITE && needsServer) && "it needs a server" }, async () => {
    const [pages, faults] = [[], []];
    async function device(its) {
      const page = await newPage(browser, { serviceWorkers: "block", ...its });
      pages.push(page);
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on(
        "console",
        (message) => message.type() === "error" && !expected?.test(message.text()) && faults.push(message.text()),
      );
      page.on("request", (request) => {
        const isOwn = request.isNavigationRequest() || new URL(request.url()).origin === new URL(page.url()).origin;
        if (!isOwn) faults.push(`request to ${request.url()}`);
      });
      return page;
    }
    try {
      present = { page: await device(options) };
      await body(present.page, device);
    } finally {
      for (const page of pages) await page.context().close();
      assert.deepEqual(faults, []);
    }
  });
}

export async function openGame(page, game, url = server.url) {
  await page.goto(`${url}#/game/${game.id}${game.keys.own ? `?key=${game.keys.own}` : ""}`);
  await page.locator(`.game[data-revision="${game.revision}"]`).waitFor();
}

export const assertAccessible = async (page) => assert.deepEqual(await seriousFindings(page), []);

/** All of it is on the screen, and nothing covers its middle. */
export const isInView = (target) =>
  target.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const there = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isOnScreen = top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
    return isOnScreen && element.contains(there);
  });

/** Two taps on one spot, with time between them for the next screen to come. */
export async function doubleTap(target) {
  const page = target.page();
  await target.scrollIntoViewIfNeeded();
  await pause(CALM_MS);
  const { x, y, width, height } = await target.boundingBox();
  for (const wait of [150, CALM_MS]) {
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await pause(wait);
  }
}

/** Reaches the element with Tab and the arrow keys alone, and presses Enter on it. */
export async function byKeyboard(page, target) {
  const element = await target.elementHandle();
  for (let presses = 0; presses < MOST_KEYS; presses++) {
    const key = await element.evaluate((goal) => {
      const focused = document.activeElement;
      if (focused === goal) return "Enter";
      if (!goal.closest(".board")?.contains(focused)) {
        return goal.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab";
      }
      const [from, to] = [focused.getBoundingClientRect(), goal.getBoundingClientRect()];
      if (Math.abs(from.x - to.x) > 1) return from.x < to.x ? "ArrowRight" : "ArrowLeft";
      return from.y < to.y ? "ArrowDown" : "ArrowUp";
    });
    await page.keyboard.press(key);
    if (key === "Enter") return;
  }
  assert.fail(`the keyboard does not reach ${target}`);
}
