// The Learn page: what is due, what comes next, and how every card stands.

import { addressOf, writeAddress } from "../address.js";
import { cardButton, cardTag } from "../cards/card.js";
import { deckCards, LEVELS, search, titled } from "../cards/catalogue.js";
import { deckChooser } from "../cards/deck-file.js";
import { arrowKeys, button, download, h, note, PRIMARY, refill } from "../dom.js";
import { field, select } from "../forms.js";
import { complain, counted } from "../notices.js";
import { cardAddress } from "./card-page.js";
import { dueChances } from "./chances.js";
import { canDrill, dueCards, knownCards, knownDeck, nextCard, playButton } from "./known.js";
import { learnerControls } from "./learners.js";
import { daysUntil, isDue } from "./progress.js";
import { currentLearner, storageTrouble } from "./store.js";

/** @typedef {import("./progress.js").Learner} Learner */
/** @typedef {import("../types.js").Card} Card */
/** @typedef {import("../dom.js").Child} Child */

const MOST_TAGS = 4;

/** @type {[string, string][]} */
const SHOWN = [
  ["", "All cards"],
  ["known", "Cards I know"],
  ["due", "Due now"],
  ["new", "Not started"],
];

/**
 * @param {string} title
 * @param {Child[]} body
 * @param {Child[]} actions
 */
const box = (title, body, actions) =>
  h("section", { class: "panel" }, h("h2", {}, title), ...body, h("div", { class: "actions" }, ...actions));

/** @param {Card[]} cards */
const tags = (cards) =>
  h(
    "p",
    { class: "tags" },
    ...cards.slice(0, MOST_TAGS).map(cardTag),
    cards.length > MOST_TAGS && `and ${cards.length - MOST_TAGS} more`,
  );

/**
 * Of what can be drilled with the deck in use.
 * @param {Learner} learner
 */
const dueDays = ({ cards, chances }) =>
  deckCards()
    .flatMap((card) => [canDrill(card) && cards.get(card.card), ...chances.filter((each) => each.card === card.card)])
    .flatMap((item) => (item ? item.due : []));

/** @param {Learner} learner */
function dueBox(learner) {
  const [cards, chances] = [dueCards(learner), dueChances(learner)];
  if (cards.length + chances.length === 0) {
    const [soonest] = dueDays(learner).sort();
    const days = soonest ? daysUntil(soonest, new Date()) : 0;
    const when = days === 1 ? "tomorrow" : `in ${days} days`;
    return days > 0 && box("Nothing is due", [note(`The next drills come back ${when}.`)], []);
  }
  return box(
    "Due today",
    [
      cards.length > 0 && tags(cards),
      chances.length > 0 && h("p", {}, `${counted(chances.length, "missed chance")} from your games`),
    ],
    [h("a", { ...PRIMARY, href: "#/drill" }, "Practise")],
  );
}

/** @param {Learner} learner */
function nextBox(learner) {
  const card = nextCard(learner);
  if (!card) return null;
  const link = h("a", { ...PRIMARY, href: cardAddress(card) }, "Learn this card");
  return box(learner.cards.size > 0 ? "Next card" : "Start here", [tags([card]), note(card.plain)], [link]);
}

/** @param {Learner} learner */
function knownBox(learner) {
  const cards = knownCards(learner);
  const save = async () => download("cards-i-know.toml", await knownDeck(), "text/plain");
  if (cards.length === 0)
    return box("Cards I know", [note("Pass a card’s drills, and it joins a deck of your own to play with.")], []);
  return box(
    `Cards I know: ${cards.length} of ${deckCards().length}`,
    [tags(cards)],
    [
      button("Deck file", () => save().catch(complain), { class: "link", title: "Download as a deck file" }),
      playButton(PRIMARY),
    ],
  );
}

/**
 * @param {Learner} learner
 * @param {Card[]} cards
 */
function shelves(learner, cards) {
  /** @param {Card} card @param {number} index */
  const face = (card, index) => {
    const standing = learner.cards.get(card.card);
    const badge = isDue(standing, new Date()) ? "Due" : standing?.known && "Known";
    const click = () => (location.hash = cardAddress(card));
    return cardButton(card, { click, "data-badge": badge, tabindex: index === 0 ? 0 : -1 });
  };
  const shelf = (/** @type {string} */ level) => {
    const faces = cards.filter((card) => card.level === level).map(face);
    const grid = arrowKeys(h("div", { class: "card-grid" }, ...faces));
    return faces.length > 0 && h("section", { class: "stack" }, h("h2", {}, titled(level)), grid);
  };
  return cards.length > 0 ? LEVELS.map(shelf) : [h("p", { class: "empty" }, "No card matches.")];
}

/**
 * @param {URLSearchParams} fields
 * @param {AbortSignal} left
 */
export function learnPage(fields, left) {
  const [who, boxes, list] = ["learners", "today", "shelves"].map((name) => h("div", { class: name }));
  const query = h("input", { type: "search", value: fields.get("search"), placeholder: "Fork, pin…" });
  const shown = select("shown", SHOWN, fields.get("shown") ?? "");

  function filter() {
    const learner = currentLearner();
    const unseen = deckCards().filter(({ card }) => !learner.cards.has(card));
    const cards = { known: knownCards(learner), due: dueCards(learner), new: unseen }[shown.value] ?? deckCards();
    refill(list, ...shelves(learner, search(cards, query.value)));
  }

  function refilter() {
    filter();
    writeAddress(addressOf("learn", { search: query.value, shown: shown.value }));
  }

  function render() {
    const learner = currentLearner();
    refill(who, ...learnerControls());
    refill(boxes, dueBox(learner), nextBox(learner), knownBox(learner));
    filter();
  }

  for (const change of ["progress-changed", "storage"]) addEventListener(change, render, { signal: left });
  document.addEventListener("visibilitychange", render, { signal: left });
  render();
  return h(
    "div",
    { class: "learn" },
    h("div", { class: "panel-head" }, h("h1", {}, "Learn"), who),
    storageTrouble(left),
    boxes,
    h("div", { class: "learn-filters", input: refilter }, field("Find a card", query), field("Show", shown)),
    deckChooser(render).element,
    list,
  );
}
