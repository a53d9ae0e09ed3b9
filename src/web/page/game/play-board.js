// The board of a game: what it shows in each phase, and what a move or a tap on it means.

import { Board } from "../board/board.js";
import { NO_MARKS } from "../board/drawing.js";
import { other, readPlacement } from "../board/position.js";
import { choosePiece, ghostsOf, returnOn } from "../board/returns.js";
import { proofFrame } from "../cards/ruling.js";

/** @typedef {import("./session.js").Session} Session */

/** @type {Record<string, string>} */
const ONTO_ROOK = { e1g1: "e1h1", e1c1: "e1a1", e8g8: "e8h8", e8c8: "e8a8" };

/**
 * Each way to enter a move, and that move. A king also castles by going onto its rook.
 * @param {string} fen
 * @param {string[]} moves
 */
export function gestures(fen, moves) {
  const pieces = readPlacement(fen);
  const castlings = moves.filter((move) => move in ONTO_ROOK && pieces.get(move.slice(0, 2))?.toLowerCase() === "k");
  const entered = new Map(moves.map((move) => [move, move]));
  for (const move of castlings) entered.set(ONTO_ROOK[move], move);
  return entered;
}

/** @param {Session} session */
const gesturesOf = ({ game: { moves, frames } }) => gestures(frames[frames.length - 1].fen, moves);

/**
 * @param {Session} session
 * @param {string} squares
 */
export async function playMove(session, squares) {
  const { frames, revision } = session.game;
  const move = gesturesOf(session).get(squares);
  if (move) return session.move(move);
  const letter = await choosePiece("Promote to", other(frames[frames.length - 1].side), [..."qrbn"]);
  if (letter && session.game.revision === revision) return session.move(squares + letter);
}

/**
 * The position in view, with the moves that may be made in it.
 * @param {Session} session
 * @param {import("../types.js").Frame} [proof] a step of a proof, which takes its place
 * @returns {import("../board/board.js").Scene}
 */
export function plainScene(session, proof) {
  const { game, look, flipped, early, ready } = session;
  if (early) return { fen: early.fen, flipped, last: early.squares };
  const { fen, squares, check } = proof ?? game.frames[session.at];
  const moves = ready && !proof ? [...gesturesOf(session).keys()] : [];
  return { fen, flipped, last: squares, check, moves, marks: look.moment?.marks };
}

/** @param {Session} session */
function scene(session) {
  const { game, look, early, ready } = session;
  const proof = look.frame === null ? proofFrame(game.claim?.ruling, look.proof) : undefined;
  const plain = plainScene(session, proof);
  if (early || proof || look.moment || look.frame !== null) return plain;
  const pointed = look.pointed.length > 0 ? { ...NO_MARKS, squares: look.pointed } : null;
  const hinted = look.hints[look.hintsShown - 1]?.marks;
  return {
    ...plain,
    marks: pointed ?? (hinted?.squares.length || hinted?.arrows.length ? hinted : game.claim?.marks),
    ghosts: ghostsOf(ready ? game.returns : [], other(game.actor ?? "white")),
  };
}

/**
 * @param {Session} session
 * @param {string} square
 */
async function tap(session, square) {
  const { game, look, ready } = session;
  if (look.frame !== null && game.phase !== "over") return session.turnTo(Infinity);
  if (!ready) return;
  if (game.phase === "attack" && look.card) {
    const others = look.pointed.filter((each) => each !== square);
    return session.see({ pointed: look.pointed.includes(square) ? others : [...others, square] });
  }
  const text = await returnOn(game.returns, other(game.actor ?? "white"), square);
  if (text) return session.act({ type: "return", return: text });
}

/** @param {Session} session */
export function playBoard(session) {
  const board = new Board({ move: (from, to) => playMove(session, from + to), tap: (square) => tap(session, square) });
  return { board, render: () => board.show(scene(session)) };
}
