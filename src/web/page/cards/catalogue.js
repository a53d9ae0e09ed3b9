// The texts and diagrams of the deck in use: the server's, or a file that was chosen in this browser.

import { request } from "../api.js";
import { browserMemory } from "../memory.js";
import { complain } from "../notices.js";

/** @typedef {import("../types.js").Card} Card */

/** @type {Map<string, Card>} */
let cards = new Map();
/** @type {{text: string | null, title: string | null}} */
let deck = { text: null, title: null };
let choices = 0;
/** @type {Record<string, import("../types.js").Marks> | undefined} */
let marks;

/** @type {import("../types.js").Level[]} */
export const LEVELS = ["beginner", "intermediate", "expert"];

/** @param {Card[]} some */
export const byId = (some) => new Map(some.map((card) => [card.card, card]));

export async function loadCatalogue() {
  if (cards.size > 0) return;
  await chooseDeck(browserMemory.read("deck")).catch((error) => {
    if (error.code === "offline") throw error;
    complain(error);
    return chooseDeck(null);
  });
}

/**
 * Puts a deck file in use, or with null the server's deck. False if a later choice has overtaken it.
 * @param {string | null} text
 */
export async function chooseDeck(text) {
  const choice = ++choices;
  const answer = await (text === null ? request("GET", "/cards") : request("POST", "/cards", { body: { deck: text } }));
  if (choice !== choices && cards.size > 0) return false;
  cards = byId(answer.cards);
  deck = { text, title: answer.title };
  browserMemory.write("deck", text);
  return true;
}

/** @param {string} id */
export const cardOf = (id) => cards.get(id);

export const chosenDeck = () => deck.text;
export const deckTitle = () => deck.title;

/** The squares and arrows of every card's example. They take a search, so they are not part of the catalogue. */
export async function loadMarks() {
  marks ??= (await request("GET", "/diagrams")).marks;
  return marks ?? {};
}

export const deckCards = () => inDeckOrder([...cards.values()].filter((card) => card.in_deck));

/**
 * Orders cards as the deck lists them, which keeps families together. A deck's own come first.
 * @param {Card[]} some
 */
export function inDeckOrder(some) {
  const ids = [...cards.values()].filter((card) => card.family !== "own").map(({ card }) => card);
  return some.toSorted((a, b) => ids.indexOf(a.card) - ids.indexOf(b.card));
}

/** @param {string} id */
export const titled = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll("-", " ");

// A query is read as src/cards/names.rs reads a name.
const SPELLINGS = {
  color: "colour",
  center: "centre",
  defense: "defence",
  ized: "ised",
  checkmate: "mate",
  "7th": "seventh",
};
const FILLERS = ["a", "an", "the", "of", "on", "in"];

/**
 * Letters and digits only, in the deck's spelling.
 * @param {string} text
 */
const plain = (text) =>
  Object.entries(SPELLINGS).reduce(
    (letters, [from, to]) => letters.replaceAll(from, to),
    text
      .toLowerCase()
      .normalize("NFD")
      .replace(/[^\p{L}\p{N}]/gu, ""),
  );

/** @param {string} word */
const stem = (word) => word.replace(/^(.{3,})s$/, "$1").replace(/^(.{3,}?)(?:(?<=(.))\2)?(?:ing|al|ed|e)$/, "$1");

/**
 * The cards that have every word of the query, those that have it in their name first.
 * @param {Card[]} some
 * @param {string} query
 */
export function search(some, query) {
  const typed = query.split(/[\s_-]+/).map(plain);
  const telling = typed.filter((word) => word && !FILLERS.includes(word));
  const words = (telling.length > 0 ? telling : typed).map(stem);
  /** @param {string[]} texts */
  const has = (...texts) => words.every((word) => texts.some((text) => plain(text).includes(word)));
  const named = some.filter((card) => has(card.name, card.card, ...card.aliases));
  const described = some.filter((card) => !named.includes(card) && has(card.name, card.family, card.phrase));
  return [...named, ...described];
}
