// The strips above and below the board: name, cards, pieces that could come back, and clock.

import { pieceImage } from "../board/drawing.js";
import { other, pieceOf, roleOf } from "../board/position.js";
import { h, icon, refill } from "../dom.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../types.js").Side} Side */

const TICK_MS = 100;
const LOW_MS = 20_000;
const TENTHS_BELOW_MS = 10_000;

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const whole = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return ms < TENTHS_BELOW_MS ? `${whole}.${Math.floor((ms % 1000) / 100)}` : whole;
}

/**
 * @param {Session} session
 * @param {Side} side
 */
function details({ game }, side) {
  const { name, elo, engine, cards, captured, material } = game.players[side];
  const lead = material - game.players[other(side)].material;
  const waiting = `Could come back: ${captured.map(roleOf).join(", ")}`;
  return [
    h(
      "span",
      { class: `avatar ${game.actor === side && game.phase !== "verdict" ? "acting" : ""}` },
      pieceImage(pieceOf(side, engine ? "n" : "k")),
    ),
    h("span", { class: "seat-name" }, name, elo !== null && h("small", {}, ` ${elo}`)),
    h(
      "span",
      { class: "count", title: "Cards in hand" },
      icon("cards"),
      String(cards),
      h("span", { class: "unseen" }, " cards"),
    ),
    lead > 0 && h("span", { class: "count", title: "Ahead in material, so this side cannot attack" }, `+${lead}`),
    captured.length > 0 &&
      h(
        "span",
        { class: "captured", role: "img", "aria-label": waiting, title: waiting },
        ...captured.map((letter) => pieceImage(pieceOf(side, letter))),
      ),
  ];
}

/**
 * @param {Session} session
 * @param {AbortSignal} left
 */
export function seats(session, left) {
  const [far, near] = [h("div", { class: "seat far" }), h("div", { class: "seat near" })];
  const clocks = {
    white: h("span", { class: "clock", role: "timer" }),
    black: h("span", { class: "clock", role: "timer" }),
  };
  let askedAt = 0;

  function tick() {
    const { game, readAt } = session;
    for (const side of /** @type {Side[]} */ (["white", "black"])) {
      const [read, running] = [game.players[side].clock_ms, game.running === side];
      clocks[side].hidden = read === null;
      if (read === null) continue;
      const ms = Math.max(0, read - (running ? performance.now() - readAt : 0));
      clocks[side].textContent = clockText(ms);
      clocks[side].classList.toggle("running", running);
      clocks[side].classList.toggle("low", ms <= LOW_MS);
      if (running && ms === 0 && askedAt !== readAt) {
        askedAt = readAt;
        session.refresh();
      }
    }
  }

  function render() {
    const bottom = session.flipped ? "black" : "white";
    refill(near, ...details(session, bottom), clocks[bottom]);
    refill(far, ...details(session, other(bottom)), clocks[other(bottom)]);
    tick();
  }

  const timer = setInterval(tick, TICK_MS);
  left.addEventListener("abort", () => clearInterval(timer));
  return { far, near, render };
}
