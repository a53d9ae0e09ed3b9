// A board with a panel beside it, and a proof to step through: what an explanation and a drill share.

import { Board } from "../board/board.js";
import { PROOF_START, proofFrame, proofKey, proofPanel } from "../cards/ruling.js";
import { h } from "../dom.js";
import { Panel } from "../panel.js";
import { onSpareKeys } from "../steps.js";
import { storageTrouble } from "./store.js";

/** @typedef {import("../board/board.js").Scene} Scene */
/** @typedef {import("../cards/ruling.js").Lines} Lines */

/**
 * @param {import("../types.js").Frame} frame
 * @param {boolean} flipped
 * @returns {Scene}
 */
export const sceneOf = ({ fen, squares, check }, flipped) => ({ fen, flipped, last: squares, check });

export class Stage {
  /** @type {import("../board/board.js").Handlers} */
  on = { move: () => {}, tap: () => {} };
  board = new Board({ move: (from, to) => this.on.move(from, to), tap: (square) => this.on.tap(square) });
  head = h("div", { class: "stage-head" });
  #panel = new Panel();
  #cursor = PROOF_START;
  /** @type {Lines | null} */
  #lines = null;
  #again = () => {};

  /** @param {AbortSignal} left */
  constructor(left) {
    const beside = h("div", { class: "beside" }, storageTrouble(left), this.#panel.element);
    this.element = h("div", { class: "stage" }, this.head, this.board.element, beside);
    onSpareKeys((key) => {
      const cursor = proofKey(this.#lines, this.#cursor, key);
      if (cursor) this.#turnTo(cursor);
      return cursor !== null;
    }, left);
  }

  /** @param {import("../cards/ruling.js").Cursor} cursor */
  #turnTo(cursor) {
    this.#cursor = cursor;
    this.#again();
  }

  /**
   * @param {Scene | null} scene before any move of the proof
   * @param {(proof: import("../dom.js").Child) => import("../panel.js").Prompt} prompt
   * @param {Lines | null} lines
   * @param {number} moves how many of a new proof are on the board at first
   */
  show(scene, prompt, lines = null, moves = 0) {
    if (lines !== this.#lines) this.#cursor = { line: 0, moves };
    this.#lines = lines;
    this.#again = () => this.show(scene, prompt, lines);
    const hadFocus = this.element.contains(document.activeElement);
    const frame = proofFrame(lines, this.#cursor);
    this.board.element.hidden = !scene;
    if (scene) this.board.show(frame ? sceneOf(frame, scene.flipped) : scene);
    this.#panel.show(prompt(lines && proofPanel(lines, this.#cursor, (cursor) => this.#turnTo(cursor))));
    // The button that was pressed may be gone: the focus goes to what comes next.
    if (hadFocus && !this.element.contains(document.activeElement)) this.focus();
  }

  focus() {
    if (!this.#panel.focus()) this.board.focus();
  }
}
