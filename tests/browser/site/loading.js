import assert from "node:assert/strict";
import { assertAccessible, pageTest, server } from "../fixture.js";
import { startHost } from "../static-host.js";
import { button, DESKTOP, PHONE, press } from "../support.js";

const MOST_BYTES = 6e6;

pageTest(
  "the board shows before the engine has arrived, and the first load is small even uncompressed",
  { ...PHONE, serviceWorkers: "allow" },
  async (page) => {
    const host = await startHost(process.env.CARDSHARP_SITE);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    host.edit = (path, content) => (path.endsWith("engine.bin") ? held.then(() => content) : content);
    await page.goto(host.url);
    await page.waitForFunction(() => {
      const pieces = [...document.querySelectorAll(".waiting .diagram use")];
      return (
        pieces.filter((use) => use.getBBox().width && use.checkVisibility({ visibilityProperty: true })).length === 32
      );
    });
    await assertAccessible(page);
    release();
    await page.getByText("Ready to work without a network").waitFor();
    const bytes = host.sent.reduce((sum, each) => sum + each.bytes, 0);
    assert.ok(bytes <= MOST_BYTES, `${bytes} bytes`);
    const strays = host.sent.filter(({ status }) => status === 404);
    assert.deepEqual(strays, []);
    host.stop();
  },
);

pageTest("an engine that arrives cut short is fetched again", DESKTOP, async (page) => {
  const host = await startHost(process.env.CARDSHARP_SITE);
  host.edit = (path, content) => (path.endsWith("engine.bin") ? content.subarray(0, 100_000) : content);
  await page.goto(host.url);
  await page.getByText("The engine has not arrived").waitFor();
  host.edit = (_path, content) => content;
  await press(button(page, "Try again"));
  await button(page, "Start the game").waitFor();
  host.stop();
});

pageTest("a game on two devices says that it needs a server", PHONE, async (page) => {
  await page.goto(server.url);
  await page.getByLabel("Another device").check();
  await page.getByText("Two devices need a server").waitFor();
  await press(button(page, "Start the game"));
  await page.getByRole("alert").getByText("needs a server").waitFor();
  assert.deepEqual((await server.api("/games")).games, []);
});
