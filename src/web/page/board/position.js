// Where the pieces stand. The rules live in the server; the page only draws.

/** @typedef {Map<string, string>} Placement square to FEN letter */

export const FILES = "abcdefgh";
export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** @type {Record<string, string>} */
const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** @param {string} piece */
export const roleOf = (piece) => ROLES[piece.toLowerCase()];

/**
 * @param {string} piece
 * @returns {import("../types.js").Side}
 */
export const sideOf = (piece) => (piece === piece.toUpperCase() ? "white" : "black");

/**
 * @param {import("../types.js").Side} side
 * @param {string} letter
 */
export const pieceOf = (side, letter) => (side === "white" ? letter.toUpperCase() : letter.toLowerCase());

/**
 * @param {import("../types.js").Side} side
 * @returns {import("../types.js").Side}
 */
export const other = (side) => (side === "white" ? "black" : "white");

/**
 * Column and row on the screen, from the top left.
 * @param {string} square
 * @param {boolean} flipped
 */
export function place(square, flipped) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return flipped ? [7 - file, rank] : [file, 7 - rank];
}

/**
 * @param {number} column
 * @param {number} row
 * @param {boolean} flipped
 */
export function squareAt(column, row, flipped) {
  if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
  return flipped ? FILES[7 - column] + (row + 1) : FILES[column] + (8 - row);
}

/** @param {string} fen */
export function readPlacement(fen) {
  /** @type {Placement} */
  const pieces = new Map();
  for (const [row, text] of fen.split(" ")[0].split("/").entries()) {
    const letters = text.replace(/\d/g, (gap) => ".".repeat(Number(gap)));
    for (const [file, letter] of [...letters].entries())
      if (letter !== ".") pieces.set(FILES[file] + (8 - row), letter);
  }
  return pieces;
}

/** @param {Placement} pieces */
export function writePlacement(pieces) {
  const ranks = [..."87654321"].map((rank) => [...FILES].map((file) => pieces.get(file + rank) ?? ".").join(""));
  return ranks.join("/").replace(/\.+/g, (gap) => String(gap.length));
}

/**
 * The pieces after a legal move, to show it before the server has answered.
 * @param {string} fen
 * @param {string} move in UCI form
 */
export function afterMove(fen, move) {
  const pieces = readPlacement(fen);
  const [from, to, promotion] = [move.slice(0, 2), move.slice(2, 4), move.slice(4)];
  const piece = pieces.get(from) ?? "";
  const sideways = FILES.indexOf(to[0]) - FILES.indexOf(from[0]);
  if (roleOf(piece) === "pawn" && sideways !== 0 && !pieces.has(to)) pieces.delete(to[0] + from[1]);
  if (roleOf(piece) === "king" && Math.abs(sideways) === 2) {
    pieces.delete((sideways > 0 ? "h" : "a") + from[1]);
    pieces.set((sideways > 0 ? "f" : "d") + from[1], pieceOf(sideOf(piece), "r"));
  }
  pieces.delete(from);
  pieces.set(to, promotion ? pieceOf(sideOf(piece), promotion) : piece);
  return writePlacement(pieces);
}
