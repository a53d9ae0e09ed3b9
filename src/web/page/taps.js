// The guard against double taps. What a tap brings up often appears under the finger, where a second tap would press it.

const DOUBLE_TAP_MS = 500;
/** After a slow answer, a tap that was meant for the old screen may be under way. */
const REACTION_MS = 250;
const SAME_PLACE_PX = 30;

let last = { x: NaN, y: NaN, until: 0, control: /** @type {unknown} */ (null) };
let isDropping = false;

/**
 * What may be pressed twice in a row: a field for text, or whatever has the same `data-repeat`.
 * @param {Event} event
 */
function repeatable({ target }) {
  const control = target instanceof Element && target.closest("[data-repeat], textarea, input:not([type=checkbox])");
  return control ? (control.getAttribute("data-repeat") ?? control) : null;
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardTaps() {
  /** @type {unknown} */
  let pressed = null;
  /** @param {PointerEvent} event */
  const down = (event) => {
    const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_PLACE_PX;
    pressed = repeatable(event);
    isDropping = isNear && event.timeStamp < last.until && !(pressed && pressed === last.control);
    if (isDropping) drop(event);
  };
  /** @param {PointerEvent} event */
  const up = (event) => {
    if (isDropping) drop(event);
    else last = { x: event.clientX, y: event.clientY, until: event.timeStamp + DOUBLE_TAP_MS, control: pressed };
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    isDropping = false;
    if (event.repeat && event.key === "Enter" && !repeatable(event)) drop(event);
  };
  addEventListener("pointerdown", down, true);
  addEventListener("pointerup", up, true);
  addEventListener("click", (event) => isDropping && event.detail > 0 && drop(event), true);
  addEventListener("keydown", key, true);
}

/** The answer to the last tap has only now come. */
export function holdTaps() {
  last.until = Math.max(last.until, performance.now() + REACTION_MS);
}

/**
 * The same work, but not begun again while it is still under way.
 * @template {unknown[]} A
 * @param {(...given: A) => Promise<unknown>} work
 * @returns {(...given: A) => Promise<void>}
 */
export function oneAtATime(work) {
  let isAtWork = false;
  return async (...given) => {
    if (isAtWork) return;
    isAtWork = true;
    await work(...given).finally(() => (isAtWork = false));
  };
}
