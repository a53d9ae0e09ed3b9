// The strips above and below the board: name, cards, pieces that could come back, and clock.

import { pieceImage } from "../board/drawing.js";
import { other, pieceOf, roleOf, sideOf } from "../board/position.js";
import { h, icon, refill } from "../dom.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../types.js").Side} Side */
/** @typedef {import("../types.js").Frame} Frame */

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
 * @param {Frame} frame
 */
function details({ game }, side, frame) {
  const { name, elo, engine, cards } = game.players[side];
  const lead = side === "white" ? frame.lead : -frame.lead;
  const captured = [...frame.captured].filter((piece) => sideOf(piece) === side);
  const waiting = `Could come back: ${captured.map(roleOf).join(", ")}`;
  const isPaper = game.mode === "paper";
  const actor = isPaper && game.actor ? other(game.frames[game.frames.length - 1].side) : game.actor;
  return [
    h(
      "span",
      { class: `avatar ${actor === side && game.phase !== "verdict" ? "acting" : ""}` },
      pieceImage(pieceOf(side, engine ? "n" : "k")),
    ),
    h("span", { class: "seat-name" }, name, elo !== null && h("small", {}, ` ${elo}`)),
    !isPaper &&
      h(
        "span",
        { class: "count", title: "Cards in hand" },
        icon("cards"),
        String(cards),
        h("span", { class: "unseen" }, " cards"),
      ),
    lead > 0 && h("span", { class: "count lead", title: "Ahead in material, so this side cannot attack" }, `+${lead}`),
    captured.length > 0 &&
      h("span", { class: "captured", role: "img", "aria-label": waiting, title: waiting }, ...captured.map(pieceImage)),
  ];
}

/**
 * Neither scrolled away nor covered.
 * @param {HTMLElement} element
 */
function isInView(element) {
  const { left, top, bottom, width } = element.getBoundingClientRect();
  return [top + 4, bottom - 4].every((y) => document.elementFromPoint(left + width / 2, y) === element);
}

/** @param {Session} session */
export function seats(session) {
  const [far, near] = [h("div", { class: "seat far" }), h("div", { class: "seat near" })];
  const clocks = {
    white: h("span", { class: "clock", role: "timer" }),
    black: h("span", { class: "clock", role: "timer" }),
  };
  /** Stands in for the running clock while that is out of sight. */
  const spareClock = h("span", { "aria-hidden": true, hidden: true });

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
    }
    const running = game.running && clocks[game.running];
    spareClock.hidden = !running || isInView(running) || document.querySelector("dialog") !== null;
    if (!running) return;
    spareClock.className = `${running.className} spare-clock`;
    refill(spareClock, h("small", {}, session.name(game.running)), running.textContent);
  }

  /** @param {Frame} [frame] the position on the board, if that is none of the game's */
  function render(frame = session.game.frames[session.at]) {
    const bottom = session.flipped ? "black" : "white";
    refill(near, ...details(session, bottom, frame), clocks[bottom]);
    refill(far, ...details(session, other(bottom), frame), clocks[other(bottom)]);
    tick();
  }

  const timer = setInterval(tick, TICK_MS);
  session.left.addEventListener("abort", () => clearInterval(timer));
  return { far, near, spareClock, render };
}
