// Stepping through a game or a proof: the names of steps, the four buttons, their keys, and the list of moves.

import { roleOf } from "./board/position.js";
import { button, focusOn, h, iconButton, refill } from "./dom.js";

/** @typedef {import("./types.js").Frame} Frame */

const BUTTONS = [
  { key: "Home", picture: "first", label: "to the start" },
  { key: "ArrowLeft", picture: "back", label: "step back" },
  { key: "ArrowRight", picture: "forward", label: "step forward" },
  { key: "End", picture: "last", label: "to the end" },
];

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

/**
 * Where a key leads, or null if it is not one for stepping.
 * @param {string} key
 * @param {number} at
 * @param {number} last
 */
export function stepFor(key, at, last) {
  /** @type {Record<string, number>} */
  const goals = { Home: 0, ArrowLeft: at - 1, ArrowRight: at + 1, End: last };
  return key in goals ? Math.max(0, Math.min(last, goals[key])) : null;
}

/**
 * @param {string} what
 * @param {number} at
 * @param {number} last
 * @param {(step: number) => void} go
 */
export const stepButtons = (what, at, last, go) =>
  BUTTONS.map(({ key, picture, label }) => {
    const goal = stepFor(key, at, last) ?? at;
    const attributes = { "aria-disabled": goal === at, "data-repeat": "steps" };
    return iconButton(picture, `${what}: ${label}`, () => goal !== at && go(goal), attributes);
  });

/**
 * Hands on the keys that no field, dialog, board or grid of cards has taken.
 * @param {(key: string) => boolean} take
 * @param {AbortSignal} left
 */
export function onSpareKeys(take, left) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (take(event.key)) event.preventDefault();
  };
  addEventListener("keydown", listener, { signal: left });
}

/**
 * @param {Frame[]} frames
 * @param {number} index
 * @param {(card: string) => string} nameOf
 */
function entry(frames, index, nameOf) {
  const frame = frames[index];
  if (!frame.card && frame.kind !== "return") return numbered(frame, frames[index - 1].kind !== "move");
  const outcome =
    frame.kind === "return" ? `${roleOf(frame.text[0])} back on ${frame.text.slice(2)}` : `card ${frame.kind}`;
  return frame.card ? `${nameOf(frame.card)}: ${outcome}` : outcome;
}

export class MoveList {
  element = h("div", { class: "move-list", role: "group", "aria-label": "Moves", "data-repeat": "moves" });
  #drawn = "";
  #go;

  /** @param {(step: number) => void} go */
  constructor(go) {
    this.#go = go;
    new ResizeObserver(() => this.#showCurrent()).observe(this.element);
  }

  /**
   * @param {Frame[]} frames
   * @param {number} at
   * @param {(card: string) => string} nameOf
   */
  show(frames, at, nameOf) {
    const texts = frames.slice(1).map((_, index) => entry(frames, index + 1, nameOf));
    const drawn = JSON.stringify([texts, at]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const steps = texts.map((text, index) =>
      button(text, () => this.#go(index + 1), {
        class: `step ${frames[index + 1].kind}`,
        "data-key": `frame ${index}`,
        "aria-current": index + 1 === at,
        tabindex: index + 1 === Math.max(at, 1) ? 0 : -1,
      }),
    );
    const hadFocus = this.element.contains(document.activeElement);
    refill(this.element, ...steps, steps.length === 0 && h("span", { class: "quiet" }, "No moves yet"));
    if (hadFocus) focusOn(steps[Math.max(at, 1) - 1]);
    this.#showCurrent();
  }

  #showCurrent() {
    const [list, current] = [this.element, this.element.querySelector('[tabindex="0"]')];
    if (!(current instanceof HTMLElement)) return;
    const [top, bottom] = [current.offsetTop - 4, current.offsetTop + current.offsetHeight + 4];
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
  }
}
