// The QR codes on printed cards, and the address to which they lead.

import { h } from "../dom.js";
import { field } from "../forms.js";
import { browserMemory } from "../memory.js";
import { sentence } from "../notices.js";
import { LOOPBACK, qrCodes } from "../qr.js";
import { chosenDeck } from "./catalogue.js";

/** @typedef {import("../types.js").Card} Card */

const TYPING_PAUSE_MS = 400;
/** A longer address makes a code too fine for a card. */
const MOST_CHARACTERS = 100;
const HOME_NETWORK = /^((10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|[^.:]+|.+\.(local|lan)|\[f[cde].*)$/;
const EXAMPLE = "https://example.org/chess/";

/**
 * The address of a copy of this page, as it was typed or copied from the address bar.
 * @param {string} text
 */
function readSite(text) {
  const typed = text.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i.test(typed);
  const written = hasScheme ? typed : `https://${typed}`;
  const url = URL.canParse(written) && !/\s/.test(new URL(written).host.replaceAll("%20", " ")) && new URL(written);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(`That is no web address. Write it as ${EXAMPLE}`);
  if (LOOPBACK.test(url.hostname)) {
    const advice = "Give the address of your site, or one that “cardsharp serve --listen 0.0.0.0” prints";
    throw new Error(`A phone would take ${url.hostname} for itself. ${advice}`);
  }
  if (url.username || url.password) throw new Error("Leave out the name and password: every card would show them");
  // The table itself speaks only HTTP.
  if (!hasScheme && (url.port || HOME_NETWORK.test(url.hostname))) url.protocol = "http:";
  // Without its slash, a folder's page would look for its files one folder up.
  if (!/(\/|\.html?)$/i.test(url.pathname)) url.pathname += "/";
  const site = url.href.split("#")[0];
  if (site.length > MOST_CHARACTERS) {
    throw new Error(`The address is too long for a card's code: the limit is ${MOST_CHARACTERS} characters`);
  }
  return site;
}

/**
 * @param {string} site
 * @param {Card} card
 */
const linkTo = (site, card) => `${site}#/learn/${encodeURIComponent(card.card)}`;

/**
 * A deck file that was chosen here is in no other browser, so its own cards cannot be opened there.
 * @param {Card} card
 */
const canBeOpened = (card) => card.family !== "own" || chosenDeck() === null;

/**
 * @param {string} site
 * @param {Card[]} cards
 */
function describe(site, cards) {
  const [first, hasOwn] = [cards.find(canBeOpened), cards.some((card) => card.family === "own")];
  return [
    first && `Each printed card has a code that opens its explanation, such as ${linkTo(site, first)}.`,
    first &&
      HOME_NETWORK.test(new URL(site).hostname) &&
      "That works only on this network, while the table runs and keeps its address.",
    hasOwn &&
      (cards.every(canBeOpened)
        ? "The codes of this deck's own cards need a table that was started with this deck."
        : "Your own cards get no code, since the deck file is only in this browser."),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * The field for the address. It keeps a code on each face.
 * @param {Map<Card, HTMLElement>} faces
 */
export function codesField(faces) {
  const here = LOOPBACK.test(location.hostname) ? "" : location.origin + location.pathname;
  const value = browserMemory.read("site") ?? here;
  const address = h("input", { inputmode: "url", value, placeholder: EXAMPLE, spellcheck: "false" });
  const about = h("p", { "aria-live": "polite" });
  let [typing, drawings] = [0, 0];

  /** @param {() => boolean} isOvertaken */
  async function draw(isOvertaken) {
    for (const face of faces.values()) face.querySelector(".qr")?.remove();
    if (!address.value.trim()) return "With the address of your copy of this page, each printed card gets a QR code.";
    const [site, cards] = [readSite(address.value), [...faces.keys()]];
    const linked = cards.filter(canBeOpened);
    const codes = await qrCodes(linked.map((card) => linkTo(site, card)));
    if (!isOvertaken()) linked.forEach((card, index) => faces.get(card)?.firstChild?.after(codes[index]));
    return describe(site, cards);
  }

  /** Gives whether the cards are as the field asks. */
  async function redraw() {
    typing = 0;
    const drawing = ++drawings;
    const isOvertaken = () => drawing !== drawings;
    const [className, textContent] = await draw(isOvertaken).then(
      (words) => ["quiet", words],
      (error) => ["trouble", sentence(error)],
    );
    if (!isOvertaken()) Object.assign(about, { className, textContent });
    return className !== "trouble";
  }

  let drawn = redraw();
  address.addEventListener("input", () => {
    browserMemory.write("site", address.value);
    clearTimeout(typing);
    typing = setTimeout(() => (drawn = redraw()), TYPING_PAUSE_MS);
  });
  return {
    element: h("div", { class: "deck-codes" }, field("Address for the QR codes", address), about),
    /** Waits for the codes. A bad address gives false, and gets the focus. */
    async areReady() {
      clearTimeout(typing);
      if (typing || about.className === "trouble") drawn = redraw();
      const isGood = await drawn;
      if (!isGood) address.focus();
      return isGood;
    },
  };
}
