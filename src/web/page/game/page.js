// The table: puts the parts of a game together and keeps them in step.

import { request } from "../api.js";
import { focusOn, h, refill } from "../dom.js";
import { announce, speak } from "../notices.js";
import { Hand } from "./hand.js";
import { moves, speaksAloud } from "./moves.js";
import { playBoard } from "./play-board.js";
import { promptParts } from "./prompt.js";
import { Review } from "./review.js";
import { seats } from "./seats.js";
import { Session } from "./session.js";

/**
 * @param {string} id
 * @param {AbortSignal} left
 */
export async function gamePage(id, left) {
  const path = `/games/${encodeURIComponent(id)}`;
  const { cards } = await request("GET", `${path}/cards`);
  const session = new Session(await request("GET", path), cards, left);
  const { board, render: renderBoard } = playBoard(session);
  const [strips, record, hand, review] = [seats(session, left), moves(session), new Hand(session), new Review(session)];
  const prompt = h("section", { class: "prompt", "aria-label": "What to do" });
  // The next button appears where the last one was, so the second half of a double click would press it.
  prompt.addEventListener(
    "click",
    (event) => {
      const decisive = event.target instanceof Element && event.target.closest("button.primary, .placement");
      if (decisive && event.detail > 1) event.stopPropagation();
    },
    { capture: true },
  );
  const { white, black } = session.game.players;
  const page = h(
    "div",
    { class: white.clock_ms === null ? "game" : "game timed" },
    h("h1", { class: "unseen" }, `${white.name} against ${black.name}`),
    ...[strips.far, board.element, strips.near, prompt, hand.element, review.element, record.element],
  );
  let said = session.game.claim?.card;

  function render() {
    const { game, busy } = session;
    const hadFocus = page.contains(document.activeElement);
    renderBoard();
    page.ariaBusy = String(busy);
    if (busy) return;
    Object.assign(page.dataset, { phase: game.thinking ? "thinking" : game.phase, revision: game.revision });
    strips.render();
    record.render();
    refill(prompt, ...promptParts(session));
    hand.element.hidden = game.phase === "over";
    review.element.hidden = game.phase !== "over";
    (game.phase === "over" ? review : hand).render();
    // The button that was pressed may be gone: the focus goes to what comes next.
    if (hadFocus && !page.contains(document.activeElement)) {
      const next = prompt.querySelector(".primary, .placement");
      if (next) focusOn(next);
      else board.focus();
    }
    announce(`${game.frames[game.frames.length - 1].text}. ${prompt.firstElementChild?.textContent}`);
    if (game.claim && game.claim.card !== said && speaksAloud()) speak(game.claim.phrase);
    said = game.claim?.card;
  }

  session.changed = render;
  render();
  addEventListener("keydown", (event) => shortcut(session, event), { signal: left });
  document.addEventListener("visibilitychange", () => document.hidden || session.refresh(), { signal: left });
  return page;
}

/**
 * @param {Session} session
 * @param {KeyboardEvent} event
 */
function shortcut(session, event) {
  const { game, look } = session;
  const typing = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const at = look.frame ?? game.frames.length - 1;
  if (event.key === "ArrowLeft") session.turnTo(at - 1);
  else if (event.key === "ArrowRight") session.turnTo(at + 1);
  else if (event.key === "Escape") session.see({ card: null, pointed: [], frame: null, moment: null });
}
