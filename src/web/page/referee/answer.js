// The referee's answer: the verdict, whether an attack is allowed, and the legal returns.

import { pieceImage } from "../board/drawing.js";
import { pieceOf, roleOf } from "../board/position.js";
import { cardTag, explain } from "../cards/card.js";
import { titled } from "../cards/catalogue.js";
import { heardNote, proofSteps, verdictBadge } from "../cards/ruling.js";
import { button, h, icon } from "../dom.js";

/** @param {import("../types.js").Call} call */
function attackLine({ attack, returns }) {
  const attacker = titled(attack.attacker);
  const text = attack.allowed ? `${attacker} may attack.` : `${attacker} may not attack: ${attack.reason}.`;
  /** @param {string} option */
  const placement = (option) =>
    h(
      "li",
      { "aria-label": `${roleOf(option[0])} on ${option.slice(2)}` },
      pieceImage(pieceOf(attack.attacker, option[0])),
      option.slice(2),
    );
  return h(
    "div",
    { class: "gate" },
    h("p", { class: attack.allowed ? "allowed" : "blocked" }, icon(attack.allowed ? "yes" : "close"), text),
    returns.length > 0 && h("ul", { class: "returns", "aria-label": "Legal returns" }, ...returns.map(placement)),
  );
}

/**
 * @param {import("../types.js").Call} call
 * @param {import("../types.js").Card | undefined} card
 * @param {number} proofMoves
 * @param {(shown: number) => void} showProof
 */
export function answerParts(call, card, proofMoves, showProof) {
  const { ruling, warnings } = call;
  const verdict =
    card && ruling
      ? [
          h(
            "h2",
            {},
            cardTag(card),
            verdictBadge(ruling.verdict),
            button("Example", () => explain(card), { class: "link" }),
          ),
          heardNote(ruling),
          ruling.verdict === "valid" && ruling.phrase && h("p", { class: "phrase" }, h("q", {}, ruling.phrase)),
          h("p", {}, ruling.reason),
          h("p", { class: "quiet" }, `The idea: ${ruling.plain}`),
          proofSteps(ruling.proof, proofMoves, showProof),
        ]
      : [h("h2", {}, "Pick the card that was played, or type what was said")];
  return [
    h(
      "div",
      { class: "prompt-text" },
      ...verdict,
      ...warnings.map((text) => h("p", { class: "quiet" }, text)),
      attackLine(call),
    ),
  ];
}
