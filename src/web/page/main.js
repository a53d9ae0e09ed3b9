// Shows the page that the address names.

import { loadCatalogue } from "./cards/catalogue.js";
import { deckPage } from "./cards/deck.js";
import { h } from "./dom.js";
import { gamePage } from "./game/page.js";
import { homePage } from "./home/page.js";
import { refereePage } from "./referee/page.js";

let leaving = new AbortController();

/**
 * @param {string} name
 * @param {string} id
 * @param {AbortSignal} left fires when the player goes to another page
 */
function build(name, id, left) {
  if (name === "game") return gamePage(id, left);
  if (name === "referee") return refereePage();
  if (name === "deck") return deckPage();
  return homePage();
}

/** @param {unknown} error */
const failurePage = (error) =>
  h(
    "div",
    { class: "panel failure" },
    h("h1", {}, "That could not be opened"),
    h("p", {}, error instanceof Error ? error.message : String(error)),
    h("a", { class: "button primary", href: "/" }, "Back to the games"),
  );

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const left = leaving.signal;
  const [, name = "", id = ""] = location.hash.split("/");
  const section = name === "referee" || name === "deck" ? name : "play";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("data-page") === section ? "page" : null;
  }
  const page = await loadCatalogue()
    .then(() => build(name, id, left))
    .catch(failurePage);
  if (left.aborted) return;
  document.getElementById("page")?.replaceChildren(page);
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
show();
