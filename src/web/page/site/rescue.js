// Says so when the browser will not keep the games, and offers each unsaved one as a record.

import { button, download, h } from "../dom.js";
import { shelf } from "./shelf.js";

const CAUSES = {
  full: "Not saved: storage is full. Deleting a game makes room.",
  forbidden: "This browser does not let the page save. To keep a game, download it.",
};

/** @type {Set<string>} the texts that are safe in a file */
const downloaded = new Set();

/** @param {string} id */
function rescue(id) {
  const text = shelf.unsaved.get(id)?.text;
  if (!text) return;
  download(`cardsharp-${id}.pgn`, JSON.parse(text).record, "application/x-chess-pgn");
  downloaded.add(text);
}

/** @param {[string, import("./engine.js").Saved]} game */
function offer([id, { text }]) {
  const { white, black } = JSON.parse(text);
  const which = shelf.unsaved.size === 1 ? "the game" : `${white.seat.name} – ${black.seat.name}`;
  return button(`Download ${which}`, () => rescue(id));
}

/** @param {BeforeUnloadEvent} event */
function holdBack(event) {
  if ([...shelf.unsaved.values()].some(({ text }) => !downloaded.has(text))) event.preventDefault();
}

export function rescueBar() {
  const bar = h("aside", { class: "site-bar rescue", role: "alert", hidden: true });
  new ResizeObserver(() => document.body.style.setProperty("--rescue", `${bar.offsetHeight}px`)).observe(bar);
  let shown = "";
  shelf.addEventListener("trouble", () => {
    const { trouble, unsaved } = shelf;
    // It is read aloud at every change.
    if (shown === (shown = String([trouble, ...unsaved.keys()]))) return;
    bar.hidden = !trouble;
    bar.replaceChildren(h("p", {}, trouble && CAUSES[trouble]), ...[...unsaved].map(offer));
    if (unsaved.size > 0) addEventListener("beforeunload", holdBack);
    else removeEventListener("beforeunload", holdBack);
  });
  return bar;
}
