// The table: puts the parts of a game together and keeps them in step.

import { proofFrame, proofKey } from "../cards/ruling.js";
import { h } from "../dom.js";
import { speak } from "../notices.js";
import { Panel } from "../panel.js";
import { onSpareKeys, stepFor } from "../steps.js";
import { Hand } from "./hand.js";
import { linksPanel } from "./links.js";
import { openMenu, speaksAloud } from "./menu.js";
import { moves } from "./moves.js";
import { playBoard } from "./play-board.js";
import { promptOf } from "./prompt.js";
import { Review } from "./review.js";
import { seats } from "./seats.js";
import { lastMove } from "./story.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session */
export async function gamePage(session) {
  // Whoever opens the page need not be the one who turned the hand up.
  if (session.game.mode === "one-screen" && session.game.hand) await session.act({ type: "conceal" });
  const { board, render: renderBoard } = playBoard(session);
  const [strips, hand, review, panel] = [seats(session), new Hand(session), new Review(session), new Panel()];
  const record = moves(session, () => openMenu(session));
  const title = h("h1", { class: "unseen" });
  const invitation =
    session.game.keys.invitation &&
    h("section", { class: "invitation" }, h("h2", {}, "Invite your opponent"), linksPanel(session));
  const page = h(
    "div",
    { class: "game" },
    ...[title, invitation, strips.far, board.element, strips.near],
    h("div", { class: "dock" }, strips.spareClock, panel.element),
    ...[hand.element, review.element, record.element],
  );
  let said = session.game.claim?.card;
  let hadFocus = false;

  function render() {
    const { game, look, busy } = session;
    hadFocus ||= page.contains(document.activeElement);
    renderBoard();
    page.setAttribute("aria-busy", String(busy));
    if (busy) return;
    Object.assign(page.dataset, {
      phase: session.isToAct || game.result || game.claim?.ruling ? game.phase : "waiting",
      mode: game.mode,
    });
    page.dataset.revision = String(game.revision);
    title.textContent = `${session.name("white")} against ${session.name("black")}`;
    if (invitation && !game.free_seat) invitation.remove();
    strips.render(look.frame === null ? proofFrame(game.claim?.ruling, look.proof) : undefined);
    record.render();
    panel.show(promptOf(session), lastMove(session));
    hand.element.hidden = game.phase === "over" || game.free_seat !== null;
    review.element.hidden = game.phase !== "over";
    (game.phase === "over" ? review : hand).render();
    // The button that was pressed may be gone: the focus goes to what comes next.
    if (hadFocus && !page.contains(document.activeElement) && !panel.focus()) board.focus();
    hadFocus = false;
    if (game.claim && game.claim.card !== said && speaksAloud()) speak(game.claim.phrase);
    said = game.claim?.card;
    session.keepAddress();
  }

  session.changed = render;
  render();
  onSpareKeys((key) => shortcut(session, key), session.left);
  return page;
}

/**
 * @param {Session} session
 * @param {string} key
 */
function shortcut(session, key) {
  const { game, look } = session;
  const proof = look.frame === null && proofKey(game.claim?.ruling, look.proof, key);
  const step = stepFor(key, session.at, game.frames.length - 1);
  if (proof) session.see({ proof });
  else if (step !== null) session.turnTo(step);
  else if (key === "Escape") session.see({ card: null, pointed: [], frame: null, moment: null });
  else return false;
  return true;
}
