// Setting up a position by hand.

import { pieceImage } from "../board/drawing.js";
import { readPlacement, roleOf, sideOf, writePlacement } from "../board/position.js";
import { button, iconButton } from "../dom.js";

/** @typedef {import("../board/position.js").Placement} Placement */

export const MOVE = "move";
export const ERASE = "erase";

const CASTLING = [
  ["K", "e1", "K", "h1", "R"],
  ["Q", "e1", "K", "a1", "R"],
  ["k", "e8", "k", "h8", "r"],
  ["q", "e8", "k", "a8", "r"],
];

/**
 * The position after a change to its pieces. A king and rook at home are taken to be able to castle.
 * @param {string} fen
 * @param {(pieces: Placement) => void} change
 */
function edited(fen, change) {
  const pieces = readPlacement(fen);
  change(pieces);
  const [, turn, , , , number] = fen.split(" ");
  const rights = CASTLING.filter(
    ([, home, king, corner, rook]) => pieces.get(home) === king && pieces.get(corner) === rook,
  );
  return `${writePlacement(pieces)} ${turn} ${rights.map(([right]) => right).join("") || "-"} - 0 ${number}`;
}

/**
 * @param {string} fen
 * @param {string} from
 * @param {string} to
 */
export const withMove = (fen, from, to) =>
  edited(fen, (pieces) => {
    pieces.set(to, pieces.get(from) ?? "");
    pieces.delete(from);
  });

/**
 * Puts the piece there, or takes it off if it is there already. A king leaves its old square.
 * @param {string} fen
 * @param {string} square
 * @param {string} tool a FEN letter, or ERASE
 */
export const withPiece = (fen, square, tool) =>
  edited(fen, (pieces) => {
    if (tool === ERASE || pieces.get(square) === tool) return void pieces.delete(square);
    for (const [old, piece] of pieces) if (piece === tool && roleOf(piece) === "king") pieces.delete(old);
    pieces.set(square, tool);
  });

/**
 * @param {string} fen
 * @param {import("../types.js").Side} attacker who has just moved
 */
export function withAttacker(fen, attacker) {
  const [placement, , rights, , , number] = fen.split(" ");
  return `${placement} ${attacker === "white" ? "b" : "w"} ${rights} - 0 ${number}`;
}

/**
 * One colour's pieces, and a tool beside them.
 * @param {string} letters
 * @param {string} extra MOVE or ERASE
 * @param {string} chosen
 * @param {(tool: string) => void} choose
 */
export function palette(letters, extra, chosen, choose) {
  /** @param {string} piece */
  const spare = (piece) =>
    button(
      "",
      () => choose(piece === chosen ? MOVE : piece),
      {
        class: "tool spare",
        "data-key": piece,
        "aria-label": `Place a ${sideOf(piece)} ${roleOf(piece)}`,
        "aria-pressed": piece === chosen,
      },
      pieceImage(piece),
    );
  const [picture, label] = extra === MOVE ? ["hand", "Move pieces"] : ["bin", "Remove pieces"];
  return [
    ...[...letters].map(spare),
    iconButton(picture, label, () => choose(extra), { "aria-pressed": extra === chosen }),
  ];
}
