// Shows the page that the address names.

import { markSection, readAddress } from "./address.js";
import { loadCatalogue } from "./cards/catalogue.js";
import { deckPage } from "./cards/deck.js";
import { button, h } from "./dom.js";
import { gamePage } from "./game/page.js";
import { openGame, unsavedGame } from "./game/opening.js";
import { homePage } from "./home/page.js";
import { cardPage } from "./learn/card-page.js";
import { learnPage } from "./learn/page.js";
import { drillPage } from "./learn/sitting.js";
import { sentence } from "./notices.js";
import { paperPage } from "./referee/paper.js";
import { setupPage } from "./referee/setup.js";
import { loadSprites } from "./sprites.js";
import { guardTaps, holdTaps } from "./taps.js";

let leaving = new AbortController();

/** @param {AbortSignal} left fires when the player goes to another page */
async function build(left) {
  const { name, id, fields } = readAddress();
  await Promise.all([loadSprites(), loadCatalogue()]);
  if (name === "deck") return deckPage(fields, left);
  if (name === "learn") return id ? cardPage(id, left) : learnPage(fields, left);
  if (name === "drill") return drillPage(id, fields, left);
  if (name === "setup") return setupPage(fields, left);
  if (name !== "game" && name !== "referee") return homePage();
  const session = await (name === "referee" && !id ? unsavedGame(left) : openGame(id, fields, left));
  return session.game.mode === "paper" ? paperPage(session, fields) : gamePage(session);
}

/** @param {unknown} error */
const failurePage = (error) =>
  h(
    "div",
    { class: "panel failure" },
    h("h1", {}, "That could not be opened"),
    h("p", {}, sentence(error)),
    h(
      "div",
      { class: "actions" },
      button("Try again", show),
      readAddress().section === "learn"
        ? h("a", { class: "button primary", href: "#/learn" }, "All cards")
        : h("a", { class: "button primary", href: "#/" }, "Back to the games"),
    ),
  );

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const left = leaving.signal;
  const main = /** @type {HTMLElement} */ (document.getElementById("page"));
  // The old page stays in view until the new one is ready, but no longer acts.
  main.inert = true;
  markSection();
  const page = await build(left).catch(failurePage);
  if (left.aborted) return;
  main.replaceChildren(page);
  main.inert = false;
  holdTaps();
  scrollTo(0, 0);
}

guardTaps();
addEventListener("hashchange", show);
show();
