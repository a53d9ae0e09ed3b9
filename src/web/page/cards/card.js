// How a card looks.

import { diagram, pieceImage } from "../board/drawing.js";
import { button, h, PRIMARY, refill } from "../dom.js";
import { ask } from "../notices.js";
import { LEVELS, loadMarks, titled } from "./catalogue.js";

/** @typedef {import("../types.js").Card} Card */

/** Families share a suit, a colour and a piece, so that the eye finds its way through a large hand. */
const SUITS = [
  { suit: "pawns", piece: "P", families: ["pawns", "passed-pawns", "pawn-play"] },
  { suit: "pieces", piece: "B", families: ["minor-pieces", "heavy-pieces", "piece-play", "material", "development"] },
  { suit: "kings", piece: "K", families: ["king-safety", "king-play", "checkmates"] },
  { suit: "tactics", piece: "N", families: ["line-tactics", "tactics", "sacrifices", "signals"] },
  { suit: "own", piece: "Q", families: ["own"] },
];
/** With more characters than these, a printed card takes smaller type, and then also gives up its picture. */
const LONG_TEXT = 400;
const VERY_LONG_TEXT = 750;
const BOARD_SUIT = { suit: "board", piece: "R" };

/** @param {Card} card */
const suitOf = (card) => SUITS.find(({ families }) => families.includes(card.family)) ?? BOARD_SUIT;

/**
 * What the card asks for, beyond its plain sentence.
 * @param {Card} card
 */
export const terms = (card) =>
  [card.definition !== card.plain && card.definition, !card.judged && "The players settle this card."]
    .filter(Boolean)
    .join(" ");

/**
 * The example on a board; an own card may have none.
 * @param {Card} card
 * @param {Record<string, import("../types.js").Marks>} marks
 */
export const example = (card, marks) => (card.fen ? diagram(card.fen, card.marks ?? marks[card.card]) : null);

/** @param {Card} card */
function levelDots(card) {
  const dots = LEVELS.map((_, index) => h("i", { class: index <= LEVELS.indexOf(card.level) && "on" }));
  return h("span", { class: "dots", role: "img", "aria-label": card.level, title: titled(card.level) }, ...dots);
}

/**
 * @param {Card} card
 * @param {import("../dom.js").Attributes} attributes
 * @param {import("../dom.js").Child} [picture] with one, or with null, the card is shown in full
 */
export function cardButton(card, attributes, picture) {
  const { suit, piece } = suitOf(card);
  const length = [card.name, card.phrase, card.plain, terms(card)].join("").length;
  const classes = ["card", length > LONG_TEXT && "long", length > VERY_LONG_TEXT && "very-long"]
    .filter(Boolean)
    .join(" ");
  const face = h(
    "button",
    { type: "button", class: classes, "data-suit": suit, "data-card": card.card, "data-key": card.card, ...attributes },
    h("span", { class: "card-name" }, card.name),
    picture,
    h("span", { class: "card-phrase" }, h("q", {}, card.phrase)),
    picture !== undefined && h("span", { class: "card-plain" }, card.plain),
    picture !== undefined && h("span", { class: "card-definition" }, terms(card)),
    h(
      "span",
      { class: "card-foot" },
      levelDots(card),
      h("span", { class: "card-family" }, titled(card.family)),
      pieceImage(piece),
    ),
  );
  // The name's type shrinks until its longest word fits.
  face.style.setProperty("--letters", String(Math.max(...card.name.split(/[\s-]/).map((word) => word.length))));
  return face;
}

/**
 * A card's name as a small label in its suit's colour.
 * @param {Card} card
 */
export const cardTag = (card) =>
  h("span", { class: "tag", "data-suit": suitOf(card).suit }, card.name, levelDots(card));

/**
 * Opens the whole of a card: its example, its definition and why the pattern matters.
 * @param {Card} card
 * @param {string} [action] the label of a button, which is then the dialog's answer
 */
export function explain(card, action) {
  const picture = card.fen && h("div", {}, example(card, {}));
  // Without its marks the example is still worth showing.
  loadMarks().then(
    (marks) => picture && refill(picture, example(card, marks)),
    () => {},
  );
  /** @param {(value: string) => void} answer */
  const text = (answer) =>
    h(
      "div",
      { class: "stack" },
      h("p", { class: "quiet" }, levelDots(card), ` ${titled(card.level)} · ${titled(card.family)}`),
      h("p", { class: "phrase" }, h("q", {}, card.phrase)),
      h("p", {}, card.plain),
      h("p", { class: "quiet" }, terms(card)),
      h("p", { class: "quiet" }, card.why),
      action &&
        h(
          "div",
          { class: "actions" },
          button(action, () => answer(action), PRIMARY),
        ),
    );
  return ask(card.name, (answer) => [
    h("div", { class: "explained", "data-suit": suitOf(card).suit }, picture, text(answer)),
  ]);
}
