// The moves so far, and the buttons beside them.

import { button, h, icon, refill } from "../dom.js";
import { MoveList, numbered, stepButtons } from "../steps.js";

/**
 * @param {import("./session.js").Session} session
 * @param {() => void} openMenu
 */
export function moves(session, openMenu) {
  const tools = h("div", { class: "controls", role: "group", "aria-label": "Game" });
  const list = new MoveList((step) => session.turnTo(step));
  const element = h("div", { class: "record" }, tools, list.element);
  /** Where room is short, the list is folded away, but for a game at a real board, which has no hand to show. */
  let isUnfolded = session.game.mode === "paper" || matchMedia("(min-width: 820px) and (min-height: 561px)").matches;

  function render() {
    const { game, at } = session;
    const move = game.frames.slice(0, at + 1).findLast(({ kind }) => kind === "move");
    const [first, back, ...onward] = stepButtons("Game", at, game.frames.length - 1, (step) => session.turnTo(step));
    const unfold = () => {
      isUnfolded = !isUnfolded;
      render();
    };
    const [undo, current] = [game.mode === "paper" ? "Undo" : "Take back", move ? numbered(move, true) : "Start"];
    refill(
      tools,
      first,
      back,
      button(current, unfold, {
        class: "tool unfold",
        "data-key": "unfold",
        "aria-label": `${current}: all moves`,
        "aria-expanded": isUnfolded,
      }),
      ...onward,
      h("span", { class: "gap" }),
      !session.isWatching && labelledTool("undo", undo, () => session.act({ type: "take-back" }), !game.can_take_back),
      labelledTool("menu", "Menu", openMenu),
    );
    element.classList.toggle("unfolded", isUnfolded);
    list.show(game.frames, at, (card) => session.card(card).name);
  }

  return { element, render };
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => void} click
 */
function labelledTool(picture, label, click, disabled = false) {
  const attributes = { class: "tool", "data-key": label, "aria-label": label, title: label, disabled };
  const tool = button("", click, attributes, icon(picture));
  tool.append(h("span", { class: "wide-only" }, label));
  return tool;
}
