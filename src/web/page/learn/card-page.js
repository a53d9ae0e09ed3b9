// One card, explained on its example. Printed cards lead here, so it needs no learner.

import { request } from "../api.js";
import { cardTag, terms } from "../cards/card.js";
import { cardOf, chosenDeck, titled } from "../cards/catalogue.js";
import { button, h, note, PRIMARY, refill } from "../dom.js";
import { counted } from "../notices.js";
import { canDrill } from "./known.js";
import { daysUntil, declared } from "./progress.js";
import { sceneOf, Stage } from "./stage.js";
import { changeLearner, currentLearner } from "./store.js";

/** @typedef {import("../types.js").Card} Card */

/** @param {Card} card */
export const cardAddress = ({ card }, page = "learn") => `#/${page}/${encodeURIComponent(card)}`;

/** @param {Card} card */
export const exactTerms = (card) =>
  terms(card) && h("details", {}, h("summary", {}, "Exactly what counts"), note(terms(card)));

export const backLink = () => h("a", { class: "button", href: "#/learn" }, "All cards");

/** @param {string} id as it stands in the address */
export function cardAt(id) {
  const name = new URLSearchParams(`id=${id}`).get("id") ?? "";
  const card = cardOf(name) ?? cardOf(name.toLowerCase());
  if (card) return card;
  throw new Error(
    `There is no card “${name}” here. If it is from a deck file, choose that under “Deck:” on the Learn page`,
  );
}

/** @param {import("./progress.js").Standing} standing */
export function comesBack({ due }) {
  const days = daysUntil(due, new Date());
  return days <= 0 ? "It is due today." : `It comes back ${days === 1 ? "tomorrow" : `in ${counted(days, "day")}`}.`;
}

/**
 * The example with its proof, or without if the referee has none.
 * @param {Card} card
 * @param {AbortSignal} left
 * @returns {Promise<import("../types.js").Drill | null>}
 */
async function exampleOf(card, left) {
  const body = { card: card.card, answer: "solution", deck: chosenDeck() };
  if (!canDrill(card)) return null;
  return request("POST", "/learn/drill", { body, signal: left }).catch((error) => {
    if (error.code !== "illegal") throw error;
    return null;
  });
}

/**
 * @param {string} id
 * @param {AbortSignal} left
 */
export async function cardPage(id, left) {
  const card = cardAt(id);
  const [example, stage] = [await exampleOf(card, left), new Stage(left)];
  const ruling = example?.feedback?.ruling ?? null;
  const plain = card.fen ? { fen: card.fen, flipped: false } : null;
  const scene = example ? { ...sceneOf(example.frame, false), marks: ruling?.marks } : plain;
  const definition = exactTerms(card);

  function render() {
    const standing = currentLearner().cards.get(card.card);
    const declare = () => {
      changeLearner(({ cards }) => cards.set(card.card, declared(standing, !standing?.known, new Date())));
      render();
    };
    const status =
      standing && `${standing.known ? "You know this card. " : ""}${canDrill(card) ? comesBack(standing) : ""}`;
    const start = h(
      "a",
      { ...PRIMARY, href: cardAddress(card, "drill") },
      standing?.rounds ? "Practise" : "Start the drills",
    );
    /** @param {import("../dom.js").Child} proof */
    const prompt = (proof) => ({
      title: [h("q", { class: "phrase" }, card.phrase)],
      body: [
        h("p", { class: "plain" }, card.plain),
        note(example?.moves_so_far && `The game so far: ${example.moves_so_far}`),
        ruling && h("p", { class: "reason" }, ruling.reason),
        proof,
        card.why && h("p", {}, h("b", {}, "Why it matters: "), card.why),
        card.judged ? definition : note(terms(card)),
        note(card.judged && !card.fen && "This card has no example in its deck file, so it has no drills."),
        note(status),
      ],
      actions: [
        button(standing?.known ? "I don’t know it" : "I know it", declare, { "data-key": "declare" }),
        canDrill(card) && start,
      ],
    });
    stage.show(scene, prompt, ruling);
  }

  const about = h("span", { class: "quiet wide-only" }, `${titled(card.level)} · ${titled(card.family)}`);
  refill(stage.head, h("h1", {}, cardTag(card)), about, backLink());
  render();
  return stage.element;
}
