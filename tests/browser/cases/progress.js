import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { stageIn, TASKS } from "../drills.js";
import { assertAccessible, pageTest, server } from "../fixture.js";
import { button, DESKTOP, link, PHONE, press } from "../support.js";

// Outside a package, Node takes a .js file for a module only in its later versions.
const source = readFileSync(new URL("../../../src/web/page/learn/progress.js", import.meta.url), "base64");
const { afterRound, dayOf, daysUntil, readProgress, writeProgress } = await import(
  `data:text/javascript;base64,${source}`
);

const SAMPLE = readFileSync(new URL("../progress-1.json", import.meta.url), "utf8");

const stored = (page) => page.evaluate(() => localStorage.getItem("cardsharp.progress"));
const shows = (page, text) => page.getByText(text).first().waitFor();

async function learnersMenu(page, label) {
  await press(button(page, "Learners"));
  await press(button(page, label));
}

async function importing(page, buffer) {
  const chooser = page.waitForEvent("filechooser");
  await learnersMenu(page, "Import a file");
  await (await chooser).setFiles({ name: "zoe.json", mimeType: "application/json", buffer });
}

async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return readFileSync(await download.path(), "utf8");
}

test("a card comes back at growing intervals, and a miss starts them again", () => {
  let [standing, now] = [undefined, new Date(2026, 2, 14, 23, 30)];
  const round = (right, missed) => {
    standing = afterRound(standing, { right, missed }, now);
    const days = daysUntil(standing.due, now);
    now = new Date(now.getFullYear(), now.getMonth(), now.getDate() + days, 0, 30);
    return standing.known ? days : "not known";
  };
  assert.deepEqual([round(3, 2), round(2, 1)], ["not known", "not known"]);
  assert.deepEqual(
    Array.from({ length: 7 }, () => round(3, 0)),
    [1, 3, 7, 14, 30, 90, 90],
  );
  assert.deepEqual([round(2, 1), round(3, 0), round(1, 2)], [1, 3, "not known"]);
  assert.deepEqual([round(3, 0), round(3, 0), round(2, 1), round(2, 1)], [1, 3, 1, "not known"]);
  const fresh = afterRound(undefined, { right: 5, missed: 0 }, now);
  assert.equal(afterRound(fresh, { right: 3, missed: 0 }, now).due, fresh.due);
});

test("the first format of progress reads back whole, and damage is named", () => {
  assert.deepEqual(JSON.parse(writeProgress(readProgress(SAMPLE))), JSON.parse(SAMPLE));
  assert.throws(() => readProgress(SAMPLE.slice(0, 200)), /cut short/);
  assert.throws(() => readProgress(SAMPLE.replace('"step": 6', '"step": 60')), /“step” of Zoë’s card pin/);
  assert.throws(() => readProgress(SAMPLE.replace('"format": 1', '"format": 2')), /newer cardsharp/);
  for (const other of ["null", "[]", '{"format": 3, "record": ""}'])
    assert.throws(() => readProgress(other), /no file of/);
});

pageTest("learners are kept apart, and are imported and exported", DESKTOP, async (page) => {
  await page.goto(`${server.url}#/learn`);
  await importing(page, Buffer.from(SAMPLE.slice(0, 200)));
  await shows(page, "Nothing was imported from zoe.json");
  await importing(page, Buffer.from(`\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`, "utf16le"));
  await press(button(page, "Import"));
  await shows(page, "Cards I know: 2 of");
  await assertAccessible(page);
  await learnersMenu(page, "Add a learner");
  await page.getByLabel("Name").fill("<i>Ben</i>");
  await press(button(page, "Save"));
  await shows(page, "Start here");
  await page.getByLabel("Who is learning").selectOption("Zoë");
  const exported = await downloaded(page, () => learnersMenu(page, "Export Zoë"));
  assert.deepEqual(JSON.parse(exported), JSON.parse(SAMPLE));
});

pageTest("progress of a newer version stays as it is until somebody says otherwise", PHONE, async (page) => {
  const newer = SAMPLE.replace('"format": 1', '"format": 2');
  await page.goto(server.url);
  await page.evaluate((text) => localStorage.setItem("cardsharp.progress", text), newer);
  await page.goto(`${server.url}#/learn/fork`);
  await shows(page, "a newer cardsharp wrote it");
  await press(button(page, "I know it"));
  await press(link(page, "All cards"));
  await shows(page, "Cards I know: 1 of");
  assert.equal(await stored(page), newer);
  assert.equal(await downloaded(page, () => press(button(page, "Download it"))), newer);
  await press(button(page, "Start afresh"));
  await press(button(page, "Replace it"));
  await page.locator(".storage").waitFor({ state: "hidden" });
  assert.ok(readProgress(await stored(page))[0].cards.get("fork").known);
});

pageTest("full storage is said, and the progress can still be exported", PHONE, async (page) => {
  await page.goto(`${server.url}#/learn/fork`);
  await button(page, "I know it").waitFor();
  await page.evaluate(() => {
    for (let size = 1 << 23, index = 0; size > 0; index++) {
      try {
        localStorage.setItem(`other.${index}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await press(button(page, "I know it"));
  await shows(page, "Progress is not being saved");
  await assertAccessible(page);
  const exported = await downloaded(page, () => press(button(page, "Export progress")));
  assert.ok(readProgress(exported)[0].cards.get("fork").known);
});

pageTest("forbidden storage is said before the first drill", PHONE, async (page) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await page.goto(`${server.url}#/learn/fork`);
  await shows(page, "Progress is not being saved");
  await press(link(page, "Start the drills"));
  await stageIn(page, ...TASKS);
});

pageTest("a card of another deck does not hide when the next drills come", PHONE, async (page) => {
  const standing = (due) => ({ known: true, step: 2, due, rounds: 1, changed: 0 });
  const cards = { "linked-knights": standing("2000-01-01"), fork: standing(dayOf(new Date(), 3)) };
  const progress = JSON.stringify({ format: 1, learners: [{ name: "Ann", cards, chances: [], games: [] }] });
  await page.addInitScript((text) => localStorage.setItem("cardsharp.progress", text), progress);
  await page.goto(`${server.url}#/learn`);
  await shows(page, "The next drills come back in");
});
