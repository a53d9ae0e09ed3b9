// The hand in its four piles.

import { cardButton } from "../cards/card.js";
import { inDeckOrder, search } from "../cards/catalogue.js";
import { arrowKeys, button, h, icon, refill } from "../dom.js";
import { confirmed } from "../notices.js";
import { hasNoPiles } from "./guide.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../types.js").Pile} Pile */

/** @type {{pile: Pile, prefix: string, name: string, empty: string}[]} */
export const PILES = [
  { pile: "now", prefix: "Maybe ", name: "Now", empty: "Patterns that may matter any moment go here." },
  {
    pile: "later",
    prefix: "Maybe ",
    name: "Later",
    empty: "Patterns that may arise if the game turns their way go here.",
  },
  { pile: "much-later", prefix: "Maybe ", name: "Much Later", empty: "Patterns far from this position go here." },
  {
    pile: "not-anymore",
    prefix: "",
    name: "Not Anymore",
    empty: "Spent cards, and patterns that cannot appear again, go here.",
  },
];

export class Hand {
  #tabs = h("div", { class: "piles", role: "group", "aria-label": "Piles" });
  #query = h("input", {
    type: "search",
    placeholder: "Find a card",
    "aria-label": "Find a card",
    input: () => this.render(),
  });
  #auto = h("input", {
    type: "checkbox",
    change: () => this.#switchSorting(),
  });
  #turnDown = button("Hide cards", () => this.#session.act({ type: "conceal" }), { "data-key": "reveal" });
  #deck = h("span", { class: "quiet deck-count" });
  #cards = arrowKeys(h("div", { class: "card-grid", role: "group", "aria-label": "Cards" }));
  #tools = h(
    "div",
    { class: "hand-tools" },
    this.#query,
    h("label", { class: "check" }, this.#auto, "Sort for me"),
    this.#deck,
    this.#turnDown,
  );
  element = h("section", { class: "hand", "aria-label": "Hand" }, this.#tabs, this.#tools, this.#cards);
  /** @type {Pile} */
  #open = "now";
  /** @type {string | null} */
  #picked = null;
  #drawn = "";
  #session;
  /** A first game has too few cards for piles. */
  #isSimple;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#isSimple = hasNoPiles(session);
    this.element.classList.toggle("simple", this.#isSimple);
    this.#turnDown.hidden = session.game.mode !== "one-screen";
    this.#deck.hidden = !this.#turnDown.hidden;
  }

  render() {
    const { game, look } = this.#session;
    const newlyPicked = look.card !== this.#picked;
    this.#picked = look.card;
    // A hint may name a card that is out of sight.
    if (newlyPicked && look.card && !this.#shown().some(({ card }) => card === look.card)) {
      this.#query.value = "";
      this.#open = game.hand?.cards.find(({ card }) => card === look.card)?.pile ?? this.#open;
    }
    if (!game.hand) this.#query.value = "";
    if (!this.#session.busy) this.#auto.checked = game.hand?.auto_sort ?? false;
    this.#deck.textContent = `${game.deck_cards} in the deck`;
    this.element.classList.toggle("covered", !game.hand);
    const drawn = JSON.stringify([
      game.hand ?? [game.actor, game.can_reveal],
      game.spent,
      look.card,
      this.#open,
      this.#query.value,
    ]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    refill(this.#tabs, ...PILES.map((pile) => this.#tab(pile)));
    refill(this.#cards, ...(game.hand ? this.#faces() : [this.#cover()]));
  }

  async #switchSorting() {
    const on = this.#auto.checked;
    const more = "Every card is sorted afresh, also those that you have placed yourself.";
    if (!on || (await confirmed("Sort all your cards?", "Sort them", more))) {
      await this.#session.act({ type: "auto-sort", on });
    }
    this.render();
  }

  /** Keeps the picked card clear of the panel that opens for it. */
  reveal() {
    this.#cards.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
  }

  /**
   * New cards first, then by family; the spent ones last.
   * @param {Pile} [pile] all piles if none is given
   */
  #cardsIn(pile) {
    const { hand, spent } = this.#session.game;
    const held = (hand?.cards ?? []).filter((each) => !pile || each.pile === pile);
    const groups = [held.filter(({ fresh }) => fresh), held.filter(({ fresh }) => !fresh)].map((group) =>
      group.map(({ card }) => card),
    );
    if (!pile || pile === "not-anymore") groups.push(spent);
    return groups.flatMap((ids) => inDeckOrder(ids.map((id) => this.#session.card(id))));
  }

  #shown() {
    if (this.#isSimple) return this.#cardsIn();
    return this.#query.value.trim() ? search(this.#cardsIn(), this.#query.value) : this.#cardsIn(this.#open);
  }

  /** @param {typeof PILES[number]} pile */
  #tab({ pile, prefix, name }) {
    const fresh = this.#session.game.hand?.cards.some((each) => each.fresh && each.pile === pile);
    return h(
      "button",
      {
        type: "button",
        class: fresh ? "pile fresh" : "pile",
        "data-key": pile,
        "aria-pressed": pile === this.#open && !this.#query.value.trim(),
        click: () => {
          this.#open = pile;
          this.#query.value = "";
          this.render();
          this.#cards.scrollTop = 0;
          this.#tools.scrollIntoView({ block: "nearest" });
        },
        dragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
        drop: (/** @type {DragEvent} */ event) => {
          event.preventDefault();
          const card = event.dataTransfer?.getData("application/x-card");
          if (card) this.#session.act({ type: "sort", card, pile });
        },
      },
      h("span", {}, h("span", { class: "wide-only" }, prefix), name),
      h("b", {}, String(this.#cardsIn(pile).length)),
    );
  }

  #faces() {
    const { game, look } = this.#session;
    const shown = this.#shown();
    if (shown.length === 0) return [h("p", { class: "empty" }, this.#whyEmpty())];
    const stop = shown.find(({ card }) => card === look.card) ?? shown[0];
    return shown.map((card) => {
      const held = game.hand?.cards.find((each) => each.card === card.card);
      const pile = this.#query.value.trim() && PILES.find((each) => each.pile === held?.pile)?.name;
      return cardButton(card, {
        "data-badge": held ? pile || (held.fresh && "New") : "Spent",
        "aria-pressed": card.card === look.card,
        tabindex: card === stop ? 0 : -1,
        draggable: held && "true",
        dragstart: (/** @type {DragEvent} */ event) => event.dataTransfer?.setData("application/x-card", card.card),
        click: () => {
          this.#session.see({ card: card.card === look.card ? null : card.card, pointed: [], frame: null });
          this.reveal();
        },
      });
    });
  }

  #whyEmpty() {
    if (this.#query.value.trim()) return "You hold no such card.";
    if (this.#cardsIn().length === 0) return "No cards yet. You draw after each of your moves.";
    return PILES.find(({ pile }) => pile === this.#open)?.empty;
  }

  #cover() {
    const { actor, players, can_reveal } = this.#session.game;
    if (this.#session.isWatching) return h("p", { class: "empty" }, "You are watching, so you see neither hand.");
    if (!actor || !can_reveal) return h("p", { class: "empty" }, "The hands lie face down while you both look.");
    const { name } = players[actor];
    return h(
      "div",
      { class: "cover" },
      h("div", { class: "backs", "aria-hidden": true }, h("i"), h("i"), h("i")),
      h("p", {}, `Only ${name} should look.`),
      button(
        `Show ${name}’s cards`,
        () => this.#session.act({ type: "reveal" }),
        { "data-key": "reveal" },
        icon("cards"),
      ),
    );
  }
}
