// The spare pieces beside a board that is being set up. One is dragged to its square, or chosen for the next taps.

import { pieceImage } from "../board/drawing.js";
import { roleOf, sideOf } from "../board/position.js";
import { button, h, iconButton } from "../dom.js";

export const MOVE = "move";
export const ERASE = "erase";
const DRAG_START_PX = 8;

/**
 * @param {PointerEvent} down
 * @param {string} piece
 * @param {(event: PointerEvent) => void} drop
 */
function carry(down, piece, drop) {
  const carried = h("div", { class: "carried" }, pieceImage(piece));
  const done = new AbortController();
  const { signal } = done;
  signal.addEventListener("abort", () => carried.remove());
  /** @param {PointerEvent} event */
  const move = ({ clientX, clientY }) => {
    carried.style.translate = `${clientX}px ${clientY}px`;
    const isFar = Math.hypot(clientX - down.clientX, clientY - down.clientY) > DRAG_START_PX;
    if (isFar && !carried.isConnected) document.body.append(carried);
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (carried.isConnected) drop(event);
    done.abort();
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", () => done.abort(), { signal });
}

/**
 * One colour's pieces, and a tool beside them.
 * @param {string} letters
 * @param {string} extra MOVE or ERASE
 * @param {string} chosen
 * @param {{choose: (tool: string) => void, drop: (piece: string, event: PointerEvent) => void}} on
 */
export function palette(letters, extra, chosen, on) {
  /** @param {string} piece */
  const spare = (piece) =>
    button(
      "",
      () => on.choose(piece === chosen ? MOVE : piece),
      {
        class: "tool spare",
        "data-key": piece,
        "aria-label": `Place a ${sideOf(piece)} ${roleOf(piece)}`,
        "aria-pressed": piece === chosen,
        pointerdown: (down) => down.button === 0 && carry(down, piece, (up) => on.drop(piece, up)),
      },
      pieceImage(piece),
    );
  const [picture, label] = extra === MOVE ? ["hand", "Move pieces"] : ["bin", "Remove pieces"];
  return [
    ...[...letters].map(spare),
    iconButton(picture, label, () => on.choose(extra), { "aria-pressed": extra === chosen }),
  ];
}
