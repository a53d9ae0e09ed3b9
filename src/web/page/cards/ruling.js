// A verdict with its reason, and its proof to step through.

import { button, h, icon, iconButton } from "../dom.js";

/** @typedef {import("../types.js").Frame} Frame */

const LOOKS = {
  valid: { picture: "yes", word: "Valid" },
  unclear: { picture: "maybe", word: "Unclear" },
  invalid: { picture: "close", word: "Invalid" },
};

/**
 * A move with its number, which Black's move has only at the start of a line.
 * @param {Frame} frame
 * @param {boolean} first
 */
export function numbered({ kind, side, number, text }, first) {
  if (kind !== "move") return text;
  if (side === "white") return `${number}. ${text}`;
  return first ? `${number}… ${text}` : text;
}

/** @param {import("../types.js").Verdict} verdict */
export const verdictBadge = (verdict) =>
  h("span", { class: `verdict ${verdict}` }, icon(LOOKS[verdict].picture), LOOKS[verdict].word);

/** @param {import("../types.js").Ruling} ruling */
export const heardNote = ({ heard_text }) => heard_text && h("p", { class: "quiet" }, `Heard: ${heard_text}.`);

/**
 * @param {Frame[]} proof
 * @param {number} shown how many of its moves are on the board
 * @param {(shown: number) => void} show
 */
export function proofSteps(proof, shown, show) {
  if (proof.length === 0) return null;
  const steps = proof.map((frame, index) =>
    button(numbered(frame, index === 0), () => show(index + 1), {
      class: "step",
      "data-key": `proof ${index}`,
      "aria-current": index + 1 === shown,
    }),
  );
  return h(
    "div",
    { class: "proof", role: "group", "aria-label": "Proof" },
    iconButton("back", "Proof: step back", () => show(Math.max(0, shown - 1)), { "aria-disabled": shown === 0 }),
    iconButton("forward", "Proof: next move", () => show(Math.min(proof.length, shown + 1)), {
      "aria-disabled": shown === proof.length,
    }),
    h("div", { class: "steps" }, ...steps),
  );
}
