// The legal returns, as glowing squares and as buttons.

import { button, h } from "../dom.js";
import { ask } from "../notices.js";
import { pieceImage } from "./drawing.js";
import { pieceOf, roleOf } from "./position.js";

/** @typedef {import("../types.js").Side} Side */

/** @param {string} letter */
const pieceName = (letter) => roleOf(letter).replace(/^./, (first) => first.toUpperCase());

/**
 * @param {string[]} returns
 * @param {Side} owner
 */
export const ghostsOf = (returns, owner) => new Map(returns.map((text) => [text.slice(2), pieceOf(owner, text[0])]));

/**
 * @param {string[]} returns
 * @param {Side} owner
 * @param {(text: string) => void} choose
 */
export const returnButtons = (returns, owner, choose) =>
  returns.map((text) =>
    button(
      text.slice(2),
      () => choose(text),
      { "data-key": text, "aria-label": `${pieceName(text[0])} on ${text.slice(2)}`, class: "button placement" },
      pieceImage(pieceOf(owner, text[0])),
    ),
  );

/**
 * @param {string} title
 * @param {Side} side
 * @param {string[]} letters
 */
export function choosePiece(title, side, letters) {
  return ask(title, (answer) => {
    /** @param {string} letter */
    const pick = (letter) => button(pieceName(letter), () => answer(letter), {}, pieceImage(pieceOf(side, letter)));
    return [h("div", { class: "piece-choice" }, ...letters.map(pick))];
  });
}

/**
 * The return that a tap on this square means, if any.
 * @param {string[]} returns
 * @param {Side} owner
 * @param {string} square
 */
export async function returnOn(returns, owner, square) {
  const letters = returns.filter((text) => text.endsWith(square)).map((text) => text[0]);
  const letter = letters.length > 1 ? await choosePiece("Give back", owner, letters) : letters[0];
  return letter ? `${letter}@${square}` : null;
}
