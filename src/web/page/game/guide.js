// A first game, which explains each thing when it first matters.

import { request } from "../api.js";
import { learners } from "../learn/store.js";
import { browserMemory } from "../memory.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {{id: string, taught: Record<string, number>}} Progress the revision at which each lesson was given */

/** Patterns that a beginner can see at a glance, and that most games have. */
export const FIRST_CARDS = [
  "open-file",
  "half-open-file",
  "doubled-pawns",
  "isolated-pawn",
  "blocked-pawns",
  "pawn-chain",
  "knight-on-the-rim",
  "undeveloped-piece",
  "bishop-pair",
  "hanging-piece",
  "pin",
  "fork",
];

/**
 * The first that applies, and has not been given before, is shown until the game moves on.
 * @type {{name: string, when: (game: import("../types.js").Game) => unknown, text: string}[]}
 */
const LESSONS = [
  {
    name: "move",
    when: ({ frames }) => frames.length === 1,
    text: "You play White, and it is ordinary chess: tap a piece, then a square. After each move you draw two cards.",
  },
  {
    name: "cards",
    when: ({ phase, hand }) => phase === "move" && hand?.cards.length,
    text: "You drew your first cards. Each names a pattern: tap one to read it. Once you have lost a piece, a card can win it back.",
  },
  {
    name: "attack",
    when: ({ phase }) => phase === "attack",
    text: "You have lost a piece and are not ahead, so you may attack. Is the pattern of one of your cards on the board, yours or theirs? Then tap that card. If not, pass.",
  },
  {
    name: "contested",
    when: ({ phase, claim, you }) => phase === "verdict" && claim?.attacker === you,
    text: "The computer contests every card, which means that it asks the referee. Only a valid card wins a piece back. Either way the card is spent.",
  },
  {
    name: "answer",
    when: ({ phase }) => phase === "answer",
    text: "Now you are attacked. If you accept, you give a piece back. If you doubt it, contest: the referee checks the board, and a wrong card is lost. Contesting costs nothing.",
  },
  {
    name: "return",
    when: ({ phase }) => phase === "return",
    text: "The piece goes back to where it starts a game, or as near as it can. You choose, so pick what helps the computer least.",
  },
  {
    name: "pawns",
    when: ({ phase, attack, frames }) =>
      phase === "move" &&
      attack?.blocked_by.includes("nothing-to-return") &&
      /^[^P]*(P[^P]*){0,7} /.test(frames.at(-1)?.fen ?? ""),
    text: "You have lost a pawn, but pawns never come back. Cards win back knights, bishops, rooks and queens.",
  },
  {
    name: "ahead",
    when: ({ phase, attack, players: { white, black } }) =>
      phase === "move" && attack?.blocked_by.includes("defender-behind") && white.material > black.material,
    text: "Whoever is ahead cannot attack. A pawn counts 1, a knight or bishop 3, a rook 5 and a queen 9. Your lead is beside your name.",
  },
  {
    name: "over",
    when: ({ phase }) => phase === "over",
    text: "Cards score nothing: the board decides. The review shows the cards that you could have played.",
  },
];

/** @returns {Progress} */
const progress = () => browserMemory.readJson("guide", { id: "", taught: {} });

/** @returns {Promise<import("../types.js").Game>} */
export async function startFirstGame() {
  const deck = `format = 1\ncards = ${JSON.stringify(FIRST_CARDS)}`;
  const game = await request("POST", "/games", { body: { deck, black: { engine: true, elo: 400, draws: 1 } } });
  browserMemory.write("guide", JSON.stringify({ id: game.id, taught: {} }));
  return game;
}

/** @param {Session} session */
export const isGuided = (session) => progress().id === session.game.id;

/**
 * A beginner's few cards lie in one row, since piles would only hide them.
 * @param {Session} session
 */
export const hasNoPiles = (session) =>
  isGuided(session) ||
  (session.deck.length <= FIRST_CARDS.length && learners().some(({ games }) => games.includes(session.game.id ?? "")));

/** @param {Session} session */
export function lesson({ game }) {
  const { id, taught } = progress();
  if (id !== game.id || game.thinking) return "";
  const given = LESSONS.find(({ name }) => taught[name] === game.revision);
  const due = given ?? LESSONS.find(({ name, when }) => !(name in taught) && when(game));
  if (due && !given)
    browserMemory.write("guide", JSON.stringify({ id, taught: { ...taught, [due.name]: game.revision } }));
  return due?.text ?? "";
}
