// The deck: browse, search and print.

import { addressOf, writeAddress } from "../address.js";
import { button, h, icon } from "../dom.js";
import { field, select } from "../forms.js";
import { complain } from "../notices.js";
import { cardButton, example, explain } from "./card.js";
import { deckCards, LEVELS, loadMarks, search, titled } from "./catalogue.js";
import { codesField } from "./codes.js";
import { deckChooser } from "./deck-file.js";

/** @typedef {{search: string, level: string, family: string}} Filters */

/** Three by three cards of 63 by 85 mm fit both A4 and Letter. */
const CARDS_PER_SHEET = 9;

/** @type {[string, string][]} */
export const LEVEL_OPTIONS = [
  ["beginner", "Beginner"],
  ["intermediate", "Up to intermediate"],
  ["expert", "All levels"],
];

/**
 * @param {URLSearchParams} fields
 * @param {AbortSignal} left
 */
export function deckPage(fields, left) {
  const count = h("p", { class: "quiet", role: "status" });
  const browser = h("div", { class: "deck-browser" });
  /** @type {Filters} */
  let filters = {
    search: fields.get("search") ?? "",
    level: fields.get("level") ?? "",
    family: fields.get("family") ?? "",
  };
  /** @param {Filters} changed */
  const keep = (changed) => {
    filters = changed;
    if (!left.aborted) writeAddress(addressOf("deck", filters));
  };
  const fill = () => browser.replaceChildren(...browse(count, filters, keep));
  fill();
  const head = h("div", { class: "deck-head" }, h("h1", {}, "The deck"), count);
  return h("div", { class: "deck" }, head, deckChooser(fill).element, browser);
}

/**
 * The filters and the cards of the deck in use.
 * @param {HTMLElement} count
 * @param {Filters} first
 * @param {(filters: Filters) => void} keep
 */
function browse(count, first, keep) {
  const cards = deckCards();
  const faces = new Map(cards.map((card) => [card, cardButton(card, { click: () => open(card) }, example(card, {}))]));
  // The examples' marks take a search, and the cards are worth showing before that.
  const marked = loadMarks().then((marks) => {
    for (const [card, face] of faces) face.querySelector(".diagram")?.replaceWith(example(card, marks) ?? "");
  }, complain);
  const families = [...new Set(cards.map((card) => card.family))];
  const query = h("input", { type: "search", value: first.search, placeholder: "Fork, pin, passed pawn…" });
  const level = select("level", LEVEL_OPTIONS, LEVELS.find((each) => each === first.level) ?? "expert");
  const family = select("family", [["", "All families"], ...families.map(option)], first.family);
  const sheets = h("div", { class: "deck-cards" });
  const codes = codesField(faces);
  async function printCards() {
    await marked;
    if (await codes.areReady()) print();
  }

  function filter() {
    keep({ search: query.value, level: level.value === "expert" ? "" : level.value, family: family.value });
    const highest = LEVELS.findIndex((each) => each === level.value);
    const shown = search(cards, query.value)
      .filter((card) => LEVELS.indexOf(card.level) <= highest && ["", card.family].includes(family.value))
      .map((card) => faces.get(card));
    const pages = Math.ceil(shown.length / CARDS_PER_SHEET);
    /** @param {number} page */
    const sheet = (page) =>
      h("div", { class: "sheet" }, ...shown.slice(page * CARDS_PER_SHEET, (page + 1) * CARDS_PER_SHEET));
    sheets.replaceChildren(...Array.from({ length: pages }, (_, page) => sheet(page)));
    count.textContent = pages
      ? `${shown.length} of ${cards.length} cards. They print on ${pages} ${pages === 1 ? "sheet" : "sheets"} of A4 or Letter.`
      : "No card matches.";
  }

  filter();
  return [
    h(
      "div",
      { class: "deck-filters", input: filter },
      field("Search", query),
      field("Level", level),
      field("Family", family),
      button("Print these cards", printCards, { class: "button primary" }, icon("print")),
    ),
    codes.element,
    sheets,
  ];
}

/** @param {import("../types.js").Card} card */
async function open(card) {
  if (await explain(card, "Learn this card")) location.hash = addressOf(`learn/${encodeURIComponent(card.card)}`);
}

/**
 * @param {string} id
 * @returns {[string, string]}
 */
const option = (id) => [id, titled(id)];
