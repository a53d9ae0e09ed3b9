// Starting a game, and finding the key that opens one.

import { addressOf, gamePath } from "../address.js";
import { ApiError, request } from "../api.js";
import { chosenDeck, deckCards } from "../cards/catalogue.js";
import { keepKey, keysOf } from "../keys.js";
import { tabMemory } from "../memory.js";
import { Session } from "./session.js";

/** @typedef {import("../types.js").Game} Game */

/**
 * Goes to a game that this browser has just made.
 * @param {Game} game
 */
export function goTo(game) {
  const key = game.id && game.keys.own && !keepKey(game.id, game.keys.own) && game.keys.own;
  location.hash = addressOf(gamePath(game), { key });
}

/**
 * The link's key is tried first. An invitation that has been used gives way to the seat that it was used for.
 * @param {string} id
 * @param {URLSearchParams} fields
 * @param {AbortSignal} left
 */
export async function openGame(id, fields, left) {
  const path = `/games/${encodeURIComponent(id)}`;
  const candidates = [...new Set([fields.get("key") ?? [], keysOf(id)].flat())];
  let refusal;
  for (const keys of [...candidates.map((key) => [key]), []]) {
    try {
      const { cards } = await request("GET", `${path}/cards`, { keys });
      const session = new Session(await request("GET", path, { keys }), cards, keys, left);
      session.restore(fields);
      return session;
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "forbidden")) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

/** @returns {{white: string, black: string}} who sits at the real board */
export const paperNames = () => tabMemory.readJson("paper-names", { white: "", black: "" });

/**
 * A game at a real board, which is saved with its first move.
 * @param {AbortSignal} left
 */
export async function unsavedGame(left) {
  const { white, black } = paperNames();
  const settings = { follow: {}, deck: chosenDeck(), white: { name: white }, black: { name: black } };
  const session = new Session(await request("POST", "/preview", { body: settings }), deckCards(), [], left);
  session.settings = settings;
  return session;
}
