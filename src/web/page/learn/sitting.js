// A sitting: the drills of one card, or all that is due, one after another. A reload goes on where it was.

import { request } from "../api.js";
import { cardTag } from "../cards/card.js";
import { cardOf, chosenDeck } from "../cards/catalogue.js";
import { button, h, note, PRIMARY, refill } from "../dom.js";
import { tabMemory } from "../memory.js";
import { sentence } from "../notices.js";
import { holdTaps } from "../taps.js";
import { backLink, cardAddress, cardAt, comesBack } from "./card-page.js";
import { dueChances } from "./chances.js";
import { askDrill, Drill } from "./drill.js";
import { dueCards, nextCard, playButton } from "./known.js";
import { afterRound, dayOf, isSameChance } from "./progress.js";
import { Stage } from "./stage.js";
import { changeLearner, currentLearner } from "./store.js";

/** @typedef {import("./drill.js").Item & {isChance?: boolean, isRight?: boolean}} Item */
/** @typedef {import("../types.js").Card} Card */
/** @typedef {{key: string, items: Item[], at: number}} Plan */

/** More than a child's quarter of an hour waits for the next sitting. */
const MOST_CARDS = 4;
const MOST_CHANCES = 8;

/**
 * @param {Card[]} cards
 * @param {boolean} withChances
 * @returns {Promise<Item[]>}
 */
async function itemsOf(cards, withChances) {
  const learner = currentLearner();
  const chances = withChances ? dueChances(learner).slice(-MOST_CHANCES) : [];
  /** @type {Item[]} */
  const items = chances.map(({ card, position }) => ({ card, position, isChance: true }));
  for (const { card } of cards.slice(0, MOST_CARDS)) {
    const [round, seed] = [learner.cards.get(card)?.rounds, Math.floor(Math.random() * 2 ** 32)];
    items.push(...(await request("POST", "/learn/round", { body: { card, round, seed, deck: chosenDeck() } })).drills);
  }
  return items;
}

/**
 * A chance that is solved, or that the referee cannot judge, is done with. One that is missed again comes back tomorrow.
 * @param {Item} item
 */
const settleChance = (item) =>
  changeLearner((learner) => {
    const again = { card: item.card, position: item.position, due: dayOf(new Date(), 1) };
    const others = learner.chances.filter((chance) => !isSameChance(chance, item));
    learner.chances = item.isRight === false ? [...others, again] : others;
  });

/** @param {Item[]} round */
function settleRound(round) {
  const [right, missed] = [true, false].map((result) => round.filter(({ isRight }) => isRight === result).length);
  if (right + missed > 0)
    changeLearner(({ cards }) =>
      cards.set(round[0].card, afterRound(cards.get(round[0].card), { right, missed }, new Date())),
    );
}

class Sitting {
  #plan;
  #left;
  /** @type {Drill | undefined} */
  #drill;

  /**
   * @param {Plan} plan
   * @param {AbortSignal} left
   */
  constructor(plan, left) {
    this.#plan = plan;
    this.#left = left;
    this.stage = new Stage(left);
  }

  #keep() {
    const { items, at } = this.#plan;
    tabMemory.write("sitting", at < items.length ? JSON.stringify(this.#plan) : null);
  }

  /** Records the drill in hand, and its card's round if it is the last of that. */
  #settle() {
    const { items, at } = this.#plan;
    const round = items.filter(({ card, isChance }) => card === items[at].card && !isChance);
    if (items[at].isChance) settleChance(items[at]);
    else if (round.at(-1) === items[at]) settleRound(round);
  }

  /** @param {boolean} isRight */
  #score(isRight) {
    const item = this.#plan.items[this.#plan.at];
    if (item.isRight !== undefined) return;
    item.isRight = isRight;
    this.#settle();
    this.#keep();
    this.#showHead();
  }

  #showHead() {
    const { items, at } = this.#plan;
    const [item, card] = [items[at], cardOf(items[at]?.card)];
    const looks = items.map(({ isRight }, index) =>
      isRight ? "right" : isRight === false ? "missed" : index === at && "now",
    );
    const label = `Drill ${Math.min(at + 1, items.length)} of ${items.length}`;
    refill(
      this.stage.head,
      h("h1", {}, card ? h("a", { href: cardAddress(card) }, cardTag(card)) : "Drills"),
      item?.isChance && h("span", { class: "quiet" }, "From your game"),
      h("span", { class: "pips", role: "img", "aria-label": label }, ...looks.map((look) => h("i", { class: look }))),
      !card && backLink(),
    );
  }

  /** @returns {Promise<void>} */
  async show() {
    const plan = this.#plan;
    this.#keep();
    const item = plan.items[plan.at];
    if (!item) return this.#finish();
    const card = cardOf(item.card);
    const drill = await askDrill(item, {}, this.#left).catch((error) => {
      if (error.code !== "illegal" && error.code !== "bad-input") throw error;
    });
    if (!drill || !card) {
      if (item.isRight === undefined) this.#settle();
      plan.items.splice(plan.at, 1);
      return this.show();
    }
    this.#showHead();
    const done = () => item === plan.items[plan.at] && this.#goTo(plan.at + 1);
    const scored = (/** @type {boolean} */ isRight) => this.#score(isRight);
    this.#drill = new Drill({ stage: this.stage, card, item, drill, scored, done, left: this.#left });
    this.#drill.ask();
  }

  /** @param {number} at */
  async #goTo(at) {
    this.#plan.at = at;
    this.stage.element.ariaBusy = "true";
    try {
      await this.show();
    } catch (error) {
      const actions = [button("Try again", () => this.#goTo(at), PRIMARY)];
      this.stage.show(null, () => ({ title: ["The next drill did not come"], body: [note(sentence(error))], actions }));
      this.#drill = undefined;
    }
    this.stage.element.ariaBusy = "false";
    holdTaps();
    (this.#drill ?? this.stage).focus();
  }

  #finish() {
    const [{ items }, learner] = [this.#plan, currentLearner()];
    const right = items.filter(({ isRight }) => isRight).length;
    const cards = [...new Set(items.flatMap(({ card, isChance }) => (isChance ? [] : (cardOf(card) ?? []))))];
    const rows = cards.map((card) => {
      const standing = learner.cards.get(card.card);
      const text = standing?.known
        ? `You know it. ${comesBack(standing)}`
        : "Not yet. Read it once more, and try again.";
      return h("p", { class: "tags" }, h("a", { href: cardAddress(card) }, cardTag(card)), text);
    });
    const isMissedAgain = items.some(({ isChance, isRight }) => isChance && !isRight);
    const [failed, next] = [cards.find(({ card }) => !learner.cards.get(card)?.known), nextCard(learner)];
    const isMoreDue = dueCards(learner).length + dueChances(learner).length > 0;
    /** @param {string} label @param {string} href */
    const onward = (label, href) => h("a", { ...PRIMARY, href }, label);
    const actions = [
      playButton(),
      failed
        ? onward("Read it again", cardAddress(failed))
        : isMoreDue
          ? onward("What is due", "#/learn")
          : next && onward("Next card", cardAddress(next)),
    ];
    this.#drill = undefined;
    this.#showHead();
    this.stage.element.dataset.state = "finished";
    this.stage.show(null, () => ({
      title: [
        items.length > 0 ? `${right} of ${items.length} right at the first try` : "There is nothing to drill now",
      ],
      body: [...rows, note(isMissedAgain && "A chance that you missed again comes back tomorrow.")],
      actions,
    }));
  }
}

/**
 * @param {string} id a card's; without one, what is due
 * @param {URLSearchParams} fields
 * @param {AbortSignal} left
 */
export async function drillPage(id, fields, left) {
  const learner = currentLearner();
  const cards = id ? [cardAt(id)] : fields.has("chances") ? [] : dueCards(learner);
  const key = JSON.stringify([learner.name, id, fields.has("chances"), dayOf(new Date())]);
  const kept = tabMemory.readJson("sitting", /** @type {Plan | null} */ (null));
  const sitting = new Sitting(kept?.key === key ? kept : { key, items: await itemsOf(cards, !id), at: 0 }, left);
  await sitting.show();
  return sitting.stage.element;
}
