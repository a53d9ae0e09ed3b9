// A board that takes drags, taps and keys. It knows no rules: it is told which moves to offer.

import { h, svg } from "../dom.js";
import { arrowShapes, NO_MARKS, pieceImage } from "./drawing.js";
import { Pieces } from "./pieces.js";
import { place, readPlacement, roleOf, sideOf, squareAt } from "./position.js";

/**
 * @typedef {object} Scene
 * @property {string} fen
 * @property {boolean} flipped
 * @property {string[]} [last] the squares of the last move
 * @property {string | null} [check]
 * @property {import("../types.js").Marks} [marks]
 * @property {string[] | "any"} [moves] in UCI form
 * @property {Map<string, string>} [ghosts] squares where a piece may be put, and that piece
 */

/**
 * @typedef {object} Handlers
 * @property {(from: string, to: string) => void} move
 * @property {(square: string) => void} tap
 * @property {(from: string) => void} [dragOff]
 */

/** How far the pointer travels, in squares, before a tap becomes a drag. */
const DRAG_START = 0.15;
const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
/** @type {Record<string, number[]>} */
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #cells = EIGHT.map(() => EIGHT.map(() => h("div", { role: "gridcell", tabindex: -1 })));
  #grid = h("div", { class: "squares", role: "grid", "aria-label": "Chessboard" });
  #pieces = new Pieces();
  #arrows = svg("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": true });
  element = h("div", { class: "board", "data-repeat": "board" }, this.#grid, this.#pieces.element, this.#arrows);
  /** @type {Scene} */
  #scene = { fen: "", flipped: false };
  /** @type {string | null} */
  #selected = null;
  #cursor = this.#cells[6][4];
  /** @type {{from: string, start: number[], dragging: boolean, again: boolean} | null} */
  #press = null;
  #on;

  /** @param {Handlers} on */
  constructor(on) {
    this.#on = on;
    this.#grid.append(...this.#cells.map((row) => h("div", { role: "row" }, ...row)));
    this.#cursor.tabIndex = 0;
    this.#grid.addEventListener("pointerdown", (event) => this.#down(event));
    this.#grid.addEventListener("pointermove", (event) => this.#drag(event));
    this.#grid.addEventListener("pointerup", (event) => this.#up(event));
    this.#grid.addEventListener("pointercancel", () => this.#letGo());
    this.#grid.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Scene} scene */
  show(scene) {
    const changed = scene.fen !== this.#scene.fen;
    this.#scene = scene;
    if (changed || (this.#selected && !this.#canLift(this.#selected))) this.#selected = null;
    this.#draw();
  }

  focus() {
    this.#cursor.focus({ preventScroll: true });
  }

  #draw() {
    const { fen, flipped, marks = NO_MARKS } = this.#scene;
    const placement = readPlacement(fen);
    for (const row of EIGHT) for (const column of EIGHT) this.#drawCell(column, row, placement);
    this.#pieces.show(placement, flipped);
    this.#arrows.replaceChildren(...arrowShapes(marks, flipped));
  }

  /**
   * @param {number} column
   * @param {number} row
   * @param {import("./position.js").Placement} placement
   */
  #drawCell(column, row, placement) {
    const { flipped, last = [], check, marks = NO_MARKS, ghosts, moves } = this.#scene;
    const cell = this.#cells[row][column];
    const square = squareAt(column, row, flipped) ?? "";
    const [piece, ghost] = [placement.get(square), ghosts?.get(square)];
    const target = moves !== "any" && this.#canMoveTo(square);
    const states = {
      dark: (column + row) % 2 === 1,
      last: last.includes(square),
      check: check === square,
      lit: marks.squares.includes(square),
      selected: this.#selected === square,
      movable: this.#canLift(square),
      target,
      occupied: piece,
      ghost,
    };
    cell.className = Object.entries(states)
      .flatMap(([name, on]) => (on ? name : []))
      .join(" ");
    cell.dataset.square = square;
    cell.ariaSelected = String(states.selected);
    cell.ariaLabel = [
      square,
      piece && `${sideOf(piece)} ${roleOf(piece)}`,
      states.check && "in check",
      states.lit && "marked",
      target && "legal move",
      ghost && `a ${roleOf(ghost)} may return here`,
    ]
      .filter(Boolean)
      .join(", ");
    if (column === 0) cell.dataset.rank = square[1];
    if (row === 7) cell.dataset.file = square[0];
    cell.replaceChildren(...(ghost ? [pieceImage(ghost)] : []));
  }

  /** @param {string} square */
  #canLift(square) {
    const { moves = [], fen } = this.#scene;
    return moves === "any" ? readPlacement(fen).has(square) : moves.some((move) => move.startsWith(square));
  }

  /** @param {string} square */
  #canMoveTo(square) {
    const { moves = [] } = this.#scene;
    if (!this.#selected || this.#selected === square) return false;
    return moves === "any" || moves.some((move) => move.startsWith(this.#selected + square));
  }

  /**
   * A tap, a key, or the start of a drag.
   * @param {string} square
   */
  #choose(square) {
    const from = this.#canMoveTo(square) ? this.#selected : null;
    this.#selected = !from && this.#canLift(square) ? square : null;
    if (from) this.#on.move(from, square);
    else if (!this.#selected) this.#on.tap(square);
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    return [((event.clientX - left) / width) * 8, ((event.clientY - top) / width) * 8];
  }

  /** @param {PointerEvent} event */
  squareUnder(event) {
    const [x, y] = this.#point(event);
    return squareAt(Math.floor(x), Math.floor(y), this.#scene.flipped);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const square = this.squareUnder(event);
    if (!square || event.button !== 0 || !event.isPrimary) return;
    this.#press = { from: square, start: this.#point(event), dragging: false, again: this.#selected === square };
    this.#grid.setPointerCapture(event.pointerId);
    // Everything but lifting a piece waits for the release, which would otherwise land on a dialog that it opened.
    if (this.#canLift(square) && !this.#canMoveTo(square)) this.#choose(square);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const press = this.#press;
    if (!press || press.from !== this.#selected || !event.isPrimary) return;
    const [x, y] = this.#point(event);
    press.dragging ||= Math.hypot(x - press.start[0], y - press.start[1]) > DRAG_START;
    if (press.dragging) this.#pieces.drag(press.from, [x, y]);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, square] = [this.#press, this.squareUnder(event)];
    if (!press || !event.isPrimary) return;
    this.#letGo(() => {
      if (press.from !== this.#selected) return square === press.from && this.#choose(square);
      if (square && this.#canMoveTo(square)) return this.#choose(square);
      if (!square) this.#on.dragOff?.(press.from);
      if (press.again || square !== press.from) this.#selected = null;
    });
  }

  /** @param {() => unknown} [then] */
  #letGo(then) {
    this.#press = null;
    this.#pieces.release();
    then?.();
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const square = event.target instanceof HTMLElement ? event.target.dataset.square : undefined;
    if (!square) return;
    if (event.key in KEY_STEPS) {
      const [[column, row], [right, down]] = [place(square, this.#scene.flipped), KEY_STEPS[event.key]];
      this.#cursor.tabIndex = -1;
      this.#cursor = this.#cells[row + down]?.[column + right] ?? this.#cells[row][column];
      this.#cursor.tabIndex = 0;
      this.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#choose(square);
    } else if (event.key === "Escape" && this.#selected) {
      this.#selected = null;
      this.#draw();
    } else {
      return;
    }
    event.preventDefault();
  }
}
