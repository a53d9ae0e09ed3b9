// A game between two devices.

import assert from "node:assert/strict";
import jsQR from "jsqr";
import { assertAccessible, openGame, pageTest, server } from "../fixture.js";
import {
  button,
  card,
  DESKTOP,
  menu,
  move,
  phase,
  PHONE,
  press,
  says,
  stands,
  startCable,
  startServer,
} from "../support.js";

const DECK = 'format = 1\ncards = ["open-file", "half-open-file", "stonewall", "hedgehog", "gambit", "luft"]';
const shownLink = (page) => page.getByLabel("The link", { exact: true }).inputValue();

/** What a camera reads in the code that is drawn. */
async function scan(page) {
  const size = 300;
  const pixels = await page.locator(".qr").evaluate((code, size) => {
    const pen = new OffscreenCanvas(size, size).getContext("2d");
    const { x, y, width } = code.viewBox.baseVal;
    pen.fillStyle = getComputedStyle(code).backgroundColor;
    pen.fillRect(0, 0, size, size);
    pen.scale(size / width, size / width);
    pen.translate(-x, -y);
    pen.fillStyle = getComputedStyle(code.firstChild).fill;
    pen.fill(new Path2D(code.firstChild.getAttribute("d")));
    return pen.getImageData(0, 0, size, size).data.join();
  }, size);
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), size, size).data;
}

async function join(page, address, terms = "You each draw 2 cards a move. There are no hints.") {
  await page.goto(address);
  await says(page, terms);
  await page.getByLabel("Your name").fill("Ben");
  await press(button(page, "Join as Black"));
  await page.locator(".near").getByText("Ben").waitFor();
}

async function handOf(page) {
  await page.getByLabel("Find a card").fill("e");
  return page.$$eval(".card", (cards) => cards.map((each) => each.dataset.card));
}

pageTest(
  "a whole game on two devices outlasts a cut connection, a reload and a restart",
  { ...DESKTOP, expected: /net::|403/, needsServer: true },
  async (ann, device) => {
    const own = await startServer();
    try {
      const [cable, ben, watcher] = [await startCable(own), await device(PHONE), await device(PHONE)];
      await ann.goto(own.url);
      await ann.getByLabel("Another device").check();
      await ann.getByText("--listen 0.0.0.0").waitFor();
      await ann.getByLabel("Your name").fill("Ann");
      await ann.getByLabel("Minutes each").fill("30");
      await ann.getByLabel("Both may ask for hints").check();
      await press(button(ann, "Start the game"));
      const invitation = await shownLink(ann);
      assert.equal(await scan(ann), invitation);
      assert.doesNotMatch(ann.url(), /key/);
      await assertAccessible(ann);
      await press(ann.getByLabel("To watch"));
      await ann.getByText("but no hand").waitFor();
      await watcher.goto(await shownLink(ann));
      await join(ben, invitation.replace(own.url, cable.url), "You may both ask for hints.");
      await says(ann, "Ben has joined");
      await button(ann, "Hint").waitFor();

      await move(ann, "g1f3");
      await ben.locator(".near .clock.running").waitFor();
      await move(ben, "e7e5");
      await stands(ann, "p", "e5");
      cable.cut();
      await says(ben, "No connection");
      await move(ann, "f3e5");
      await stands(watcher, "N", "e5");
      cable.mend();
      await move(ben, "d7d6");
      await move(ann, "f2f3");
      await ben.goto(invitation.replace(own.url, cable.url));
      await ben.reload();
      await move(ben, "d6e5");
      await move(ann, "g2g4");
      await says(ben, "Ann may play a card");

      const [hers, his] = [await handOf(ann), await handOf(ben)];
      assert.ok(hers.length > 0 && his.length > 0 && !hers.some((id) => his.includes(id)));
      assert.equal(await watcher.locator(".card").count(), 0);
      await press(card(ann, hers[0]));
      await press(button(ann, "Play card"));
      await says(ann, "Ben accepts or contests");
      await press(button(ben, "Contest"));
      for (const page of [ann, ben, watcher]) await page.locator(".verdict").waitFor();
      await own.kill();
      await says(ann, "No connection");
      await own.restart();
      await press(button(ben, "Card counts"));
      await press(ben.locator('[data-square="g1"].ghost'));
      await stands(ann, "N", "g1");
      await move(ben, "d8h4");
      await says(ben, "You win by checkmate");
      for (const page of [ann, watcher]) await says(page, "Ben wins by checkmate");
    } finally {
      own.stop();
    }
  },
);

pageTest(
  "a draw and a takeback are asked of the other device",
  { ...PHONE, expected: /403/, needsServer: true },
  async (ann, device) => {
    const game = await server.api("/games", { host: "white", deck: DECK, white: { name: "Ann" } });
    const [ben, latecomer] = [await device(PHONE), await device(PHONE)];
    await openGame(ann, game);
    const invitation = await shownLink(ann);
    await join(ben, invitation);
    await latecomer.goto(invitation);
    await latecomer.getByText("an invitation works only once").waitFor();
    await says(ann, "Your move");
    assert.equal(await button(ann, "Hint").count(), 0);
    await move(ann, "e2e4");
    await says(ann, "Ben is thinking");
    await press(button(ann, "Take back"));
    await says(ann, "You have asked");
    await press(button(ben, "Allow it"));
    await stands(ann, "P", "e2");
    await menu(ben, "Offer a draw", "Offer");
    await press(button(ann, "Agree to a draw"));
    await phase(ben, "over");
  },
);

pageTest(
  "a phone on the network joins by the link, and finds only its own game",
  { ...DESKTOP, expected: /net::|403/, needsServer: true },
  async (ann, device) => {
    const own = await startServer("--listen", "0.0.0.0");
    try {
      const [{ addresses }, other] = [await own.api("/host"), await own.api("/games", {})];
      await openGame(ann, await own.api("/games", { host: "white" }), own.url);
      const [invitation, ben] = [await shownLink(ann), await device(PHONE)];
      // On a machine without a network, a proxy's header makes a guest just as well.
      if (addresses.length === 0) await ben.setExtraHTTPHeaders({ "X-Forwarded-For": "127.0.0.1" });
      const base = addresses[0] ?? own.url;
      assert.ok(invitation.startsWith(base), invitation);
      await join(ben, invitation);
      await move(ann, "e2e4");
      await stands(ben, "P", "e4");
      await ben.goto(`${base}#/game/${other.id}?${invitation.split("?")[1]}`);
      await ben.getByText("does not open this game").waitFor();
      await ben.goto(base);
      await press(ben.locator(".saved a"));
      await move(ben, "e7e5");
      await stands(ann, "p", "e5");
    } finally {
      own.stop();
    }
  },
);
