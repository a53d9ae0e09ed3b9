// The secrets of this browser's seats. They stay out of the address, which players show and pass around.

import { browserMemory, tabMemory } from "./memory.js";

const MOST_KEYS = 200;

/** @returns {[string, string][]} game and key, the latest first */
const ring = () => browserMemory.readJson("keys", []);

export const allKeys = () => ring().map(([, key]) => key);

/**
 * This tab's first, since one browser may hold both seats.
 * @param {string} id
 */
export function keysOf(id) {
  const kept = ring().flatMap(([game, key]) => (game === id ? key : []));
  return [tabMemory.read(`key.${id}`) ?? [], kept].flat();
}

/**
 * False if a reload would lose it.
 * @param {string} id
 * @param {string} key
 */
export function keepKey(id, key) {
  tabMemory.write(`key.${id}`, key);
  const others = ring().filter(([, known]) => known !== key);
  return browserMemory.write("keys", JSON.stringify([[id, key], ...others].slice(0, MOST_KEYS)));
}

export const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
