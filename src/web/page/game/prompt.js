// What the panel says in each phase of a game, to each who may be looking.

import { other } from "../board/position.js";
import { returnButtons } from "../board/returns.js";
import { cardTag, explain } from "../cards/card.js";
import { titled } from "../cards/catalogue.js";
import { rulingParts, verdictBadge } from "../cards/ruling.js";
import { microphone } from "../dictation.js";
import { button, focusOn, h, icon, note, PRIMARY } from "../dom.js";
import { counted } from "../notices.js";
import { isGuided, lesson } from "./guide.js";
import { downloadRecord } from "./menu.js";
import { cardToPlay, cardToRead } from "./picked.js";
import { lastMove, whyNoAttack } from "./story.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../panel.js").Prompt} Prompt */
/** @typedef {NonNullable<import("../types.js").Game["claim"]>} Claim */

/** @type {Record<string, string>} */
const DOING = { move: "is thinking", attack: "may play a card", return: "is choosing a piece to give back" };

/**
 * @param {Session} session
 * @param {string} label
 * @param {string} type
 */
const action = (session, label, type, attributes = {}) => button(label, () => session.act({ type }), attributes);

/**
 * At a shared screen, it begins with the name of whoever is meant.
 * @param {Session} session
 * @param {string} words
 */
const addressed = (session, words) =>
  session.game.you ? titled(words) : `${session.name(session.game.actor)}, ${words}`;

/** @param {Claim} claim */
const spoken = ({ printed, phrase }) =>
  h("p", { class: "phrase" }, printed && h("small", {}, "The card reads "), h("q", {}, phrase));

/** @param {Session} session */
function hintButton(session) {
  const { hints, hintsShown } = session.look;
  if (!session.game.hints || !session.game.hand || (hintsShown > 0 && hintsShown === hints.length)) return null;
  return button(hintsShown ? "More help" : "Hint", () => session.hint(), { "data-key": "hint" }, icon("hint"));
}

/** @param {Session} session */
function hintText({ look }) {
  const hint = look.hints[look.hintsShown - 1];
  return hint && h("p", { class: "hint" }, hint.text);
}

/** @param {Session} session */
function lessonText(session) {
  const text = lesson(session);
  return text && h("p", { class: "lesson" }, text);
}

/**
 * What became of the last card, or why none could be played. A first game is told all of it.
 * @param {Session} session
 */
function lately(session) {
  const { notice, frames, you } = session.game;
  if (!isGuided(session)) return note(notice ?? whyNoAttack(session));
  const [cards, move] = [notice ?? whyNoAttack(session), lastMove(session)];
  const isMoveLast = frames[frames.length - 1].kind === "move" && frames[frames.length - 1].side !== you;
  return note((isMoveLast ? [cards, move] : [move, cards]).join(" ").trim());
}

/**
 * @param {Session} session
 * @param {Claim} claim
 * @returns {Prompt}
 */
function answering(session, claim) {
  const { game, isToAct } = session;
  const card = session.card(claim.card);
  // A printed phrase says "I" or "you", but serves for both.
  const isOpen = claim.printed && claim.marks.squares.length === 0;
  const question = isToAct
    ? addressed(session, `is that true${isOpen ? " for either side" : ""}?`)
    : `${session.name(game.actor)} accepts or contests.`;
  return {
    title: [claim.attacker === game.you ? "You play" : `${session.name(claim.attacker)} plays`, cardTag(card)],
    body: [spoken(claim), note(`${card.plain} ${question}`), hintText(session) || lessonText(session)],
    actions: [
      button("Example", () => explain(card)),
      isToAct && hintButton(session),
      isToAct && action(session, "Contest", "contest"),
      isToAct && action(session, "Accept", "accept", PRIMARY),
    ],
  };
}

/**
 * @param {Session} session
 * @param {Claim} claim
 * @param {boolean} isValid
 * @returns {[string, import("../dom.js").Child[]]} what follows from a verdict, and the buttons for it
 */
function outcome(session, { attacker }, isValid) {
  const { game } = session;
  if (game.mode === "engine") {
    const onward = isValid ? `${attacker === game.you ? "Get" : "Give"} a piece back` : "Continue";
    return [isValid ? "" : "The card is lost.", [action(session, onward, "continue", PRIMARY)]];
  }
  if (session.isWatching) return ["The card counts only if both players agree.", []];
  const lose = action(session, "Card is lost", "reject", isValid ? {} : PRIMARY);
  if (!session.isToAct) return [`This is advice. The card counts if ${session.name(game.actor)} agrees.`, [lose]];
  const count = action(session, "Card counts", "accept", isValid ? PRIMARY : {});
  return ["This is advice. The card counts only if you both agree.", [lose, count]];
}

/**
 * @param {Session} session
 * @param {Claim} claim
 * @param {import("../types.js").Ruling} ruling
 * @returns {Prompt}
 */
function judged(session, claim, ruling) {
  const [follows, actions] = outcome(session, claim, ruling.verdict === "valid");
  const [plain, ...evidence] = rulingParts(ruling, session.look.proof, (proof) => session.see({ proof }));
  return {
    title: [cardTag(session.card(claim.card)), verdictBadge(ruling.verdict)],
    body: [plain, !claim.printed && spoken(claim), ...evidence, note(follows), lessonText(session)],
    actions,
  };
}

/**
 * @param {Session} session
 * @returns {Prompt}
 */
function returning(session) {
  const { returns, actor } = session.game;
  const give = (/** @type {string} */ text) => session.act({ type: "return", return: text });
  const how = returns.length > 1 ? "Tap a glowing square. Choose what helps you most." : "Tap the glowing square.";
  return {
    title: [addressed(session, "give a piece back")],
    body: [hintText(session) || note(how), lessonText(session)],
    actions: [hintButton(session), ...returnButtons(returns, other(actor ?? "white"), give)],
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
  // A card cannot be taken back, so what was heard is shown before it is played.
  const heard = microphone((text) => {
    session.look.said = said.value = text;
    said.focus();
  });
  return h("form", { class: "say", submit }, said, heard, h("button", { class: "button" }, "Play"));
}

/**
 * @param {Session} session
 * @returns {Prompt}
 */
function attacking(session) {
  const { game, look } = session;
  const open = () => {
    session.see({ said: "" });
    focusOn(document.querySelector('[data-key="said"]'));
  };
  const lead = `${game.notice ?? "One that fits wins a piece back."} `;
  const offer = h("p", { class: "quiet" }, lead, button("Say it", open, { class: "link" }));
  return {
    title: [addressed(session, "play a card?")],
    body:
      look.said === null ? [hintText(session) || lessonText(session) || offer] : [hintText(session), sayIt(session)],
    actions: [
      !game.hand && action(session, "Show cards", "reveal"),
      hintButton(session),
      action(session, "Pass", "pass", PRIMARY),
    ],
  };
}

/**
 * What the inviter has chosen, as far as the board and the clocks do not show it.
 * @param {Session} session
 * @param {import("../types.js").Side} free
 */
function houseRules({ game: { players, hints } }, free) {
  const [own, { name, draws }] = [players[free].draws, players[other(free)]];
  const dealt = `${own === draws ? "You each draw" : "You draw"} ${counted(own, "card")} a move`;
  const help = hints ? "You may both ask for hints." : "There are no hints.";
  return `${dealt}${own === draws ? "" : `, and ${name} draws ${draws}`}. ${help}`;
}

/**
 * @param {Session} session
 * @param {import("../types.js").Side} free
 * @returns {Prompt}
 */
function seating(session, free) {
  if (!session.game.invited) {
    return { title: [h("span", { class: "thinking" }, `Waiting for somebody to play ${titled(free)}`)] };
  }
  const name = h("input", {
    value: session.look.said,
    placeholder: "Your name",
    "aria-label": "Your name",
    "data-key": "name",
    maxlength: 40,
    input: () => (session.look.said = name.value),
  });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    session.join(name.value);
  };
  return {
    title: ["You are invited to play"],
    body: [
      note(houseRules(session, free)),
      h("form", { class: "say", submit }, name, h("button", PRIMARY, `Join as ${titled(free)}`)),
    ],
  };
}

/**
 * An offer that waits for somebody at this screen.
 * @param {Session} session
 * @returns {Prompt | null}
 */
function offered(session) {
  const { draw_offer, take_back_offer, you } = session.game;
  const by = draw_offer ?? take_back_offer;
  if (!by || by === you || session.isWatching) return null;
  const [wish, yes, type] = draw_offer
    ? ["offers a draw", "Agree to a draw", "draw"]
    : ["asks to take a move back", "Allow it", "take-back"];
  return {
    title: [`${session.name(by)} ${wish}`],
    actions: [action(session, "Play on", `decline-${type}`), action(session, yes, `accept-${type}`, PRIMARY)],
  };
}

/**
 * @param {Session} session
 * @param {NonNullable<import("../types.js").Game["result"]>} result
 * @param {string} again the address of a new game
 * @returns {Prompt}
 */
export function finished(session, { score, text, winner }, again) {
  const named = winner && text.replace(titled(winner), () => session.name(winner));
  const won = winner === session.game.you ? text.replace(/^\w+ wins/, "You win") : named;
  return {
    title: [h("span", { class: "score" }, score), (winner && won) || text],
    body: [lessonText(session)],
    actions: [
      button("Download record", () => downloadRecord(session)),
      h("a", { ...PRIMARY, href: again }, "New game"),
    ],
  };
}

/**
 * @param {Session} session
 * @param {import("../dom.js").Child[]} more
 * @returns {Prompt}
 */
export const earlierPosition = (session, ...more) => ({
  title: ["An earlier position"],
  actions: [...more, button("Back to the game", () => session.turnTo(Infinity), PRIMARY)],
});

/**
 * @param {Session} session
 * @returns {Prompt}
 */
function awaited(session) {
  const { game, look } = session;
  const { claim, result, phase } = game;
  if (result) return finished(session, result, "#/");
  if (game.free_seat) return seating(session, game.free_seat);
  if (look.frame !== null) return earlierPosition(session);
  const offer = offered(session);
  if (offer) return offer;
  if (claim) return claim.ruling ? judged(session, claim, claim.ruling) : answering(session, claim);
  if (!session.isToAct) {
    const doing = game.thinking && phase === "attack" ? DOING.move : DOING[phase];
    return {
      title: [h("span", { class: "thinking" }, `${session.name(game.actor)} ${doing}`)],
      body: [lately(session)],
    };
  }
  if (phase === "return") return returning(session);
  if (phase === "attack") return attacking(session);
  const teaching = !look.card && !look.hintsShown && lessonText(session);
  return {
    title: [game.you ? "Your move" : `${session.name(game.actor)} to move`],
    body: [hintText(session) || lately(session), teaching],
    actions: [!teaching && hintButton(session)],
  };
}

/**
 * What is so whatever the phase: a lost connection, or an offer that waits elsewhere.
 * @param {Session} session
 */
export function remarks(session) {
  const { draw_offer, take_back_offer, you } = session.game;
  const by = draw_offer ?? take_back_offer;
  const wish = draw_offer ? "offered a draw" : "asked to take a move back";
  return [
    session.trouble && h("p", { class: "trouble" }, session.trouble),
    by &&
      !offered(session) &&
      h("p", { class: "hint" }, `${by === you ? "You have" : `${session.name(by)} has`} ${wish}.`),
  ];
}

/**
 * @param {Session} session
 * @returns {Prompt}
 */
export function promptOf(session) {
  const { game, look } = session;
  const id = game.hand && !game.result ? look.card : null;
  const isHeld = game.hand?.cards.some(({ card }) => card === id);
  if (id && isHeld && game.phase === "attack" && session.isToAct && !offered(session)) {
    const hint = look.hints[look.hintsShown - 1]?.card === id && hintText(session);
    return { ...cardToPlay(session, id, hint), above: remarks(session) };
  }
  return { ...awaited(session), above: [...remarks(session), id && cardToRead(session, id)] };
}
