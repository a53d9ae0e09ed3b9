// The static site starts here: it puts the table into this browser, shows a board meanwhile, and starts the page.

import { useLocalTable } from "../api.js";
import { diagram } from "../board/drawing.js";
import { h, note } from "../dom.js";
import { loadSprites } from "../sprites.js";
import { offlineBars } from "./offline.js";
import { rescueBar } from "./rescue.js";
import * as table from "./table.js";
import { arrival, loadModule, prepareHelper } from "./workers.js";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

function waitingBoard() {
  const bar = h("progress", { "aria-label": "Fetching the engine" });
  arrival.addEventListener("progress", (event) => (bar.value = /** @type {CustomEvent} */ (event).detail));
  const words = note("Only the first visit takes a while.");
  return h("div", { class: "waiting" }, h("h1", {}, "Chess With Cards"), diagram(START), bar, words);
}

const main = /** @type {HTMLElement} */ (document.getElementById("page"));
const { footer, update, start } = offlineBars();
main.replaceChildren(waitingBoard());
main.before(rescueBar(), update);
main.after(footer);
useLocalTable(table);
// On a slow line the pieces come first. The page tells of a failure of either, and tries again.
await loadSprites().catch(() => {});
loadModule().catch(() => {});
// By now the engine is in the browser's cache, so that keeping it for good does not fetch it a second time.
arrival.addEventListener("arrived", () => Promise.all([start(), prepareHelper()]), { once: true });
await import("../main.js");
