// A verdict: the plain sentence, the reason, and the proof with its variations to step through.

import { button, h, icon, note } from "../dom.js";
import { numbered, stepButtons, stepFor } from "../steps.js";
import { titled } from "./catalogue.js";

/** @typedef {import("../types.js").Ruling} Ruling */
/** @typedef {Pick<Ruling, "proof" | "variations" | "moves_again">} Lines */
/** @typedef {{line: number, moves: number}} Cursor which line is on the board, the proof being 0, and how much of it */

/** @type {Cursor} */
export const PROOF_START = { line: 0, moves: 0 };

const LOOKS = {
  valid: { picture: "yes", word: "Valid" },
  unclear: { picture: "maybe", word: "Unclear" },
  invalid: { picture: "close", word: "Invalid" },
};

/** @param {import("../types.js").Verdict} verdict */
export const verdictBadge = (verdict) =>
  h("span", { class: `verdict ${verdict}` }, icon(LOOKS[verdict].picture), LOOKS[verdict].word);

/** @param {Lines} ruling */
const linesOf = ({ proof, variations }) => (proof.length > 0 ? [{ about: "", proof }, ...variations] : []);

/**
 * @param {Lines | null | undefined} ruling
 * @param {Cursor} cursor
 */
export const proofFrame = (ruling, { line, moves }) => (ruling ? linesOf(ruling)[line]?.proof[moves - 1] : undefined);

/**
 * Where a key leads within a proof: sideways along a line, up and down among the lines. Null if it is not for this.
 * @param {Lines | null | undefined} ruling
 * @param {Cursor} cursor
 * @param {string} key
 * @returns {Cursor | null}
 */
export function proofKey(ruling, { line, moves }, key) {
  const lines = ruling ? linesOf(ruling) : [];
  if (lines.length === 0) return null;
  if (lines.length > 1 && (key === "ArrowUp" || key === "ArrowDown")) {
    const next = (line + (key === "ArrowUp" ? lines.length - 1 : 1)) % lines.length;
    return { line: next, moves: Math.min(Math.max(moves, 2), lines[next].proof.length) };
  }
  const step = stepFor(key, moves, lines[line].proof.length);
  return step === null ? null : { line, moves: step };
}

/**
 * @param {Lines} ruling
 * @param {Cursor} cursor
 * @param {(cursor: Cursor) => void} show
 */
export function proofPanel(ruling, cursor, show) {
  const lines = linesOf(ruling);
  if (lines.length === 0) return null;
  const [main, ...others] = lines.map(({ about, proof }, line) => {
    const steps = proof.map((frame, index) =>
      button(numbered(frame, index === 0), () => show({ line, moves: index + 1 }), {
        class: "step",
        "data-key": `proof ${line} ${index}`,
        "data-repeat": "proof",
        "aria-current": line === cursor.line && index + 1 === cursor.moves,
        tabindex: index === 0 ? 0 : -1,
      }),
    );
    return h("div", { class: line ? "line variation" : "line" }, note(about), h("div", { class: "steps" }, ...steps));
  });
  const length = lines[cursor.line].proof.length;
  return h(
    "div",
    { class: "proof", role: "group", "aria-label": "Proof" },
    h(
      "div",
      { class: "proof-head" },
      h("b", {}, ruling.moves_again ? `If ${titled(ruling.moves_again)} moved again` : "On the board"),
      ...stepButtons("Proof", cursor.moves, length, (moves) => show({ line: cursor.line, moves })),
    ),
    main,
    ...others,
  );
}

/**
 * The plain sentence, where it must not be taken for a statement about the board.
 * @param {{plain: string}} card
 */
export const meaning = ({ plain }) => note(plain && `What the card means: ${plain}`);

/**
 * @param {Ruling} ruling
 * @param {Cursor} cursor
 * @param {(cursor: Cursor) => void} show
 */
export const rulingParts = (ruling, cursor, show) => [
  ruling.verdict === "valid" ? h("p", { class: "plain" }, ruling.plain) : meaning(ruling),
  note(ruling.heard_text && `Heard: ${ruling.heard_text}.`),
  h("p", { class: ruling.verdict === "valid" ? "reason" : "reason plain" }, ruling.reason),
  proofPanel(ruling, cursor, show),
];
