// Turns what a game's review found into drills.

import { addressOf } from "../address.js";
import { deckCards } from "../cards/catalogue.js";
import { button } from "../dom.js";
import { tabMemory } from "../memory.js";
import { counted } from "../notices.js";
import { addChances, dayOf, isDue, isSameName } from "./progress.js";
import { changeLearner, changeLearners, chooseLearner, currentLearner, learners } from "./store.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Moment} Moment */
/** @typedef {import("../types.js").Side} Side */

/**
 * Those of the deck in use.
 * @param {import("./progress.js").Learner} learner
 */
export function dueChances(learner) {
  const cards = new Set(deckCards().map(({ card }) => card));
  return learner.chances.filter((chance) => cards.has(chance.card) && isDue(chance, new Date()));
}

/**
 * The side's missed attacks and wrong claims.
 * @param {Moment[]} moments
 * @param {Side} side
 */
function chancesOf(moments, side) {
  const own = moments.filter((moment) => moment.side === side && ["missed", "misclaimed"].includes(moment.kind));
  return own.map(({ card, position }) => ({ card, position, due: dayOf(new Date()) }));
}

/**
 * Gives the chances of a game that a learner began to that learner, once.
 * @param {Game} game
 * @param {Moment[]} moments
 */
export function collectChances(game, moments) {
  const { id, you } = game;
  if (!id || !you || !learners().some(({ games }) => games.includes(id))) return;
  changeLearners((all) => {
    for (const learner of all.filter(({ games }) => games.includes(id))) {
      learner.games = learner.games.filter((each) => each !== id);
      addChances(learner, chancesOf(moments, you));
      chooseLearner(learner.name);
    }
  });
}

/**
 * One for each person at this screen who missed something. A learner of that person's name gets the drills.
 * @param {Game} game
 * @param {Moment[]} moments
 */
export function drillButtons(game, moments) {
  const cards = new Set(deckCards().flatMap(({ card, judged }) => (judged ? card : [])));
  /** @type {Side[]} */
  const sides = game.you ? [game.you] : game.mode === "two-devices" ? [] : ["white", "black"];
  return sides.map((side) => {
    const chances = chancesOf(moments, side).filter(({ card }) => cards.has(card));
    const { name } = game.players[side];
    const drill = () => {
      chooseLearner((learners().find((learner) => isSameName(learner.name, name)) ?? currentLearner()).name);
      changeLearner((learner) => addChances(learner, chances));
      tabMemory.write("sitting", null);
      location.hash = addressOf("drill", { chances: true });
    };
    const label = `${game.you ? "Drill" : `${name}: drill`} ${counted(chances.length, "missed chance")}`;
    return chances.length > 0 && button(label, drill, { class: "button primary", "data-key": `drill ${side}` });
  });
}
