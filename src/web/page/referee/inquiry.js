// A question to the referee about the position in view, and its answer.

import { titled } from "../cards/catalogue.js";
import { PROOF_START } from "../cards/ruling.js";
import { sentence } from "../notices.js";

/** @typedef {import("../types.js").Call} Call */
/** @typedef {ReturnType<typeof readQuestion>} Question */

/** @param {URLSearchParams} fields */
const readQuestion = (fields) => ({
  /** A card's id, or the sentence that was spoken. */
  card: fields.get("card") ?? "",
  side: fields.get("side") ?? "",
  on: fields.get("on") ?? "",
  clock: fields.get("clock") ?? "",
  valid: fields.has("valid"),
});

export class Inquiry {
  /** @type {Call | null} */
  call = null;
  fault = "";
  isPending = false;
  proof = PROOF_START;
  /** The players count the card, whatever the verdict. */
  isOverruled = false;
  changed = () => {};
  #asking = new AbortController();
  #send;

  /**
   * @param {URLSearchParams} fields
   * @param {(question: object, signal: AbortSignal) => Promise<Call>} send
   */
  constructor(fields, send) {
    this.question = readQuestion(fields);
    this.#send = send;
  }

  get ruling() {
    return this.call?.ruling ?? null;
  }

  /** The card and where it is claimed, as the routes take them. */
  get claim() {
    const { card, side, on } = this.question;
    return { card: card || null, side: side || null, on: on.split(/[\s,]+/).filter(Boolean) };
  }

  /** In words, since they decide a verdict also while their fields are folded away. */
  get particulars() {
    const { side, on, clock } = this.question;
    return [side && `${titled(side)}’s`, on && `on ${on}`, clock && `clock at ${clock}`].filter(Boolean).join(", ");
  }

  /** What was said of one position must not decide a verdict in the next. */
  leavePosition() {
    return this.ask({ side: "", on: "", clock: "", card: "" });
  }

  /** @param {Partial<Question>} change */
  async ask(change = {}) {
    const { card, clock, valid } = Object.assign(this.question, change);
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    // A list of valid cards may stay while another card is judged; a verdict may not.
    const keepsList = valid && Object.keys(change).join() === "card";
    this.call = keepsList && this.call ? { ...this.call, ruling: null } : null;
    Object.assign(this, {
      fault: "",
      proof: PROOF_START,
      isOverruled: false,
      isPending: Boolean(card || clock || valid),
    });
    this.changed();
    if (!this.isPending) return;
    const answer = await this.#send({ ...this.claim, clock: clock || null, list_valid: valid }, signal).then(
      (call) => ({ call }),
      (error) => ({ call: null, fault: sentence(error) }),
    );
    if (signal.aborted) return;
    Object.assign(this, answer, { isPending: false });
    this.changed();
  }

  /** @param {Partial<Pick<Inquiry, "proof" | "isOverruled">>} change */
  see(change) {
    Object.assign(this, change);
    this.changed();
  }
}
