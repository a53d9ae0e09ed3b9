// The card that the player has picked from the hand.

import { cardTag, explain, terms } from "../cards/card.js";
import { button, h, iconButton, note, PRIMARY } from "../dom.js";
import { select } from "../forms.js";
import { hasNoPiles } from "./guide.js";
import { PILES } from "./hand.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * @param {Session} session
 * @param {string} id
 */
function parts(session, id) {
  const card = session.card(id);
  const held = session.game.hand?.cards.find((each) => each.card === id);
  const piles = select(
    "pile",
    PILES.map(({ pile, name }) => [pile, name]),
    held?.pile ?? "",
  );
  piles.setAttribute("aria-label", "Pile");
  piles.dataset.key = "pile";
  piles.addEventListener("change", () => session.act({ type: "sort", card: id, pile: piles.value }));
  return {
    card,
    held,
    title: [cardTag(card), iconButton("close", "Put the card back", () => session.see({ card: null, pointed: [] }))],
    tools: [held && !hasNoPiles(session) && piles, button("Example", () => explain(card), { "data-key": "picked" })],
  };
}

/**
 * When it cannot be played, it is shown beside whatever the game is waiting for.
 * @param {Session} session
 * @param {string} id
 */
export function cardToRead(session, id) {
  const { card, held, title, tools } = parts(session, id);
  return h(
    "div",
    { class: "picked" },
    h("h2", {}, ...title),
    h("p", {}, card.plain),
    h("div", { class: "actions" }, !held && note("This card is spent."), ...tools),
  );
}

/**
 * @param {Session} session
 * @param {string} id
 * @param {import("../dom.js").Child} hint
 * @returns {import("../panel.js").Prompt}
 */
export function cardToPlay(session, id, hint) {
  const { card, title, tools } = parts(session, id);
  const on = session.look.pointed;
  const pointing = on.length > 0 ? `You point at ${on.join(", ")}.` : "You may tap the squares that you mean.";
  return {
    title,
    body: [h("p", {}, card.plain), hint || note(terms(card)), !hint && note(pointing)],
    actions: [...tools, button("Play card", () => session.act({ type: "card", card: id, on }), PRIMARY)],
  };
}
