// The referee's page for a game at a real board: its moves are entered as they are played.

import { addressOf } from "../address.js";
import { request } from "../api.js";
import { Board } from "../board/board.js";
import { other } from "../board/position.js";
import { chosenDeck } from "../cards/catalogue.js";
import { proofFrame } from "../cards/ruling.js";
import { button, h, note } from "../dom.js";
import { downloadRecord, openMenu } from "../game/menu.js";
import { moves } from "../game/moves.js";
import { plainScene, playMove } from "../game/play-board.js";
import { earlierPosition, finished, remarks } from "../game/prompt.js";
import { Review } from "../game/review.js";
import { seats } from "../game/seats.js";
import { lastMove } from "../game/story.js";
import { complain } from "../notices.js";
import { Panel } from "../panel.js";
import { onSpareKeys, stepFor } from "../steps.js";
import { answerKey, answerPrompt, answerScene, gateLine, judgeButton, tappedReturn } from "./answer.js";
import { Finder } from "./finder.js";
import { Inquiry } from "./inquiry.js";
import { askNames } from "./names.js";

/** @typedef {import("../game/session.js").Session} Session */

class PaperPage {
  #board = new Board({
    move: (from, to) => playMove(this.#session, from + to),
    tap: (square) => this.#tap(square),
  });
  #panel = new Panel();
  #hadFocus = false;
  #isReviewing;
  /** The position that the inquiry is about. */
  #about;
  #session;
  #inquiry;
  #finder;
  #strips;
  #record;
  #review;

  /**
   * @param {Session} session
   * @param {URLSearchParams} fields
   */
  constructor(session, fields) {
    this.#session = session;
    this.#isReviewing = fields.has("review") && session.game.id !== null;
    this.#about = this.#position();
    this.#inquiry = new Inquiry(fields, (question, signal) =>
      session.game.id
        ? session.ask("POST", "/referee", { body: { ...question, step: session.at }, signal })
        : request("POST", "/referee", { body: { ...question, position: "", deck: chosenDeck() }, signal }),
    );
    this.#finder = new Finder(this.#inquiry);
    this.#strips = seats(session);
    this.#record = moves(session, () => openMenu(session, this.#menuItems()));
    this.#review = new Review(session);
    this.element = h(
      "div",
      { class: "game referee", "data-mode": "paper" },
      h("h1", { class: "unseen" }, "Referee"),
      ...[this.#strips.far, this.#board.element, this.#strips.near],
      h("div", { class: "dock" }, this.#panel.element),
      ...[this.#finder.element, this.#review.element, this.#record.element],
    );
    session.changed = this.#inquiry.changed = () => this.#render();
    this.#inquiry.ask();
    onSpareKeys((key) => answerKey(this.#inquiry, key) || this.#step(key), session.left);
  }

  #position() {
    return `${this.#session.game.revision} ${this.#session.at}`;
  }

  /** @returns {import("./answer.js").Court} */
  get #court() {
    const session = this.#session;
    /** @param {string | null} placement */
    const settle = (placement) => session.act({ type: "settle", ...this.#inquiry.claim, return: placement });
    return {
      inquiry: this.#inquiry,
      finder: this.#finder,
      card: (id) => session.card(id),
      name: (side) => session.name(side),
      settle: session.look.frame === null ? settle : null,
    };
  }

  /** @param {string} key */
  #step(key) {
    const step = stepFor(key, this.#session.at, this.#session.game.frames.length - 1);
    if (step !== null) this.#session.turnTo(step);
    return step !== null;
  }

  /** @param {string} square */
  async #tap(square) {
    const placement = await tappedReturn(this.#court, square);
    if (placement) this.#court.settle?.(placement);
  }

  /** @returns {import("../game/menu.js").Item[]} */
  #menuItems() {
    const session = this.#session;
    const { id, result } = session.game;
    const toggleReview = () => {
      this.#isReviewing = !this.#isReviewing;
      session.see({ moment: null });
    };
    const setUp = async () => {
      const position = id && (await session.ask("GET", "/record"));
      location.hash = addressOf("setup", { position, at: session.look.frame });
    };
    return [
      id !== null && !result && [this.#isReviewing ? "Close the review" : "Review", toggleReview],
      id !== null && ["Download record", () => downloadRecord(session)],
      ["Set up a position", () => setUp().catch(complain)],
      id !== null && ["Follow a new game", () => (location.hash = "#/referee")],
    ];
  }

  /** @returns {import("../panel.js").Prompt} */
  #idlePrompt() {
    const session = this.#session;
    const { id, result, frames, attack, notice, spent } = session.game;
    if (result) return finished(session, result, "#/referee");
    if (!id) {
      const rename = () => askNames().then(() => dispatchEvent(new HashChangeEvent("hashchange")));
      return {
        title: ["Follow a game at your board"],
        body: [note("Enter each move here as it is played. When a card is played, ask for the ruling.")],
        actions: [button("Names and deck", rename), h("a", { class: "button", href: "#/setup" }, "Set up a position")],
      };
    }
    if (session.look.frame !== null) return earlierPosition(session, judgeButton(this.#court));
    return {
      title: [`${session.name(other(frames[frames.length - 1].side))} to move`],
      body: [
        note(notice),
        attack && gateLine(attack, this.#court.name),
        note(spent.length > 0 && `Spent: ${spent.map((card) => session.card(card).name).join(", ")}.`),
      ],
      actions: [judgeButton(this.#court)],
    };
  }

  /** @returns {void} */
  #render() {
    const [session, inquiry, page] = [this.#session, this.#inquiry, this.element];
    const { game, busy, early } = session;
    if (this.#about !== this.#position()) {
      this.#about = this.#position();
      return void inquiry.leavePosition();
    }
    this.#hadFocus ||= page.contains(document.activeElement);
    this.#board.show({ ...plainScene(session), ...(!early && answerScene(this.#court)) });
    page.setAttribute("aria-busy", String(busy || inquiry.isPending));
    if (busy) return;
    Object.assign(page.dataset, { phase: game.result ? "over" : "move", revision: game.revision });
    this.#strips.render(proofFrame(inquiry.ruling, inquiry.proof));
    this.#record.render();
    const prompt = answerPrompt(this.#court) ?? this.#idlePrompt();
    this.#panel.show({ ...prompt, above: remarks(session) }, inquiry.question.card ? "" : lastMove(session));
    this.#finder.element.hidden = this.#isReviewing || game.result !== null;
    this.#review.element.hidden = !this.#finder.element.hidden;
    if (this.#review.element.hidden) this.#finder.show(session.deck, game.spent);
    else this.#review.render();
    if (this.#hadFocus && !page.contains(document.activeElement) && !this.#panel.focus()) this.#board.focus();
    this.#hadFocus = false;
    session.keepAddress({ ...inquiry.question, review: this.#isReviewing });
  }
}

/**
 * @param {Session} session
 * @param {URLSearchParams} fields
 */
export const paperPage = (session, fields) => new PaperPage(session, fields).element;
