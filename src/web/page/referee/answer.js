// The referee's answer: the verdict, whether an attack is allowed, and what becomes of the card.

import { ghostsOf, returnButtons, returnOn } from "../board/returns.js";
import { cardTag, explain } from "../cards/card.js";
import { proofFrame, proofKey, rulingParts, verdictBadge } from "../cards/ruling.js";
import { button, h, icon, iconButton, note, PRIMARY } from "../dom.js";

/** @typedef {import("./inquiry.js").Inquiry} Inquiry */

/**
 * What the answer needs of the page around it.
 * @typedef {object} Court
 * @property {Inquiry} inquiry
 * @property {import("./finder.js").Finder} finder
 * @property {(id: string) => import("../types.js").Card | undefined} card
 * @property {(side: import("../types.js").Side) => string} name
 * @property {((placement: string | null) => void) | null} settle null where the game cannot go on from the position
 */

/**
 * @param {import("../types.js").Attack} attack
 * @param {Court["name"]} name
 */
export function gateLine({ allowed, attacker, reason }, name) {
  const text = allowed ? `${name(attacker)} may play a card.` : `No card can be played: ${reason}.`;
  return h("p", { class: allowed ? "gate allowed" : "gate" }, icon(allowed ? "yes" : "close"), text);
}

/** @param {Court} court */
export const judgeButton = ({ finder }) =>
  button("Judge a card", () => finder.open(), { class: "button primary cramped-only" });

/** @param {Court} court */
function canSettle({ inquiry: { call, ruling }, settle }) {
  return Boolean(settle && ruling && call?.attack.allowed && !call.spent.includes(ruling.card));
}

/** @param {Court} court */
function offeredReturns(court) {
  const { call, ruling, isOverruled } = court.inquiry;
  return call && canSettle(court) && (ruling?.verdict === "valid" || isOverruled) ? call.returns : [];
}

/**
 * The offered return that a tap on this square means, if any.
 * @param {Court} court
 * @param {string} square
 */
export function tappedReturn(court, square) {
  const { call } = court.inquiry;
  return call && returnOn(offeredReturns(court), call.attack.attacker, square);
}

/**
 * What the answer adds to the board, or puts in its place.
 * @param {Court} court
 * @returns {Partial<import("../board/board.js").Scene>}
 */
export function answerScene(court) {
  const { call, ruling, proof } = court.inquiry;
  const step = proofFrame(ruling, proof);
  if (step) return { fen: step.fen, last: step.squares, check: step.check, moves: [], marks: undefined };
  return call && ruling ? { marks: ruling.marks, ghosts: ghostsOf(offeredReturns(court), call.attack.attacker) } : {};
}

/**
 * True if the key was for the answer.
 * @param {Inquiry} inquiry
 * @param {string} key
 */
export function answerKey(inquiry, key) {
  const proof = proofKey(inquiry.ruling, inquiry.proof, key);
  if (proof) inquiry.see({ proof });
  else if (key === "Escape" && inquiry.question.card) inquiry.ask({ card: "" });
  else return false;
  return true;
}

/**
 * @param {Court} court
 * @param {import("../types.js").Side} attacker
 */
function decisions(court, attacker) {
  const { inquiry, settle } = court;
  if (!settle || !canSettle(court)) return [];
  const returns = returnButtons(offeredReturns(court), attacker, settle);
  const lose = button("Card is lost", () => settle(null), returns.length > 0 ? {} : PRIMARY);
  if (returns.length > 0) return [lose, ...returns];
  return [button("Count it anyway", () => inquiry.see({ isOverruled: true })), lose];
}

/**
 * Null while no card is asked about, and nothing is amiss.
 * @param {Court} court
 * @returns {import("../panel.js").Prompt | null}
 */
export function answerPrompt(court) {
  const { inquiry, finder, name } = court;
  const { call, ruling, fault, question } = inquiry;
  if (!question.card && !fault) return null;
  const tools = h(
    "span",
    { class: "title-tools" },
    iconButton("cards", "Another card", () => finder.open(), { class: "tool cramped-only" }),
    question.card && iconButton("close", "Close the verdict", () => inquiry.ask({ card: "" })),
  );
  if (fault) return { title: ["That cannot be judged", tools], body: [h("p", {}, fault)] };
  const card = ruling && court.card(ruling.card);
  if (!call || !ruling) return { title: [h("span", { class: "thinking" }, "Judging"), tools] };
  const [plain, ...evidence] = rulingParts(ruling, inquiry.proof, (proof) => inquiry.see({ proof }));
  if (card && plain)
    plain.append(
      " ",
      button("Example", () => explain(card), { class: "link" }),
    );
  const { attacker, allowed } = call.attack;
  const isReturning = offeredReturns(court).length > 0;
  return {
    title: [card ? cardTag(card) : ruling.card, verdictBadge(ruling.verdict), tools],
    body: [
      !allowed && gateLine(call.attack, name),
      call.spent.includes(ruling.card) && h("p", { class: "gate" }, icon("close"), "This card is already spent."),
      plain,
      note(inquiry.particulars && `As asked: ${inquiry.particulars}.`),
      ...evidence,
      ruling.verdict === "valid" && !ruling.heard_text && h("p", { class: "phrase" }, h("q", {}, ruling.phrase)),
    ],
    actions: [
      isReturning && h("p", { class: "caption" }, `Tap the piece that ${name(attacker)} gets back.`),
      ...decisions(court, attacker),
    ],
  };
}
