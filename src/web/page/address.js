// The address holds what a page is showing, so that a reload, Back or a shared link finds it again.

import { tabMemory } from "./memory.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Fields empty ones are left out */

/** @type {Record<string, string>} */
const SECTIONS = { referee: "referee", setup: "referee", deck: "deck", learn: "learn", drill: "learn" };

/** @type {{unwritten: string | null} | null} the history entry of an open dialog, which must not take a page's changes */
let stop = null;

export function readAddress() {
  const [path, ...query] = location.hash.split("?");
  const [, name = "", id = ""] = path.split("/");
  return { name, id, fields: new URLSearchParams(query.join("?")), section: SECTIONS[name] ?? "play" };
}

/**
 * @param {string} path
 * @param {Fields} fields
 */
export function addressOf(path, fields = {}) {
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  const query = String(new URLSearchParams(given.map(([name, value]) => [name, value === true ? "1" : String(value)])));
  return `#/${path}${query && "?"}${query}`;
}

/** @param {{id: string | null, mode: string}} game */
export const gamePath = ({ id, mode }) => (mode === "paper" ? "referee" : "game") + (id ? `/${id}` : "");

/**
 * Changes the address of the page that is showing.
 * @param {string} address
 */
export function writeAddress(address) {
  if (stop) return void (stop.unwritten = address);
  try {
    if (address !== location.hash) history.replaceState(null, "", address);
  } catch {
    // Safari allows only so many changes in a row. The next one catches up.
  }
  markSection();
}

/** The links to the other sections lead back to where one left them, but Learn always shows what is due. */
export function markSection() {
  const { section } = readAddress();
  if (section !== "learn") tabMemory.write(`place.${section}`, location.hash);
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.getAttribute("data-page");
    const start = name === "play" ? "#/" : `#/${name}`;
    if (name === section) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
    link.setAttribute("href", (name !== section && tabMemory.read(`place.${name}`)) || start);
  }
}

/**
 * Makes the next Back call `passed` instead of leaving the page. The function that it gives does the same as Back.
 * @param {() => void} passed
 */
export function stopBack(passed) {
  const [here, own] = [location.hash, { unwritten: null }];
  history.pushState(null, "");
  stop = own;
  const pass = () => {
    stop = null;
    if (own.unwritten && location.hash === here) writeAddress(own.unwritten);
    passed();
  };
  addEventListener("popstate", pass, { once: true });
  return () => stop === own && history.back();
}
