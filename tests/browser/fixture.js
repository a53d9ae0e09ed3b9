// One server and one browser for all tests. Every test fails on a console error or an outside request.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { newPage, startBrowser, startServer } from "./support.js";

export const server = await startServer();
const browser = await startBrowser();

after(async () => {
  await browser.close();
  server.stop();
});

/** `options.expected` matches console errors that the test provokes: Chromium logs every refused request. */
export function pageTest(name, { expected, ...options }, body) {
  test(name, async () => {
    const page = await newPage(browser, options);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "console",
      (message) => message.type() === "error" && !expected?.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (request) => request.url().startsWith(server.url) || faults.push(`request to ${request.url()}`));
    try {
      await body(page);
    } finally {
      await page.context().close();
      assert.deepEqual(faults, []);
    }
  });
}

export const openGame = (page, game) => page.goto(`${server.url}#/game/${game.id}`);

export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}
