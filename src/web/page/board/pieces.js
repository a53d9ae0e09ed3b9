// The layer of pieces on a board. A piece keeps its element from one position to the next, so that it slides.

import { h } from "../dom.js";
import { pieceImage } from "./drawing.js";
import { place } from "./position.js";

export class Pieces {
  element = h("div", { class: "pieces" });
  /** @type {Map<string, HTMLElement>} */
  #standing = new Map();

  /**
   * @param {import("./position.js").Placement} placement
   * @param {boolean} flipped
   */
  show(placement, flipped) {
    const leaving = new Map(
      [...this.#standing].filter(([square, { dataset }]) => placement.get(square) !== dataset.piece),
    );
    for (const square of leaving.keys()) this.#standing.delete(square);
    for (const [square, piece] of placement) {
      const element = this.#standing.get(square) ?? takeNearest(leaving, square, piece) ?? this.#add(piece);
      this.#standing.set(square, element);
      element.dataset.at = square;
      if (!element.classList.contains("dragged")) moveTo(element, place(square, flipped));
    }
    for (const element of leaving.values()) element.remove();
  }

  /**
   * @param {string} square
   * @param {number[]} point column and row of the pointer, with fractions
   */
  drag(square, [x, y]) {
    const element = this.#standing.get(square);
    element?.classList.add("dragged");
    if (element) moveTo(element, [x - 0.5, y - 0.5]);
  }

  release() {
    this.element.querySelector(".dragged")?.classList.remove("dragged");
  }

  /** @param {string} piece */
  #add(piece) {
    return this.element.appendChild(h("div", { class: "piece", "data-piece": piece }, pieceImage(piece)));
  }
}

/**
 * @param {HTMLElement} element
 * @param {number[]} point
 */
function moveTo(element, [x, y]) {
  element.style.translate = `${x * 100}% ${y * 100}%`;
}

/**
 * @param {Map<string, HTMLElement>} leaving
 * @param {string} square
 * @param {string} piece
 */
function takeNearest(leaving, square, piece) {
  const [x, y] = place(square, false);
  /** @param {string} from */
  const distance = (from) => Math.hypot(place(from, false)[0] - x, place(from, false)[1] - y);
  const alike = [...leaving].filter(([, element]) => element.dataset.piece === piece);
  const [nearest] = alike.sort(([a], [b]) => distance(a) - distance(b));
  if (nearest) leaving.delete(nearest[0]);
  return nearest?.[1];
}
