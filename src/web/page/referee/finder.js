// Naming the card that was played: by its first letter, by typing, or by speaking.

import { cardButton } from "../cards/card.js";
import { search } from "../cards/catalogue.js";
import { microphone } from "../dictation.js";
import { arrowKeys, button, h, refill } from "../dom.js";
import { field, select } from "../forms.js";
import { ask } from "../notices.js";

/** @typedef {import("../types.js").Card} Card */

/** @type {[string, string][]} */
const SIDES = [
  ["", "Either side’s"],
  ["white", "White’s"],
  ["black", "Black’s"],
];

/** @param {Card} card */
const initial = ({ name }) =>
  name
    .normalize("NFD")
    .match(/[\p{L}\p{N}]/u)?.[0]
    .toUpperCase() ?? "?";

export class Finder {
  #query = h("input", {
    type: "search",
    placeholder: "Its name, or what was said",
    "aria-label": "Find a card, or type what was said and press Enter",
    enterkeyhint: "go",
    maxlength: 400,
    input: () => this.#filter(""),
  });
  #letters = arrowKeys(h("div", { class: "letters", role: "group", "aria-label": "First letter" }));
  #onlyValid = h("input", { type: "checkbox", change: () => this.#inquiry.ask({ valid: this.#onlyValid.checked }) });
  #particulars = {
    side: select("side", SIDES, ""),
    on: h("input", { placeholder: "Any, or c6 d5", autocomplete: "off" }),
    clock: h("input", { placeholder: "None, or 1:30", autocomplete: "off" }),
  };
  #summary = h("summary");
  #cards = arrowKeys(h("div", { class: "card-grid", role: "group", "aria-label": "Cards" }));
  #body = h("div", { class: "finder" });
  element = h("section", { class: "hand roomy-only", "aria-label": "The deck" }, this.#body);
  #letter = "";
  /** @type {Card[]} */
  #deck = [];
  /** @type {string[]} */
  #spent = [];
  #drawn = "";
  #closeDialog = () => {};
  #inquiry;

  /** @param {import("./inquiry.js").Inquiry} inquiry */
  constructor(inquiry) {
    this.#inquiry = inquiry;
    /** @param {SubmitEvent} event */
    const submit = (event) => {
      event.preventDefault();
      this.#hear();
    };
    const heard = microphone((text) => {
      this.#query.value = text;
      this.#hear();
    });
    const { side, on, clock } = this.#particulars;
    for (const [name, control] of Object.entries(this.#particulars)) {
      control.addEventListener("change", () => inquiry.ask({ [name]: control.value.trim() }));
    }
    const fields = [field("Whose pattern", side), field("On which squares", on), field("Defender’s clock", clock)];
    this.#body.append(
      h("form", { class: "say", submit }, this.#query, heard),
      this.#letters,
      h(
        "div",
        { class: "particulars" },
        h("details", {}, this.#summary, h("div", { class: "fields" }, ...fields)),
        h("label", { class: "check" }, this.#onlyValid, "Only valid here"),
      ),
      this.#cards,
    );
  }

  /** Where there is no room beside the board, it opens over the page. */
  async open() {
    this.#query.value = "";
    this.#filter("");
    const content = (/** @type {(value: string) => void} */ answer) => {
      this.#closeDialog = () => answer("");
      // With the focus in the field, a phone's keyboard would cover the letters.
      return [h("span", { class: "unseen", tabindex: -1, autofocus: true }), this.#body];
    };
    await ask("Which card?", content, { look: "sheet-dialog" });
    this.#closeDialog = () => {};
    this.element.append(this.#body);
  }

  /**
   * @param {Card[]} deck
   * @param {string[]} spent
   */
  show(deck, spent) {
    [this.#deck, this.#spent] = [deck, spent];
    const { question } = this.#inquiry;
    this.#onlyValid.checked = question.valid;
    for (const name of /** @type {const} */ (["side", "on", "clock"])) {
      if (document.activeElement !== this.#particulars[name]) this.#particulars[name].value = question[name];
    }
    this.#summary.textContent = this.#inquiry.particulars || "Side, squares, clock";
    this.#draw();
  }

  /** @param {string} letter */
  #filter(letter) {
    this.#letter = letter;
    if (letter) this.#query.value = "";
    this.#draw();
    this.#cards.scrollTop = 0;
  }

  #hear() {
    const text = this.#query.value.trim();
    const found = /\s/.test(text) ? [] : search(this.#deck, text);
    if (text) this.#choose(found.length === 1 ? found[0].card : text);
  }

  /** @param {string} card */
  #choose(card) {
    this.#closeDialog();
    this.#inquiry.ask({ card });
  }

  #shown() {
    const { question, call } = this.#inquiry;
    const listed = this.#deck.filter(({ card }) => !question.valid || call?.valid?.includes(card));
    const sorted = listed.toSorted((a, b) => a.name.localeCompare(b.name));
    const query = this.#query.value.trim();
    if (query && query !== question.card) return search(sorted, query);
    return sorted.filter((card) => [initial(card), ""].includes(this.#letter));
  }

  #whyEmpty() {
    const { question, isPending, fault } = this.#inquiry;
    if (question.valid && isPending) return "Judging every card…";
    if (question.valid && fault) return "No card can be judged yet.";
    return this.#query.value.trim()
      ? "No card matches. If this is what was said, press Enter."
      : "No such card is valid here.";
  }

  #draw() {
    const [shown, picked] = [this.#shown(), this.#inquiry.ruling?.card];
    const letters = [...new Set(this.#deck.map(initial))].sort();
    const names = shown.map(({ card, name }) => card + name);
    const drawn = JSON.stringify([names, letters, this.#letter, picked, this.#spent, shown.length || this.#whyEmpty()]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const tabs = letters.map((letter) =>
      button(letter, () => this.#filter(letter === this.#letter ? "" : letter), {
        class: "tool",
        "aria-pressed": letter === this.#letter,
        tabindex: letter === (this.#letter || letters[0]) ? 0 : -1,
      }),
    );
    refill(this.#letters, ...tabs);
    const stop = shown.find(({ card }) => card === picked) ?? shown[0];
    const faces = shown.map((card) =>
      cardButton(card, {
        "aria-pressed": card.card === picked,
        "data-badge": this.#spent.includes(card.card) && "Spent",
        tabindex: card === stop ? 0 : -1,
        click: () => this.#choose(card.card === picked && !this.#body.closest("dialog") ? "" : card.card),
      }),
    );
    refill(this.#cards, ...faces, faces.length === 0 && h("p", { class: "empty" }, this.#whyEmpty()));
  }
}
