// The games as this tab has them. One that the browser will not keep goes on in memory, and is saved once it can be.

import { ApiError } from "../api.js";
import { newKey } from "../keys.js";
import { readGames, replaceGame } from "./database.js";

/** @typedef {import("./engine.js").Saved} Saved */

class Shelf extends EventTarget {
  /** @type {Map<string, Saved>} those that are in this tab alone */
  unsaved = new Map();
  /** @type {"full" | "forbidden" | null} "trouble" fires when it or `unsaved` may have changed */
  trouble = null;
  /** @type {Map<string, Saved>} */
  #stored = new Map();
  /** @type {Map<string, string | undefined>} the stored text from which each unsaved game went on */
  #origins = new Map();

  /** Every game, with what other tabs have saved. */
  async games() {
    try {
      this.#stored = (await readGames()) ?? this.#stored;
      if (this.unsaved.size === 0) this.#tell(null);
    } catch {
      this.#tell("forbidden");
    }
    return new Map([...this.#stored, ...this.unsaved]);
  }

  /**
   * False if another tab has changed the game first.
   * @param {import("./engine.js").Change} change
   */
  async keep({ id, saved }) {
    if (saved && this.unsaved.has(id)) this.unsaved.set(id, saved);
    else if (!(await (saved ? this.#save(id, saved) : this.#delete(id)))) return false;
    await this.#catchUp();
    return true;
  }

  /**
   * @param {string} id
   * @param {Saved} saved
   */
  async #save(id, saved) {
    const origin = this.#stored.get(id)?.text;
    try {
      if (!(await replaceGame({ id, saved }, origin))) return false;
      this.#stored.set(id, saved);
    } catch {
      this.unsaved.set(id, saved);
      this.#origins.set(id, origin);
    }
    return true;
  }

  /** @param {string} id */
  async #delete(id) {
    const text = this.#stored.get(id)?.text;
    try {
      if (this.#stored.has(id) && !(await replaceGame({ id, saved: null }, text))) return false;
    } catch (error) {
      throw new ApiError("storage", `this browser does not let the game be deleted: ${error}`);
    }
    for (const games of [this.#stored, this.unsaved, this.#origins]) games.delete(id);
    return true;
  }

  /** If another tab has gone on with the same game meanwhile, both are kept, this one under a new id. */
  async #catchUp() {
    try {
      for (const [id, saved] of this.unsaved) {
        let [place, origin] = [id, this.#origins.get(id)];
        while (!(await replaceGame({ id: place, saved }, origin))) {
          [place, origin] = [newKey().slice(0, id.length), undefined];
        }
        this.#stored.set(place, saved);
        for (const games of [this.unsaved, this.#origins]) games.delete(id);
      }
      this.#tell(null);
    } catch (error) {
      this.#tell(error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "forbidden");
    }
  }

  /** @param {Shelf["trouble"]} trouble */
  #tell(trouble) {
    if (!trouble && !this.trouble) return;
    this.trouble = trouble;
    this.dispatchEvent(new Event("trouble"));
  }
}

export const shelf = new Shelf();
