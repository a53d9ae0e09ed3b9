// The moves so far, and the game's controls.

import { numbered } from "../cards/ruling.js";
import { button, h, iconButton, refill } from "../dom.js";
import { confirmed } from "../notices.js";

/** @typedef {import("./session.js").Session} Session */

const SPEAK = "cardsharp.speak";

export const speaksAloud = () => localStorage.getItem(SPEAK) === "on";

/** @param {Session} session */
function controls(session) {
  const { game, look } = session;
  const at = look.frame ?? game.frames.length - 1;
  const over = game.phase === "over";
  const resigner =
    session.twoPeople && game.actor ? `Resign as ${game.players[game.actor].name}?` : "Resign this game?";
  /**
   * @param {string} question
   * @param {string} yes
   * @param {string} type
   */
  const afterAsking = (question, yes, type) => async () => (await confirmed(question, yes)) && session.act({ type });
  const flip = () => {
    session.flipped = !session.flipped;
    session.changed();
  };
  const toggleSpeech = () => {
    localStorage.setItem(SPEAK, speaksAloud() ? "off" : "on");
    session.changed();
  };
  return [
    iconButton("back", "Earlier position", () => session.turnTo(at - 1), { "aria-disabled": at === 0 }),
    iconButton("forward", "Later position", () => session.turnTo(at + 1), { "aria-disabled": look.frame === null }),
    iconButton("flip", "Flip the board", flip),
    iconButton("speak", "Say the phrases aloud", toggleSpeech, { "aria-pressed": speaksAloud() }),
    h("span", { class: "gap" }),
    labelled(
      iconButton("undo", "Take back", () => session.act({ type: "take-back" }), { disabled: !game.can_take_back }),
    ),
    labelled(
      iconButton("draw", "Offer a draw", afterAsking("Offer a draw?", "Offer", "offer-draw"), { disabled: over }),
    ),
    labelled(iconButton("flag", "Resign", afterAsking(resigner, "Resign", "resign"), { disabled: over })),
  ];
}

/** @param {HTMLButtonElement} tool */
function labelled(tool) {
  tool.append(h("span", { class: "wide-only" }, tool.title));
  return tool;
}

/** @param {Session} session */
function steps(session) {
  const { game, look } = session;
  const at = look.frame ?? game.frames.length - 1;
  if (game.frames.length === 1) return [h("span", { class: "quiet" }, "No moves yet")];
  return game.frames.slice(1).map((frame, index) => {
    const name = frame.card && session.card(frame.card).name;
    const text = name ? `${name} ${frame.text}` : numbered(frame, index === 0);
    return button(text, () => session.turnTo(index + 1), {
      class: `step ${frame.kind}`,
      "data-key": `frame ${index}`,
      "aria-current": index + 1 === at,
      tabindex: index + 1 === Math.max(at, 1) ? 0 : -1,
    });
  });
}

/** @param {Session} session */
export function moves(session) {
  const tools = h("div", { class: "controls", role: "group", "aria-label": "Game" });
  const list = h("div", { class: "move-list", role: "group", "aria-label": "Moves" });
  const showCurrent = () => {
    const current = list.querySelector('[aria-current="true"]');
    if (current instanceof HTMLElement)
      list.scrollLeft = current.offsetLeft + (current.offsetWidth - list.clientWidth) / 2;
  };
  new ResizeObserver(showCurrent).observe(list);
  function render() {
    refill(tools, ...controls(session));
    refill(list, ...steps(session));
    requestAnimationFrame(showCurrent);
  }
  return { element: h("div", { class: "record" }, tools, list), render };
}
