// The cards that a learner knows, as a deck and a game; and what to learn next.

import { request } from "../api.js";
import { chosenDeck, deckCards, LEVELS } from "../cards/catalogue.js";
import { button } from "../dom.js";
import { FIRST_CARDS } from "../game/guide.js";
import { goTo } from "../game/opening.js";
import { browserMemory } from "../memory.js";
import { complain } from "../notices.js";
import { oneAtATime } from "../taps.js";
import { isDue } from "./progress.js";
import { changeLearner, currentLearner, NAMELESS } from "./store.js";

/** @typedef {import("./progress.js").Learner} Learner */

const MOST_OPEN_GAMES = 20;

/** @param {Learner} learner */
export const knownCards = (learner) => deckCards().filter(({ card }) => learner.cards.get(card)?.known);

/**
 * The longest overdue first.
 * @param {Learner} learner
 */
export function dueCards(learner) {
  /** @param {import("../types.js").Card} card */
  const due = ({ card }) => learner.cards.get(card)?.due ?? "";
  const cards = deckCards().filter((card) => canDrill(card) && isDue(learner.cards.get(card.card), new Date()));
  return cards.sort((one, other) => due(one).localeCompare(due(other)));
}

/** @param {import("../types.js").Card} card */
export const canDrill = (card) => card.judged && card.fen !== null;

/**
 * The deck's own cards, then those of a first game, then level by level.
 * @param {Learner} learner
 */
export function nextCard(learner) {
  /** @param {import("../types.js").Card} card */
  const place = ({ card, family, level }) =>
    FIRST_CARDS.includes(card) ? FIRST_CARDS.indexOf(card) : (family === "own" ? -100 : 100) + LEVELS.indexOf(level);
  const unseen = deckCards().filter((card) => canDrill(card) && !learner.cards.has(card.card));
  return unseen.sort((one, other) => place(one) - place(other)).at(0);
}

/** @returns {Promise<string>} the text of a deck file */
export async function knownDeck() {
  const cards = knownCards(currentLearner()).map(({ card }) => card);
  return (await request("POST", "/learn/deck", { body: { cards, deck: chosenDeck() } })).deck;
}

/**
 * The game's missed chances will go to this learner, whoever is learning by then.
 * @param {import("../types.js").Game} game
 */
export const awaitChances = ({ id }) =>
  changeLearner((learner) => (learner.games = [...learner.games, id ?? ""].slice(-MOST_OPEN_GAMES)));

async function play() {
  const { name } = currentLearner();
  const { elo } = browserMemory.readJson("new-game", { elo: "400" });
  const white = { name: name === NAMELESS ? "" : name };
  const black = { engine: true, elo: Number(elo) || null, draws: 1 };
  const game = await request("POST", "/games", { body: { deck: await knownDeck(), white, black } });
  awaitChances(game);
  goTo(game);
}

/** @param {import("../dom.js").Attributes} attributes */
export function playButton(attributes = {}) {
  const start = oneAtATime(() => play().catch(complain));
  return knownCards(currentLearner()).some(({ judged }) => judged) && button("Play with my cards", start, attributes);
}
