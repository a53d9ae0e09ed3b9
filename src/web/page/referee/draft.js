// A position that is being set up: its text, what the table makes of that, and the way back from each change.

import { request } from "../api.js";
import { START } from "../board/position.js";
import { chosenDeck } from "../cards/catalogue.js";
import { tabMemory } from "../memory.js";
import { sentence } from "../notices.js";
import { boardIn, EMPTY } from "./editor.js";

/** @typedef {{position: string, game: number, at: number | null, captured: string}} Values */

const MOST_UNDOS = 100;

/** @param {string | null} text */
const count = (text) => (text && /^\d+$/.test(text) ? Number(text) : null);

export class Draft {
  /** @type {import("../types.js").Call | null} */
  scene = null;
  fault = "";
  isPending = false;
  fen = START;
  changed = () => {};
  amended = () => {};
  /** Another position has taken the place of the last. */
  replaced = () => {};
  /** @type {Values[]} */
  #undos = tabMemory.readJson("setup-undos", []);
  #reading = new AbortController();

  /** @param {URLSearchParams} fields */
  constructor(fields) {
    /** @type {Values} */
    this.values = {
      position: fields.get("position") ?? "",
      game: count(fields.get("game")) ?? 0,
      at: count(fields.get("at")),
      captured: fields.get("captured") ?? "",
    };
  }

  /** As the routes take it. */
  get source() {
    const { position, game, at, captured } = this.values;
    return { position, game, step: at, captured: captured || null, up_to_fault: true };
  }

  get frame() {
    return this.scene?.frames.at(this.values.at ?? -1);
  }

  get canUndo() {
    return this.#undos.length > 0;
  }

  /** @param {string} position */
  replace(position) {
    if (position === this.values.position) return;
    this.#change({ position, game: 0, at: null, captured: "" });
    this.replaced();
  }

  /** @param {Partial<Values>} change to the same pieces, so what else was said of them stays */
  amend(change) {
    this.#change(change);
    this.amended();
  }

  /** @param {Partial<Values>} change */
  #change(change) {
    this.#keepUndos([...this.#undos, this.values].slice(-MOST_UNDOS));
    this.values = { ...this.values, ...change };
    this.read();
  }

  /** @param {Partial<Values>} place another game of the text, or another step */
  turnTo(place) {
    this.values = { ...this.values, ...place, captured: "" };
    this.read();
    this.replaced();
  }

  undo() {
    this.values = this.#undos.at(-1) ?? this.values;
    this.#keepUndos(this.#undos.slice(0, -1));
    this.read();
    this.replaced();
  }

  async read() {
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    const typed = boardIn(this.values.position);
    if (typed && !/moves|\n/.test(this.values.position)) [this.fen, this.scene] = [typed, null];
    this.isPending = true;
    this.changed();
    const answer = await request("POST", "/referee", { body: { ...this.source, deck: chosenDeck() }, signal }).then(
      (scene) => ({ scene, fault: "" }),
      (error) => ({ scene: null, fault: sentence(error) }),
    );
    if (signal.aborted) return;
    Object.assign(this, answer, { isPending: false });
    this.fen = this.frame?.fen ?? typed ?? (this.values.position.trim() ? EMPTY : START);
    this.changed();
  }

  /** @param {Values[]} undos */
  #keepUndos(undos) {
    this.#undos = undos;
    tabMemory.write("setup-undos", JSON.stringify(undos));
  }
}
