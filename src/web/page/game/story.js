// What just happened, in words.

import { readPlacement, roleOf } from "../board/position.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * The last move.
 * @param {Session} session
 */
export function lastMove(session) {
  const { frames, you } = session.game;
  const index = frames.findLastIndex(({ kind }) => kind === "move");
  if (index < 0) return "";
  const { side, text, squares, check } = frames[index];
  const [[from, to], before] = [squares, readPlacement(frames[index - 1].fen)];
  const [piece, victim] = [roleOf(before.get(from) ?? "p"), roleOf(before.get(to) ?? "p")];
  const promoted = text.match(/=(.)/)?.[1];
  let deed = `moved ${piece === "king" ? "the" : "a"} ${piece} to ${to}`;
  if (text.startsWith("O")) deed = "castled";
  else if (text.includes("x") && !before.has(to)) deed = "took a pawn en passant";
  else if (text.includes("x")) deed = `took ${you && you !== side ? "your" : "a"} ${victim} on ${to}`;
  const more = (promoted ? ` and made a ${roleOf(promoted)}` : "") + (check ? ", with check" : "");
  return `${side === you ? "You" : session.name(side)} ${deed}${more}.`;
}

/**
 * Why the last move allowed no card, if it did not.
 * @param {Session} session
 */
export function whyNoAttack({ game: { attack, frames } }) {
  if (!attack || attack.allowed) return "";
  const hasPlayed = frames.findLast(({ side }) => side === attack.attacker)?.card;
  return `No ${hasPlayed ? "further " : ""}card could be played: ${attack.reason}.`;
}
