// After the game: what was missed, what was misclaimed, and the patterns that arose.

import { cardTag } from "../cards/card.js";
import { titled } from "../cards/catalogue.js";
import { arrowKeys, h, refill } from "../dom.js";
import { collectChances, drillButtons } from "../learn/chances.js";
import { sentence } from "../notices.js";
import { numbered } from "../steps.js";

/** @typedef {import("../types.js").Moment} Moment */

/** @type {Record<string, string>} */
const KINDS = {
  missed: "Missed attack",
  misclaimed: "Wrong claim",
  "better-return": "Better return",
  pattern: "Pattern",
};

export class Review {
  #list = arrowKeys(h("div", { class: "moments" }));
  #title = h("h2", {}, "Review");
  #drills = h("div", { class: "actions" });
  #head = h("div", { class: "panel-head" }, this.#title, this.#drills);
  element = h("section", { class: "review", "aria-label": "Review" }, this.#head, this.#list);
  /** @type {Moment[] | string} the moments, or what to say in their place */
  #moments = "";
  #revision = -1;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  render() {
    if (this.#revision !== this.#session.game.revision) this.#load();
    const moments = this.#moments;
    refill(this.#drills, ...(typeof moments === "string" ? [] : drillButtons(this.#session.game, moments)));
    if (typeof moments === "string") return refill(this.#list, h("p", { class: "empty" }, moments));
    const stop = this.#session.look.moment ?? moments[0];
    refill(this.#list, ...moments.map((moment, index) => this.#row(moment, index, moment === stop)));
  }

  async #load() {
    const revision = (this.#revision = this.#session.game.revision);
    this.#moments = "Looking through the game…";
    try {
      const { moments, complete } = await this.#session.ask("GET", "/review");
      if (revision !== this.#revision) return;
      collectChances(this.#session.game, moments);
      this.#title.textContent = complete ? "Review" : "Review, as far as there was time";
      this.#moments = moments.length > 0 ? moments : "Nothing stood out in this game.";
    } catch (error) {
      this.#moments = sentence(error);
    }
    if (!this.element.hidden) this.render();
  }

  /**
   * @param {Moment} moment
   * @param {number} index
   * @param {boolean} tabStop
   */
  #row(moment, index, tabStop) {
    const session = this.#session;
    const move = session.game.frames.slice(0, moment.frame + 1).findLast(({ kind }) => kind === "move");
    const who = moment.side && moment.kind !== "pattern" ? ` · ${titled(moment.side)}` : "";
    return h(
      "button",
      {
        type: "button",
        class: `moment ${moment.kind}`,
        "data-key": `moment ${index}`,
        "aria-pressed": moment === session.look.moment,
        tabindex: tabStop ? 0 : -1,
        click: () =>
          session.see({ frame: moment.frame < session.game.frames.length - 1 ? moment.frame : null, moment }),
      },
      h("b", {}, move ? numbered(move, true) : "Start"),
      h("span", { class: "moment-head" }, cardTag(session.card(moment.card)), h("small", {}, KINDS[moment.kind] + who)),
      h("span", { class: "moment-text" }, moment.text),
    );
  }
}
