// The links of a game between two devices, each with its QR code.

import { addressOf, gamePath } from "../address.js";
import { hasServer, request } from "../api.js";
import { button, h, note, refill } from "../dom.js";
import { choice, field, select } from "../forms.js";
import { ask, complain } from "../notices.js";
import { LOOPBACK, qrCodes } from "../qr.js";

/** @typedef {import("./session.js").Session} Session */

const USES = {
  invitation: { label: "To play", about: "Your opponent scans this, on the same network. It works once." },
  watcher: { label: "To watch", about: "Whoever has this sees the board and the cards that are played, but no hand." },
  own: {
    label: "Your seat",
    about: "For another device of your own. Whoever has this sees your hand and plays for you.",
  },
};

export const whyUnreachable = () =>
  hasServer()
    ? "No other device can reach this table yet. Start it with “cardsharp serve --listen 0.0.0.0”; your games are saved."
    : "Two devices need a server: a computer that runs “cardsharp serve --listen 0.0.0.0”. Here, two can share this one.";

/**
 * The addresses at which another device finds this page.
 * @returns {Promise<string[]>}
 */
export async function addressesForOthers() {
  if (hasServer() && !LOOPBACK.test(location.hostname)) return [location.href.split("#")[0]];
  return (await request("GET", "/host")).addresses;
}

/** @param {HTMLTextAreaElement} link */
function copyButton(link) {
  const copy = button("Copy the link", async () => {
    link.select();
    // A page that came over plain HTTP has no other clipboard than the old one.
    const isCopied = await (navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    copy.textContent = isCopied ? "Copied" : "Selected: now copy it";
  });
  return copy;
}

/** @param {Session} session */
export function linksPanel({ game }) {
  const uses = /** @type {(keyof typeof USES)[]} */ (Object.keys(USES)).filter((use) => game.keys[use]);
  const which = choice(
    "Link",
    `link-${Math.random()}`,
    uses.map((use) => [use, USES[use].label]),
    uses[0],
  );
  const shown = h("div", { class: "stack" });
  const element = h("div", { class: "links stack" }, which, shown);
  let base = select("address", [[location.href.split("#")[0], ""]], "");
  let drawings = 0;

  async function draw() {
    const drawing = ++drawings;
    const use = uses[[...which.querySelectorAll("input")].findIndex(({ checked }) => checked)];
    const text = base.value + addressOf(gamePath(game), { key: game.keys[use] });
    const link = h("textarea", { readonly: true, rows: 3, "aria-label": "The link", focus: () => link.select() }, text);
    const [code] = await qrCodes([text]);
    if (drawing === drawings) refill(shown, code, note(USES[use].about), link, copyButton(link));
  }

  /** @param {string[]} addresses */
  function offer(addresses) {
    if (addresses.length === 0) return element.prepend(h("p", { class: "trouble" }, whyUnreachable()));
    base = select(
      "address",
      addresses.map((address) => [address, new URL(address).host]),
      addresses[0],
    );
    if (addresses.length > 1) element.append(field("If it does not open, try another address", base));
  }

  element.addEventListener("change", () => draw().catch(complain));
  addressesForOthers().then(offer).then(draw).catch(complain);
  return element;
}

/** @param {Session} session */
export const showLinks = (session) => ask("Links to this game", () => [linksPanel(session)]);
