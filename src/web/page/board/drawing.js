// Pictures: pieces, the squares and arrows of a claim, and small diagrams.

import { svg } from "../dom.js";
import { place, readPlacement, sideOf } from "./position.js";

/** @typedef {import("../types.js").Marks} Marks */

/** @type {Marks} */
export const NO_MARKS = { squares: [], arrows: [] };

/** In squares. */
const ARROW = { gap: 0.28, shaft: 0.085, head: 0.25, headLength: 0.4 };

/** @param {string} piece a FEN letter */
const use = (piece, attributes = {}) =>
  svg("use", { href: `#${piece.toLowerCase()}`, class: `man ${sideOf(piece)}`, ...attributes });

/** @param {string} piece a FEN letter */
export const pieceImage = (piece) => svg("svg", { class: "figure", "aria-hidden": true }, use(piece));

/**
 * @param {[string, string]} arrow
 * @param {boolean} flipped
 */
function arrowShape([from, to], flipped) {
  const [[x, y], [toX, toY]] = [place(from, flipped), place(to, flipped)];
  const tip = Math.hypot(toX - x, toY - y);
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const { gap, shaft, head, headLength } = ARROW;
  return svg("path", {
    class: "arrow",
    d: `M${gap} ${-shaft}H${tip - headLength}V${-head}L${tip} 0L${tip - headLength} ${head}V${shaft}H${gap}Z`,
    transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})`,
  });
}

/**
 * @param {Marks} marks
 * @param {boolean} flipped
 */
export const arrowShapes = (marks, flipped) => marks.arrows.map((arrow) => arrowShape(arrow, flipped));

const DARK_SQUARES = Array.from({ length: 32 }, (_, index) => {
  const row = Math.floor(index / 4);
  return `M${(index % 4) * 2 + ((row + 1) % 2)} ${row}h1v1h-1Z`;
}).join("");

/**
 * A board to look at, not to play on.
 * @param {string} fen
 * @param {Marks} marks
 */
export function diagram(fen, marks = NO_MARKS) {
  /** @param {string} square */
  const box = (square) => {
    const [x, y] = place(square, false);
    return { x, y, width: 1, height: 1 };
  };
  return svg(
    "svg",
    { class: "diagram", viewBox: "0 0 8 8", "aria-hidden": true },
    svg("rect", { class: "light", width: 8, height: 8 }),
    svg("path", { class: "dark", d: DARK_SQUARES }),
    ...marks.squares.map((square) => svg("rect", { class: "lit", ...box(square) })),
    ...[...readPlacement(fen)].map(([square, piece]) => use(piece, box(square))),
    ...arrowShapes(marks, false),
  );
}
