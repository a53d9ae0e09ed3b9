// After the game: what was missed, what was misclaimed, and the patterns that arose.

import { request } from "../api.js";
import { cardTag } from "../cards/card.js";
import { numbered } from "../cards/ruling.js";
import { arrowKeys, h, refill } from "../dom.js";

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
  element = h("section", { class: "review", "aria-label": "Review" }, this.#title, this.#list);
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
    if (typeof moments === "string") return refill(this.#list, h("p", { class: "empty" }, moments));
    const stop = this.#session.look.moment ?? moments[0];
    refill(this.#list, ...moments.map((moment, index) => this.#row(moment, index, moment === stop)));
  }

  async #load() {
    this.#revision = this.#session.game.revision;
    this.#moments = "Looking through the game…";
    try {
      const { moments, complete } = await request("GET", `${this.#session.path}/review`);
      this.#title.textContent = complete ? "Review" : "Review, as far as there was time";
      this.#moments = moments.length > 0 ? moments : "Nothing stood out in this game.";
    } catch (error) {
      this.#moments = error instanceof Error ? error.message : String(error);
    }
    if (this.#session.game.result) this.render();
  }

  /**
   * @param {Moment} moment
   * @param {number} index
   * @param {boolean} tabStop
   */
  #row(moment, index, tabStop) {
    const session = this.#session;
    const move = session.game.frames.slice(0, moment.frame + 1).findLast(({ kind }) => kind === "move");
    const who = moment.side && moment.kind !== "pattern" ? ` · ${session.game.players[moment.side].name}` : "";
    return h(
      "button",
      {
        type: "button",
        class: `moment ${moment.kind}`,
        "data-key": `moment ${index}`,
        "aria-pressed": moment === session.look.moment,
        tabindex: tabStop ? 0 : -1,
        click: () => session.see({ frame: moment.frame, moment }),
      },
      h("b", {}, move ? numbered(move, true) : "Start"),
      h("span", { class: "moment-head" }, cardTag(session.card(moment.card)), h("small", {}, KINDS[moment.kind] + who)),
      h("span", { class: "moment-text" }, moment.text),
    );
  }
}
