// The panel that says what is happening and what the player can do about it.

import { API } from "../api.js";
import { pieceImage } from "../board/drawing.js";
import { other, pieceOf, roleOf } from "../board/position.js";
import { cardTag, explain, terms } from "../cards/card.js";
import { titled } from "../cards/catalogue.js";
import { heardNote, proofSteps, verdictBadge } from "../cards/ruling.js";
import { button, focusOn, h, icon, iconButton } from "../dom.js";
import { select } from "../forms.js";
import { PILES } from "./hand.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {NonNullable<import("../types.js").Game["claim"]>} Claim */
/** @typedef {{title: Child[], body?: Child[], actions?: Child[]}} Prompt */

const PRIMARY = { class: "button primary" };

/** @param {string | null | undefined} text */
const note = (text) => text && h("p", { class: "quiet" }, text);

/** @param {string} text */
const spoken = (text) => h("p", { class: "phrase" }, h("q", {}, text));

/**
 * @param {Session} session
 * @param {string} label
 * @param {string} type
 */
const action = (session, label, type, attributes = {}) => button(label, () => session.act({ type }), attributes);

/** @param {Session} session */
function actorName({ game }) {
  return game.actor ? game.players[game.actor].name : "";
}

/** @param {Session} session */
function hintButton(session) {
  const { hints, hintsShown } = session.look;
  if (!session.game.hand || (hintsShown > 0 && hintsShown === hints.length)) return null;
  return button(hintsShown ? "More help" : "Hint", () => session.hint(), { "data-key": "hint" }, icon("hint"));
}

/** @param {Session} session */
function hintText({ look }) {
  const hint = look.hints[look.hintsShown - 1];
  return hint && h("p", { class: "hint" }, hint.text);
}

/**
 * What became of the last card, or why none could be played.
 * @param {Session} session
 */
function lately(session) {
  const { attack, notice, players } = session.game;
  if (notice) return note(notice);
  if (!attack || attack.allowed) return null;
  return note(`${session.twoPeople ? players[attack.attacker].name : "You"} could not attack: ${attack.reason}.`);
}

/**
 * @param {Session} session
 * @param {string} id
 * @returns {Prompt}
 */
function pickedCard(session, id) {
  const { game, look } = session;
  const card = session.card(id);
  const held = game.hand?.cards.find((each) => each.card === id);
  const playable = held && game.phase === "attack" && !game.thinking;
  const piles = select(
    "pile",
    PILES.map(({ pile, name }) => [pile, name]),
    held?.pile ?? "",
  );
  Object.assign(piles, {
    ariaLabel: "Pile",
    onchange: () => session.act({ type: "sort", card: id, pile: piles.value }),
  });
  piles.dataset.key = "pile";
  const pointing =
    look.pointed.length > 0 ? `You point at ${look.pointed.join(", ")}.` : "You may tap the squares that you mean.";
  const waiting = held ? "Cards are played right after your move." : "This card is spent.";
  return {
    title: [cardTag(card), iconButton("close", "Put the card back", () => session.see({ card: null, pointed: [] }))],
    body: [
      h("p", {}, card.plain),
      note(terms(card)),
      (look.hints[look.hintsShown - 1]?.card === id && hintText(session)) || note(playable ? pointing : waiting),
    ],
    actions: [
      held && piles,
      button("Example", () => explain(card)),
      playable && button("Play card", () => session.act({ type: "card", card: id, on: look.pointed }), PRIMARY),
    ],
  };
}

/**
 * @param {Session} session
 * @param {Claim} claim
 * @returns {Prompt}
 */
function answering(session, claim) {
  return {
    title: [`${session.game.players[claim.attacker].name} plays`, cardTag(session.card(claim.card))],
    body: [
      spoken(claim.phrase),
      note(`The idea: ${session.card(claim.card).plain}`),
      note(session.twoPeople ? `${actorName(session)}, is that true?` : "Is that true?"),
    ],
    actions: [
      button("Example", () => explain(session.card(claim.card))),
      action(session, "Contest", "contest"),
      action(session, "Accept", "accept", PRIMARY),
    ],
  };
}

/**
 * @param {Session} session
 * @param {Claim} claim
 * @param {import("../types.js").Ruling} ruling
 * @returns {Prompt}
 */
function judged(session, claim, ruling) {
  const { verdict, reason, plain, proof } = ruling;
  const valid = verdict === "valid";
  const mine = !session.game.players[claim.attacker].engine;
  const onward = valid ? (mine ? "Get a piece back" : "Give a piece back") : "Continue";
  const decisions = [
    action(session, "Card is lost", "reject", valid ? {} : PRIMARY),
    action(session, "Card counts", "accept", valid ? PRIMARY : {}),
  ];
  return {
    title: [cardTag(session.card(claim.card)), verdictBadge(verdict)],
    body: [
      spoken(claim.phrase),
      heardNote(ruling),
      h("p", {}, reason),
      note(`The idea: ${plain}`),
      proofSteps(proof, session.look.proofMoves, (proofMoves) => session.see({ proofMoves })),
      note(
        session.twoPeople
          ? "This is advice. The card counts only if you both agree."
          : !valid
            ? "The card is lost."
            : null,
      ),
    ],
    actions: session.twoPeople ? decisions : [action(session, onward, "continue", PRIMARY)],
  };
}

/**
 * @param {Session} session
 * @returns {Prompt}
 */
function returning(session) {
  const { returns, actor } = session.game;
  const owner = other(actor ?? "white");
  /** @param {string} text */
  const option = (text) =>
    button(
      text.slice(2),
      () => session.act({ type: "return", return: text }),
      { "data-key": text, "aria-label": `${titled(roleOf(text[0]))} on ${text.slice(2)}`, class: "button placement" },
      pieceImage(pieceOf(owner, text[0])),
    );
  return {
    title: [session.twoPeople ? `${actorName(session)}, give a piece back` : "Give a piece back"],
    body: [hintText(session) || note("Tap a glowing square. Choose what helps you most.")],
    actions: [hintButton(session), ...returns.map(option)],
  };
}

/**
 * Plays the card that a sentence names. A sentence that is refused stays in its field.
 * @param {Session} session
 */
function sayIt(session) {
  const said = h("input", {
    value: session.look.said,
    placeholder: "Its sentence, then Enter",
    "aria-label": "The card’s sentence",
    "data-key": "said",
    autocomplete: "off",
    enterkeyhint: "go",
    maxlength: 400,
    input: () => (session.look.said = said.value),
  });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    if (said.value.trim()) session.act({ type: "card", card: said.value });
  };
  return h("form", { class: "field", submit }, said);
}

/**
 * @param {Session} session
 * @returns {Prompt}
 */
function attacking(session) {
  const open = () => {
    session.see({ said: "" });
    focusOn(document.querySelector('[data-key="said"]'));
  };
  const lead = `${session.game.notice ?? "One that fits wins a piece back."} `;
  const offer = h("p", { class: "quiet" }, lead, button("Say it", open, { class: "link" }));
  return {
    title: [session.twoPeople ? `${actorName(session)}, play a card?` : "Play a card?"],
    body: session.look.said === null ? [hintText(session) || offer] : [hintText(session), sayIt(session)],
    actions: [
      !session.game.hand && action(session, "Show cards", "reveal"),
      hintButton(session),
      action(session, "Pass", "pass", PRIMARY),
    ],
  };
}

/**
 * @param {Session} session
 * @returns {Prompt}
 */
function current(session) {
  const { game, look } = session;
  const { claim, result, phase } = game;
  if (result) {
    const download = h(
      "a",
      { class: "button", href: `${API}${session.path}/record`, download: true },
      "Download record",
    );
    return {
      title: [h("span", { class: "score" }, result.score), result.text],
      actions: [download, h("a", { ...PRIMARY, href: "#/" }, "New game")],
    };
  }
  if (look.frame !== null) {
    return {
      title: ["An earlier position"],
      actions: [button("Back to the game", () => session.turnTo(Infinity), PRIMARY)],
    };
  }
  if (game.draw_offer) {
    return {
      title: [`${game.players[game.draw_offer].name} offers a draw`],
      actions: [action(session, "Play on", "decline-draw"), action(session, "Agree to a draw", "accept-draw", PRIMARY)],
    };
  }
  if (look.card) return pickedCard(session, look.card);
  if (game.thinking) {
    const doing = phase === "return" ? "is choosing a piece to give back" : "is thinking";
    return { title: [h("span", { class: "thinking" }, `${actorName(session)} ${doing}`)], body: [lately(session)] };
  }
  if (claim?.ruling && phase === "verdict") return judged(session, claim, claim.ruling);
  if (claim && phase === "answer") return answering(session, claim);
  if (phase === "return") return returning(session);
  if (phase === "attack") return attacking(session);
  return {
    title: [session.twoPeople ? `${actorName(session)} to move` : "Your move"],
    body: [hintText(session) || lately(session)],
    actions: [hintButton(session)],
  };
}

/** @param {Session} session */
export function promptParts(session) {
  const { title, body = [], actions = [] } = current(session);
  return [
    h("div", { class: "prompt-text" }, h("h2", {}, ...title), ...body),
    h("div", { class: "actions" }, ...actions),
  ];
}
