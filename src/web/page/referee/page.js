// Referee mode, for a game on a real board.

import { request } from "../api.js";
import { Board } from "../board/board.js";
import { pieceOf, START } from "../board/position.js";
import { cardButton } from "../cards/card.js";
import { chosenDeck, deckCards, search } from "../cards/catalogue.js";
import { deckChooser } from "../cards/deck-file.js";
import { numbered } from "../cards/ruling.js";
import { arrowKeys, button, h, iconButton, refill } from "../dom.js";
import { choice, field, select } from "../forms.js";
import { announce } from "../notices.js";
import { answerParts } from "./answer.js";
import { ERASE, MOVE, palette, withAttacker, withMove, withPiece } from "./editor.js";

const KINGS_ONLY = "4k3/8/8/8/8/8/8/4K3 b - - 0 20";
const TYPING_PAUSE_MS = 250;

class RefereePage {
  #fen = withAttacker(START, "white");
  #tool = MOVE;
  #flipped = false;
  /** @type {string | null} */
  #card = null;
  /** @type {number | null} a position inside a pasted game */
  #step = null;
  /** @type {import("../types.js").Card[]} those that a pasted game defines */
  #ofRecord = [];
  /** A sentence takes the place of a picked card. */
  #said = "";
  #proofMoves = 0;
  /** @type {import("../types.js").Call | string} the answer, or why there is none */
  #call = "";
  #asked = 0;
  #typing = 0;

  #board = new Board({
    move: (from, to) => this.#setUp(withMove(this.#fen, from, to)),
    tap: (square) => this.#tool !== MOVE && this.#setUp(withPiece(this.#fen, square, this.#tool)),
  });
  #far = h("div", { class: "seat far palette" });
  #near = h("div", { class: "seat near palette" });
  #text = h("textarea", {
    rows: 2,
    spellcheck: "false",
    placeholder: "Paste a FEN or a PGN, or set up the board",
    input: () => this.#typed(),
  });
  #attacker = choice(
    "Who has just moved?",
    "attacker",
    [
      ["white", "White"],
      ["black", "Black"],
    ],
    "white",
  );
  #captured = h("input", { placeholder: "Those missing; or N,Bl,q", autocomplete: "off" });
  #clock = h("input", { placeholder: "No clock; or 1:30", autocomplete: "off" });
  #side = select(
    "side",
    [
      ["", "Either side’s"],
      ["white", "White’s"],
      ["black", "Black’s"],
    ],
    "",
  );
  #on = h("input", { placeholder: "Anywhere; or c6,d5", autocomplete: "off" });
  #stepper = h("div", { class: "controls" });
  #query = h("input", {
    type: "search",
    placeholder: "Find a card, or say it and press Enter",
    "aria-label": "Find a card, or type what was said and press Enter",
    enterkeyhint: "go",
    keydown: (event) => event.key === "Enter" && this.#hear(),
    input: () => this.#renderCards(),
  });
  #onlyValid = h("input", { type: "checkbox", change: () => this.#ask() });
  #cards = arrowKeys(h("div", { class: "card-grid", role: "group", "aria-label": "Cards" }));
  #answer = h("section", { class: "prompt", "aria-label": "Verdict" });

  constructor() {
    this.#attacker.addEventListener("change", ({ target }) => {
      this.#setUp(
        withAttacker(this.#fen, /** @type {HTMLInputElement} */ (target).value === "white" ? "white" : "black"),
      );
    });
    const more = h(
      "details",
      { change: () => this.#ask() },
      h("summary", {}, "Captured pieces, clock and the spoken claim"),
      h(
        "div",
        { class: "fields" },
        field("Captured pieces", this.#captured),
        field("Defender’s clock", this.#clock),
        field("Whose pattern", this.#side),
        field("On which squares", this.#on),
      ),
    );
    const setup = h(
      "div",
      { class: "record setup" },
      field("Position", this.#text),
      this.#attacker,
      this.#stepper,
      more,
      deckChooser(() => this.#ask()).element,
    );
    const tools = h(
      "div",
      { class: "hand-tools" },
      this.#query,
      h("label", { class: "check" }, this.#onlyValid, "Only valid here"),
    );
    this.element = h(
      "div",
      { class: "game referee" },
      h("h1", { class: "unseen" }, "Referee"),
      ...[this.#far, this.#board.element, this.#near, setup],
      h("section", { class: "hand", "aria-label": "The deck" }, tools, this.#cards),
      this.#answer,
    );
    this.#render();
    this.#ask();
  }

  /** @param {string} fen */
  #setUp(fen) {
    this.#fen = this.#text.value = fen;
    this.#step = null;
    this.#call = "";
    this.#renderBoard();
    this.#ask();
  }

  #typed() {
    this.#step = null;
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#ask(), TYPING_PAUSE_MS);
  }

  #hear() {
    this.#said = this.#query.value.trim();
    this.#card = null;
    this.#ask();
  }

  /** @returns {Promise<void>} */
  async #ask() {
    const asked = ++this.#asked;
    // Another deck may lack the card that was picked.
    this.#card = this.#picked()?.card ?? null;
    this.element.ariaBusy = "true";
    const question = {
      position: this.#text.value.trim() || this.#fen,
      step: this.#step,
      captured: this.#captured.value.trim() || null,
      clock: this.#clock.value.trim() || null,
      card: this.#said || this.#card,
      deck: chosenDeck(),
      side: this.#side.value || null,
      on: this.#on.value.split(/[\s,]+/).filter(Boolean),
      list_valid: this.#onlyValid.checked,
    };
    /** @type {import("../types.js").Call | string} */
    const call = await request("POST", "/referee", question).catch((error) => error.message);
    if (asked !== this.#asked) return;
    const lostItsCard = typeof call === "string" && this.#ofRecord.length > 0 && question.card;
    this.#ofRecord = typeof call === "string" ? [] : call.own_cards;
    if (lostItsCard) return this.#ask();
    if (this.#said) this.#card = typeof call === "string" ? null : (call.ruling?.card ?? null);
    this.#call = call;
    this.#proofMoves = 0;
    this.#fen = this.#frame()?.fen ?? this.#fen;
    this.element.ariaBusy = "false";
    this.#render();
    announce(this.#answer.textContent ?? "");
  }

  /** The deck in use, with the cards that a pasted game defines in place of its own. */
  #deck() {
    const kept = deckCards().filter((card) => this.#ofRecord.length === 0 || card.family !== "own");
    return [...this.#ofRecord, ...kept];
  }

  #picked() {
    return this.#deck().find(({ card }) => card === this.#card);
  }

  #frame() {
    return typeof this.#call === "string" ? undefined : this.#call.frames.at(this.#step ?? -1);
  }

  #render() {
    const call = this.#call;
    const attacker = this.#fen.split(" ")[1] === "b" ? "white" : "black";
    for (const radio of this.#attacker.querySelectorAll("input")) radio.checked = radio.value === attacker;
    this.#renderBoard();
    this.#renderStepper();
    this.#renderCards();
    /** @param {number} moves */
    const showProof = (moves) => {
      this.#proofMoves = moves;
      this.#render();
    };
    /** @param {string} text */
    const fault = (text) =>
      h(
        "div",
        { class: "prompt-text" },
        h("h2", {}, text ? "This cannot be judged yet" : "One moment"),
        h("p", {}, text),
      );
    refill(
      this.#answer,
      ...(typeof call === "string" ? [fault(call)] : answerParts(call, this.#picked(), this.#proofMoves, showProof)),
    );
  }

  #renderBoard() {
    const call = typeof this.#call === "string" ? null : this.#call;
    const proof = call?.ruling?.proof[this.#proofMoves - 1];
    const frame = proof ?? this.#frame();
    const succeeds = !proof && call?.attack.allowed && call.ruling?.verdict === "valid";
    this.#board.show({
      fen: proof?.fen ?? this.#fen,
      flipped: this.#flipped,
      last: frame?.squares,
      check: frame?.check,
      marks: proof ? undefined : call?.ruling?.marks,
      moves: this.#tool === MOVE && !proof ? "any" : [],
      ghosts: new Map(
        succeeds ? call.returns.map((text) => [text.slice(2), pieceOf(call.attack.attacker, text[0])]) : [],
      ),
    });
    /** @param {string} tool */
    const choose = (tool) => {
      this.#tool = tool;
      this.#renderBoard();
    };
    refill(this.#flipped ? this.#far : this.#near, ...palette("KQRBNP", MOVE, this.#tool, choose));
    refill(this.#flipped ? this.#near : this.#far, ...palette("kqrbnp", ERASE, this.#tool, choose));
  }

  #renderStepper() {
    const frames = typeof this.#call === "string" ? [] : this.#call.frames;
    const at = this.#step ?? frames.length - 1;
    /** @param {number} step */
    const go = (step) => {
      this.#step = Math.max(0, Math.min(frames.length - 1, step));
      this.#ask();
    };
    const flip = () => {
      this.#flipped = !this.#flipped;
      this.#renderBoard();
    };
    const inGame = [
      iconButton("back", "Earlier position", () => go(at - 1), { "aria-disabled": at === 0 }),
      h("span", { class: "at" }, at > 0 ? numbered(frames[at], true) : "Start"),
      iconButton("forward", "Later position", () => go(at + 1), { "aria-disabled": at === frames.length - 1 }),
    ];
    refill(
      this.#stepper,
      ...(frames.length > 1 ? inGame : []),
      button("Reset", () => this.#setUp(withAttacker(START, "white")), { class: "tool" }),
      button("Clear", () => this.#setUp(KINGS_ONLY), { class: "tool" }),
      iconButton("flip", "Flip the board", flip),
    );
  }

  #renderCards() {
    const valid = typeof this.#call === "string" ? null : this.#call.valid;
    const query = this.#query.value.trim() === this.#said ? "" : this.#query.value;
    const shown = search(this.#deck(), query).filter(({ card }) => valid?.includes(card) ?? true);
    const stop = shown.find(({ card }) => card === this.#card) ?? shown[0];
    const faces = shown.map((card) =>
      cardButton(card, {
        "aria-pressed": card.card === this.#card,
        tabindex: card === stop ? 0 : -1,
        click: () => {
          if (this.#query.value.trim() === this.#said) this.#query.value = "";
          this.#said = "";
          this.#card = card.card === this.#card ? null : card.card;
          this.#ask().then(() =>
            this.#cards.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" }),
          );
        },
      }),
    );
    refill(
      this.#cards,
      ...faces,
      faces.length === 0 && h("p", { class: "empty" }, "No card matches. If this is what was said, press Enter."),
    );
  }
}

export const refereePage = () => new RefereePage().element;
