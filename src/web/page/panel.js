// The panel that says what is happening and what can be done about it.

import { focusOn, h, refill } from "./dom.js";
import { announce } from "./notices.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{above?: Child[], title: Child[], body?: Child[], actions?: Child[]}} Prompt */

export class Panel {
  #text = h("div", { class: "prompt-text" });
  #actions = h("div", { class: "actions" });
  element = h("section", { class: "prompt", "aria-label": "What to do" }, this.#text, this.#actions);
  #title = "";

  constructor() {
    new ResizeObserver(() => this.#letScroll()).observe(this.#text);
  }

  /**
   * @param {Prompt} prompt
   * @param {string} news for a screen reader, which does not see the board
   */
  show({ above = [], title, body = [], actions = [] }, news = "") {
    const heading = h("h2", {}, ...title);
    const isSame = heading.textContent === this.#title;
    const scrolled = isSame ? this.#text.scrollTop : 0;
    this.#title = heading.textContent ?? "";
    refill(this.#text, ...above, heading, ...body);
    refill(this.#actions, ...actions);
    this.#text.scrollTop = scrolled;
    this.#letScroll();
    const step = this.#text.querySelector('.step[aria-current="true"]');
    step?.scrollIntoView({ block: "nearest" });
    const parts = step ? [step] : [...this.#text.children].filter((part) => !part.matches(".proof"));
    announce([step ? "" : news, ...parts.map((part) => part.textContent)].join(" "));
  }

  /** False if it has nothing to press. */
  focus() {
    const next = this.#actions.querySelector(".primary, .placement");
    focusOn(next);
    return next !== null;
  }

  /** A keyboard can scroll only what it can reach. */
  #letScroll() {
    if (this.#text.scrollHeight > this.#text.clientHeight) this.#text.tabIndex = 0;
    else this.#text.removeAttribute("tabindex");
  }
}
