// What is seldom needed in a game: turning the board, the record, the links, and the ways to end it.

import { button, download, h } from "../dom.js";
import { browserMemory } from "../memory.js";
import { ask, chosen, complain, confirmed } from "../notices.js";
import { showLinks } from "./links.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {[label: string, run: () => unknown] | false} Item */

/** @type {import("../types.js").Side[]} */
const SIDES = ["white", "black"];

export const speaksAloud = () => browserMemory.read("speak") === "on";

/** @param {Session} session */
export async function downloadRecord(session) {
  try {
    download(`cardsharp-${session.game.id}.pgn`, await session.ask("GET", "/record"), "application/x-chess-pgn");
  } catch (error) {
    complain(error);
  }
}

/**
 * Where two people share the screen, asks which of them does it.
 * @param {Session} session
 * @param {string} type
 * @param {string} question
 */
async function asEither(session, type, question) {
  const isAlike = session.name("white") === session.name("black");
  const labels = SIDES.map((side) => session.name(side) + (isAlike ? ` (${side})` : ""));
  const side = SIDES[labels.indexOf(await chosen(question, labels))];
  if (side) await session.act({ type, side });
}

/**
 * @param {Session} session
 * @returns {Item[]}
 */
function endings(session) {
  const { id, mode, phase, free_seat, you } = session.game;
  if (!id || phase === "over" || free_seat || session.isWatching) return [];
  /** @type {(question: string, yes: string, type: string) => () => Promise<unknown>} */
  const ifSure = (question, yes, type) => async () => (await confirmed(question, yes)) && session.act({ type });
  if (you) {
    return [
      ["Offer a draw", ifSure("Offer a draw?", "Offer", "offer-draw")],
      ["Resign", ifSure("Resign this game?", "Resign", "resign")],
    ];
  }
  return [
    mode === "paper"
      ? ["A draw is agreed", ifSure("End the game in a draw?", "Draw", "offer-draw")]
      : ["Offer a draw", () => asEither(session, "offer-draw", "Who offers a draw?")],
    ["Resign", () => asEither(session, "resign", "Who resigns?")],
    mode === "paper" && ["A flag has fallen", () => asEither(session, "flag", "Who ran out of time?")],
  ];
}

/**
 * @param {Session} session
 * @param {Item[]} more
 */
export async function openMenu(session, more = []) {
  const { mode, hand, keys } = session.game;
  // Either player may have reached for it.
  if (mode === "one-screen" && hand) await session.act({ type: "conceal" });
  const flip = () => {
    session.turned = !session.turned;
    session.changed();
  };
  /** @type {Item[]} */
  const all = [
    ["Flip the board", flip],
    mode !== "paper" && [
      speaksAloud() ? "Stop saying phrases aloud" : "Say the phrases aloud",
      () => browserMemory.write("speak", speaksAloud() ? "off" : "on"),
    ],
    keys.watcher !== null && ["Links to this game", () => showLinks(session)],
    ...more,
    ...endings(session),
  ];
  const items = new Map(all.filter((item) => item !== false));
  const label = await ask("Menu", (answer) => [
    h("div", { class: "menu" }, ...[...items.keys()].map((each) => button(each, () => answer(each)))),
  ]);
  items.get(label)?.();
}
