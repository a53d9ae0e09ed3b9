// One drill: its question, the learner's tries, and what the referee says of each.

import { request } from "../api.js";
import { NO_MARKS } from "../board/drawing.js";
import { afterMove, other, pieceOf, readPlacement, sideOf } from "../board/position.js";
import { choosePiece } from "../board/returns.js";
import { chosenDeck, titled } from "../cards/catalogue.js";
import { meaning } from "../cards/ruling.js";
import { button, h, icon, note, PRIMARY } from "../dom.js";
import { gestures } from "../game/play-board.js";
import { complain } from "../notices.js";
import { holdTaps } from "../taps.js";
import { exactTerms } from "./card-page.js";
import { sceneOf } from "./stage.js";

/** @typedef {import("../types.js").Feedback} Feedback */
/** @typedef {{card: string, position: string, side?: string | null, yes_or_no?: boolean}} Item */

/** A move stays on the board so long before the defence answers it. */
const REPLY_MS = 550;

const BADGES = {
  right: { look: "valid", picture: "yes", word: "Right" },
  close: { look: "unclear", picture: "maybe", word: "Nearly" },
  unclear: { look: "unclear", picture: "maybe", word: "Not clear" },
  wrong: { look: "invalid", picture: "close", word: "Not right" },
};

/** @param {keyof typeof BADGES} grade */
function badge(grade) {
  const { look, picture, word } = BADGES[grade];
  return h("span", { class: `verdict ${look}` }, icon(picture), word);
}

/** @param {import("../types.js").Card} card */
const reminder = (card) => [meaning(card), exactTerms(card)];

/** Each right to castle, its king and its rook. */
const RIGHTS = { K: ["e1", "h1"], Q: ["e1", "a1"], k: ["e8", "h8"], q: ["e8", "a8"] };

/**
 * What a diagram cannot show: a king and rook that are at home, but have moved.
 * @param {string} fen
 */
function lostRights(fen) {
  const [men, rights] = [readPlacement(fen), fen.split(" ")[2]];
  const lost = Object.entries(RIGHTS).filter(([right, [king, rook]]) => {
    const isHome = men.get(king) === pieceOf(sideOf(right), "k") && men.get(rook) === pieceOf(sideOf(right), "r");
    return isHome && !rights.includes(right);
  });
  const told = (/** @type {string} */ side) => {
    const rooks = lost.flatMap(([right, [, rook]]) => (sideOf(right) === side ? rook : []));
    const which = rooks.length === 1 ? ` with the rook on ${rooks[0]}` : "";
    return rooks.length > 0 ? `${titled(side)} has no right to castle${which}.` : [];
  };
  return ["white", "black"].flatMap(told).join(" ");
}

/**
 * @param {Item} item
 * @param {object} more
 * @param {AbortSignal} signal
 * @returns {Promise<import("../types.js").Drill>}
 */
export const askDrill = ({ card, position, side, yes_or_no }, more, signal) =>
  request("POST", "/learn/drill", { body: { card, position, side, yes_or_no, deck: chosenDeck(), ...more }, signal });

/**
 * @typedef {object} Setting
 * @property {import("./stage.js").Stage} stage
 * @property {import("../types.js").Card} card
 * @property {Item} item
 * @property {import("../types.js").Drill} drill
 * @property {(isRight: boolean) => void} scored at each wrong answer, and at the end. The first counts
 * @property {() => void} done
 * @property {AbortSignal} left
 */

export class Drill {
  /** @type {string[]} */
  #tapped = [];
  /** @type {import("../types.js").NextTurn | null} the defence that is being played against */
  #turn = null;
  #isBusy = false;
  #setting;

  /** @param {Setting} setting */
  constructor(setting) {
    this.#setting = setting;
  }

  get #flipped() {
    return this.#setting.drill.viewer === "black";
  }

  get #frame() {
    return this.#turn?.frames.at(-1) ?? this.#setting.drill.frame;
  }

  get #gestures() {
    return gestures(this.#frame.fen, (this.#turn ?? this.#setting.drill).moves);
  }

  /** @param {string} [praise] for the move before */
  ask(praise = "") {
    const { stage, drill, card } = this.#setting;
    stage.on = { move: (from, to) => this.#move(from + to), tap: (square) => this.#tap(square) };
    stage.element.dataset.state = drill.task;
    const marks = { ...NO_MARKS, squares: this.#tapped };
    const scene = { ...sceneOf(this.#frame, this.#flipped), marks, moves: [...this.#gestures.keys()] };
    const giveUp = button("Show me", () => this.#answer("solution"));
    const check = () => this.#tapped.length > 0 && this.#answer({ squares: this.#tapped });
    const actions = {
      verdict: [false, true].map((valid) => button(valid ? "Yes" : "No", () => this.#answer({ valid }), PRIMARY)),
      squares: [giveUp, button("Done", check, { ...PRIMARY, "aria-disabled": this.#tapped.length === 0 })],
      move: [giveUp],
    };
    const toMove = `${titled(other(drill.frame.side))} is to move.`;
    stage.show(scene, () => ({
      title: [praise && badge("right"), this.#turn?.question ?? drill.question],
      body: [
        drill.moves_so_far && h("p", {}, `The game so far: ${drill.moves_so_far}`),
        drill.tap && h("p", {}, `Tap ${drill.tap}, then “Done”.`),
        note(!this.#turn && [drill.task !== "move" && toMove, lostRights(drill.frame.fen)].filter(Boolean).join(" ")),
        ...(this.#turn ? [] : reminder(card)),
      ],
      actions: actions[drill.task],
    }));
  }

  /** Puts the focus where the answer is given. */
  focus() {
    const { stage, drill } = this.#setting;
    if (drill.task === "verdict") stage.focus();
    else stage.board.focus();
  }

  /** @param {string} square */
  #tap(square) {
    if (this.#setting.drill.task !== "squares" || this.#isBusy) return;
    const others = this.#tapped.filter((each) => each !== square);
    this.#tapped = this.#tapped.includes(square) ? others : [...others, square];
    this.ask();
  }

  /** @param {string} squares */
  async #move(squares) {
    const { fen, side } = this.#frame;
    const plain = this.#gestures.get(squares);
    const letter = plain ? "" : await choosePiece("Promote to", other(side), [..."qrbn"]);
    if (this.#isBusy || this.#setting.left.aborted || !(plain || letter)) return;
    const move = plain ?? squares + letter;
    const last = [move.slice(0, 2), move.slice(2, 4)];
    this.#setting.stage.board.show({ fen: afterMove(fen, move), flipped: this.#flipped, last });
    await this.#answer({ moves: [...(this.#turn?.played ?? []), move] });
  }

  /** @param {unknown} answer */
  async #answer(answer) {
    if (this.#isBusy) return;
    const { stage, item, left } = this.#setting;
    this.#isBusy = true;
    stage.element.ariaBusy = "true";
    try {
      const seen = new Promise((resume) => setTimeout(resume, REPLY_MS));
      const { feedback } = await askDrill(item, { answer, defence: this.#turn?.defence }, left);
      const isReply = feedback?.next && feedback.next.defence === (this.#turn?.defence ?? 0);
      if (isReply) await seen;
      if (left.aborted || !feedback) return;
      if (isReply) this.#goOn(feedback.next, "Right");
      else this.#tell(feedback);
      holdTaps();
    } catch (error) {
      if (left.aborted) return;
      complain(error);
      this.ask();
    } finally {
      this.#isBusy = false;
      stage.element.ariaBusy = "false";
    }
  }

  /**
   * @param {import("../types.js").NextTurn | null} turn
   * @param {string} [praise]
   */
  #goOn(turn, praise) {
    [this.#turn, this.#tapped] = [turn, []];
    this.ask(praise);
    this.focus();
  }

  /** @param {Feedback} feedback */
  #tell({ grade, text, ruling, frames, next }) {
    const { stage, drill, card, scored, done } = this.#setting;
    const isOver = grade === null || drill.task === "verdict" || (grade === "right" && !next);
    if (isOver || grade === "wrong") scored(grade === "right");
    stage.on = { move: () => {}, tap: () => {} };
    stage.element.dataset.state = grade ?? "shown";
    // Between two defences the proof would tell the next answer.
    const told = next ? null : ruling;
    const own = { proof: frames, variations: [], moves_again: null };
    const lines = told?.proof.length && !(text && grade === "right") ? told : own;
    const followed = frames.filter(({ fen }, index) => fen === lines.proof[index]?.fen).length;
    const onBoard =
      grade === "wrong" && drill.task === "move" ? Math.min(frames.length + 1, lines.proof.length) : followed;
    const marks = told?.marks.squares.length ? told.marks : { ...NO_MARKS, squares: this.#tapped };
    const truth = ruling?.verdict === "valid" ? "It is true." : "It is not true.";
    const again = [
      button("Show me", () => this.#answer("solution")),
      button("Try again", () => this.#goOn(this.#turn), PRIMARY),
    ];
    const onward = next ? button("Another defence", () => this.#goOn(next), PRIMARY) : button("Next", done, PRIMARY);
    /** @param {import("../dom.js").Child} proof */
    const prompt = (proof) => ({
      title: grade ? [badge(grade), drill.task === "verdict" && truth] : ["The answer"],
      body: [
        text && h("p", {}, text),
        told && h("p", { class: "reason" }, told.reason),
        next && h("p", {}, `${titled(other(drill.viewer))} could have answered differently. Can you beat that too?`),
        ...(grade === "wrong" && !told && !this.#turn ? reminder(card) : []),
        note((grade === "close" || grade === "unclear") && "That does not count as a mistake."),
        proof,
      ],
      actions: isOver || next ? [onward] : again,
    });
    stage.show({ ...sceneOf(drill.frame, this.#flipped), marks }, prompt, lines, onBoard);
    stage.focus();
  }
}
