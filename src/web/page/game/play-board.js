// The board of a game: what it shows in each phase, and what a move or a tap on it means.

import { Board } from "../board/board.js";
import { NO_MARKS, pieceImage } from "../board/drawing.js";
import { other, pieceOf, roleOf } from "../board/position.js";
import { titled } from "../cards/catalogue.js";
import { button, h } from "../dom.js";
import { ask } from "../notices.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session */
export function playBoard(session) {
  const board = new Board({ move: (from, to) => move(session, from + to), tap: (square) => tap(session, square) });
  return { board, render: () => board.show(scene(session)) };
}

/**
 * @param {Session} session
 * @returns {import("../board/board.js").Scene}
 */
function scene(session) {
  const { game, look, flipped, early, ready } = session;
  if (early) return { fen: early.fen, flipped, last: early.squares };
  const proof = game.claim?.ruling?.proof[look.proofMoves - 1];
  const frame = look.frame === null ? (proof ?? game.frames[game.frames.length - 1]) : game.frames[look.frame];
  const still = { fen: frame.fen, flipped, last: frame.squares, check: frame.check };
  if (look.moment) return { ...still, marks: look.moment.marks };
  if (proof || look.frame !== null) return still;
  const hint = look.hints[look.hintsShown - 1];
  const claim = game.phase === "return" && ready ? null : game.claim;
  const pointed = look.pointed.length > 0 ? { ...NO_MARKS, squares: look.pointed } : null;
  const owner = other(game.actor ?? "white");
  return {
    ...still,
    marks: pointed ?? hint?.marks ?? claim?.ruling?.marks ?? claim?.marks,
    moves: ready ? game.moves : [],
    ghosts: new Map(ready ? game.returns.map((text) => [text.slice(2), pieceOf(owner, text[0])]) : []),
  };
}

/**
 * @param {string} title
 * @param {import("../types.js").Side} side
 * @param {string[]} letters
 */
function choosePiece(title, side, letters) {
  return ask(title, (answer) => {
    /** @param {string} letter */
    const pick = (letter) =>
      button(titled(roleOf(letter)), () => answer(letter), {}, pieceImage(pieceOf(side, letter)));
    return [h("div", { class: "piece-choice" }, ...letters.map(pick))];
  });
}

/**
 * @param {Session} session
 * @param {string} squares
 */
async function move(session, squares) {
  const { moves, actor } = session.game;
  if (moves.includes(squares)) return session.move(squares);
  const letter = await choosePiece("Promote to", actor ?? "white", [..."qrbn"]);
  if (letter) return session.move(squares + letter);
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
  const letters = game.returns.filter((text) => text.endsWith(square)).map((text) => text[0]);
  const letter =
    letters.length > 1 ? await choosePiece("Give back", other(game.actor ?? "white"), letters) : letters[0];
  if (letter) return session.act({ type: "return", return: `${letter}@${square}` });
}
