// Changing a position by hand, as a FEN.

import { FILES, readPlacement, roleOf, writePlacement } from "../board/position.js";

/** @typedef {import("../board/position.js").Placement} Placement */

export const EMPTY = "8/8/8/8/8/8/8/8 w - - 0 1";

/** @type {Record<string, [string, string][]>} the pieces that each right needs */
const CASTLING = {
  K: [
    ["e1", "K"],
    ["h1", "R"],
  ],
  Q: [
    ["e1", "K"],
    ["a1", "R"],
  ],
  k: [
    ["e8", "k"],
    ["h8", "r"],
  ],
  q: [
    ["e8", "k"],
    ["a8", "r"],
  ],
};

/** @param {string} fen */
export function fieldsOf(fen) {
  const [placement, turn = "w", rights = "-", passant = "-", quiet = "0", number = "1"] = fen.split(/\s+/);
  return { placement, turn, rights, passant, quiet, number };
}

/**
 * @param {string} fen
 * @param {Partial<ReturnType<typeof fieldsOf>>} change
 */
export const withFields = (fen, change) => Object.values({ ...fieldsOf(fen), ...change }).join(" ");

/**
 * The text as a FEN, if it begins with a whole board. That need not be a legal one.
 * @param {string} text
 */
export function boardIn(text) {
  const { placement } = fieldsOf(text.trim());
  const isWhole = /^[pnbrqk1-8/]+$/i.test(placement) && writePlacement(readPlacement(placement)) === placement;
  return isWhole ? withFields(text.trim(), {}) : null;
}

/**
 * The rights whose king and rook are at home.
 * @param {string} fen
 */
export function possibleRights(fen) {
  const pieces = readPlacement(fen);
  return Object.keys(CASTLING).filter((right) => CASTLING[right].every(([home, piece]) => pieces.get(home) === piece));
}

/**
 * The squares that a pawn may just have passed, beside a pawn that could take it there.
 * @param {string} fen
 */
export function possiblePassants(fen) {
  const pieces = readPlacement(fen);
  const [pawn, taker, home, passed, now] = fieldsOf(fen).turn === "b" ? "Pp234" : "pP765";
  return [...FILES]
    .filter((file) => pieces.get(file + now) === pawn && !pieces.has(file + passed) && !pieces.has(file + home))
    .filter((file) => [-1, 1].some((step) => pieces.get(FILES[FILES.indexOf(file) + step] + now) === taker))
    .map((file) => file + passed);
}

/**
 * A king and rook that are brought home may castle; a right that was given up stays so.
 * @param {string} fen
 * @param {(pieces: Placement) => void} change
 */
function edited(fen, change) {
  const pieces = readPlacement(fen);
  change(pieces);
  const placement = writePlacement(pieces);
  const givenUp = possibleRights(fen).filter((right) => !fieldsOf(fen).rights.includes(right));
  const rights = possibleRights(placement).filter((right) => !givenUp.includes(right));
  return withFields(fen, { placement, rights: rights.join("") || "-", passant: "-", quiet: "0" });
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
 * A king leaves its old square.
 * @param {string} fen
 * @param {string} square
 * @param {string | null} piece a FEN letter; null empties the square
 */
export const withPiece = (fen, square, piece) =>
  edited(fen, (pieces) => {
    if (!piece) return void pieces.delete(square);
    for (const [old, each] of pieces) if (each === piece && roleOf(piece) === "king") pieces.delete(old);
    pieces.set(square, piece);
  });
