// Setting up a position, to ask the referee about it or to follow a game from its middle.

import { addressOf, writeAddress } from "../address.js";
import { request } from "../api.js";
import { Board } from "../board/board.js";
import { readPlacement } from "../board/position.js";
import { chosenDeck, deckCards, titled } from "../cards/catalogue.js";
import { deckChooser } from "../cards/deck-file.js";
import { button, h, note, refill } from "../dom.js";
import { goTo } from "../game/opening.js";
import { complain, sentence } from "../notices.js";
import { Panel } from "../panel.js";
import { onSpareKeys, stepFor } from "../steps.js";
import { oneAtATime } from "../taps.js";
import { answerKey, answerPrompt, answerScene, gateLine, judgeButton, tappedReturn } from "./answer.js";
import { Draft } from "./draft.js";
import { withMove, withPiece } from "./editor.js";
import { Finder } from "./finder.js";
import { Inquiry } from "./inquiry.js";
import { ERASE, MOVE, palette } from "./palette.js";
import { setupForm } from "./setup-form.js";

/** @typedef {import("../types.js").Action} Action */

class SetupPage {
  #tool = MOVE;
  #board = new Board({
    move: (from, to) => this.#draft.replace(withMove(this.#draft.fen, from, to)),
    tap: (square) => this.#tap(square),
    dragOff: (square) => this.#put(square, null),
  });
  #far = h("div", { class: "seat far palette" });
  #near = h("div", { class: "seat near palette" });
  #panel = new Panel();
  #followFromHere = oneAtATime((/** @type {Action | null} */ action) => this.#startGame(action).catch(complain));
  #isTurned;
  #draft;
  #inquiry;
  #finder;
  #form;
  #left;

  /**
   * @param {URLSearchParams} fields
   * @param {AbortSignal} left
   */
  constructor(fields, left) {
    this.#left = left;
    this.#isTurned = fields.has("turned");
    const draft = (this.#draft = new Draft(fields));
    const inquiry = (this.#inquiry = new Inquiry(fields, (question, signal) =>
      request("POST", "/referee", { body: { ...draft.source, ...question, deck: chosenDeck() }, signal }),
    ));
    this.#finder = new Finder(inquiry);
    this.#form = setupForm(draft, () => {
      this.#isTurned = !this.#isTurned;
      this.#render();
    });
    this.#form.element.append(deckChooser(() => inquiry.ask({ card: "" })).element);
    this.element = h(
      "div",
      { class: "game referee", "data-mode": "setup" },
      h("h1", { class: "unseen" }, "Set up a position"),
      ...[this.#far, this.#board.element, this.#near, this.#form.element, this.#finder.element],
      h("div", { class: "dock" }, this.#panel.element),
    );
    draft.changed = inquiry.changed = () => this.#render();
    draft.amended = () => inquiry.ask();
    draft.replaced = () => inquiry.leavePosition();
    draft.read();
    inquiry.ask();
    onSpareKeys((key) => answerKey(inquiry, key) || this.#step(key), left);
  }

  /** The deck in use, with the cards that a pasted game defines in place of its own. */
  #deck() {
    const ofRecord = this.#draft.scene?.own_cards ?? [];
    return [...ofRecord, ...deckCards().filter((card) => ofRecord.length === 0 || card.family !== "own")];
  }

  /** @returns {import("./answer.js").Court} */
  get #court() {
    return {
      inquiry: this.#inquiry,
      finder: this.#finder,
      card: (id) => this.#deck().find(({ card }) => card === id),
      name: titled,
      settle: (placement) => this.#followFromHere({ type: "settle", ...this.#inquiry.claim, return: placement }),
    };
  }

  /** @param {Action | null} action what is done first */
  async #startGame(action) {
    /** @type {import("../types.js").Game} */
    const game = await request("POST", "/games", { body: { follow: this.#draft.source, deck: chosenDeck() } });
    const options = { body: { revision: game.revision, action }, keys: game.keys.own ? [game.keys.own] : [] };
    if (action) await request("POST", `/games/${game.id}/actions`, options).catch(complain);
    goTo(game);
  }

  /** @param {string} key */
  #step(key) {
    const last = (this.#draft.scene?.frames.length ?? 0) - 1;
    const at = last > 0 ? stepFor(key, this.#draft.values.at ?? last, last) : null;
    if (at !== null) this.#draft.turnTo({ at });
    return at !== null;
  }

  /**
   * @param {string} square
   * @param {string | null} piece
   */
  #put(square, piece) {
    this.#draft.replace(withPiece(this.#draft.fen, square, piece));
  }

  /** @param {string} square */
  async #tap(square) {
    if (this.#inquiry.proof.moves > 0) return;
    const placement = await tappedReturn(this.#court, square);
    if (placement) return this.#court.settle?.(placement);
    const isThere = readPlacement(this.#draft.fen).get(square) === this.#tool;
    if (this.#tool !== MOVE) this.#put(square, this.#tool === ERASE || isThere ? null : this.#tool);
  }

  /** @returns {import("../panel.js").Prompt} */
  #prompt() {
    const { scene, fault } = this.#draft;
    if (fault) return { title: ["This cannot be judged yet"], body: [h("p", {}, fault)] };
    const warnings = (scene?.warnings ?? []).map((text) => h("p", { class: "hint" }, sentence(text)));
    const answer = answerPrompt(this.#court);
    if (answer) return { ...answer, body: [...(answer.body ?? []), ...warnings] };
    const attack = (this.#inquiry.call ?? scene)?.attack;
    return {
      title: ["Set up a position"],
      body: [...warnings, note(scene?.ending && sentence(scene.ending)), attack && gateLine(attack, titled)],
      actions: [
        button("Follow from here", () => this.#followFromHere(null), { disabled: Boolean(scene?.ending) }),
        judgeButton(this.#court),
      ],
    };
  }

  #render() {
    const [draft, inquiry, flipped, tool] = [this.#draft, this.#inquiry, this.#isTurned, this.#tool];
    this.element.setAttribute("aria-busy", String(draft.isPending || inquiry.isPending));
    const { squares: last, check } = draft.frame ?? {};
    const moves = tool === MOVE ? "any" : [];
    this.#board.show({ fen: draft.fen, flipped, last, check, moves, ...answerScene(this.#court) });
    // A second tap would take off the piece that the first has put there.
    if (tool === MOVE) this.#board.element.dataset.repeat = "board";
    else delete this.#board.element.dataset.repeat;
    const on = {
      choose: (/** @type {string} */ chosen) => {
        this.#tool = chosen;
        this.#render();
      },
      drop: (/** @type {string} */ piece, /** @type {PointerEvent} */ event) => {
        const square = this.#board.squareUnder(event);
        if (square) this.#put(square, piece);
      },
    };
    refill(flipped ? this.#far : this.#near, ...palette("KQRBNP", MOVE, tool, on));
    refill(flipped ? this.#near : this.#far, ...palette("kqrbnp", ERASE, tool, on));
    this.#form.render((id) => this.#court.card(id)?.name ?? titled(id));
    this.#finder.show(this.#deck(), draft.scene?.spent ?? []);
    this.#panel.show(this.#prompt());
    const fields = { ...draft.values, game: draft.values.game || null, ...inquiry.question, turned: flipped };
    if (!this.#left.aborted) writeAddress(addressOf("setup", fields));
  }
}

/**
 * @param {URLSearchParams} fields
 * @param {AbortSignal} left
 */
export const setupPage = (fields, left) => new SetupPage(fields, left).element;
