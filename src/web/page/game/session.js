// One game as this tab knows it: the server's state, kept fresh, and what the player is looking at.

import { ApiError, request } from "../api.js";
import { afterMove } from "../board/position.js";
import { byId } from "../cards/catalogue.js";
import { complain } from "../notices.js";

/** @typedef {import("../types.js").Game} Game */

const RETRY_MS = 2000;

/** What the player has picked or turned to. It lasts until the game moves on. */
const freshLook = () => ({
  /** @type {string | null} */
  card: null,
  /** @type {string[]} */
  pointed: [],
  /** @type {string | null} the sentence being typed */
  said: null,
  /** @type {number | null} an earlier frame */
  frame: null,
  proofMoves: 0,
  /** @type {import("../types.js").Hint[]} */
  hints: [],
  hintsShown: 0,
  /** @type {import("../types.js").Moment | null} */
  moment: null,
});

export class Session {
  look = freshLook();
  /** @type {{fen: string, squares: string[]} | null} a move that is shown but not yet confirmed */
  early = null;
  /** An action is on its way. */
  busy = false;
  /** When the clocks in `game` were read. */
  readAt = performance.now();
  changed = () => {};
  #following = false;
  #left;
  #cards;

  /**
   * @param {Game} game
   * @param {import("../types.js").Card[]} cards
   * @param {AbortSignal} left
   */
  constructor(game, cards, left) {
    this.#cards = byId(cards);
    this.game = game;
    this.flipped = game.players.white.engine;
    this.#left = left;
    this.#follow();
  }

  get path() {
    return `/games/${this.game.id}`;
  }

  get twoPeople() {
    return !this.game.players.white.engine && !this.game.players.black.engine;
  }

  /** Is a person to act now, with the present position in view? */
  get ready() {
    const { actor, players } = this.game;
    return actor !== null && !players[actor].engine && !this.busy && this.look.frame === null;
  }

  /**
   * A card as this game's deck has it.
   * @param {string} id
   */
  card(id) {
    return /** @type {import("../types.js").Card} */ (this.#cards.get(id));
  }

  /** @param {Partial<ReturnType<typeof freshLook>>} change */
  see(change) {
    Object.assign(this.look, change);
    this.changed();
  }

  /** @param {number} frame */
  turnTo(frame) {
    this.see({ frame: frame >= this.game.frames.length - 1 ? null : Math.max(0, frame), moment: null, card: null });
  }

  /** @param {string} move in UCI form */
  move(move) {
    const fen = afterMove(this.game.frames[this.game.frames.length - 1].fen, move);
    this.early = { fen, squares: [move.slice(0, 2), move.slice(2, 4)] };
    return this.act({ type: "move", move });
  }

  /** @param {{type: string} & Record<string, unknown>} action */
  async act(action) {
    if (this.busy) return;
    this.busy = true;
    this.changed();
    try {
      this.#take(await request("POST", `${this.path}/actions`, { revision: this.game.revision, action }));
    } catch (error) {
      complain(error);
      await this.refresh();
    }
    this.busy = false;
    this.early = null;
    this.changed();
  }

  /** Shows the next step of the hint. */
  async hint() {
    const { look } = this;
    try {
      if (look.hints.length === 0) look.hints = (await request("GET", `${this.path}/hint`)).steps;
    } catch (error) {
      complain(error);
    }
    if (look !== this.look || look.hints.length === 0) return;
    const hintsShown = Math.min(look.hints.length, look.hintsShown + 1);
    this.see({ hintsShown, card: look.hints[hintsShown - 1].card });
  }

  /** Catches up, for instance with a fallen flag. If the server is away, the next action will say so. */
  async refresh() {
    await request("GET", this.path).then(
      (game) => this.#take(game),
      () => {},
    );
    this.changed();
  }

  /** @param {Game} game */
  #take(game) {
    if (game.revision < this.game.revision) return;
    if (game.revision !== this.game.revision) this.look = freshLook();
    this.game = game;
    this.readAt = performance.now();
    this.#follow();
  }

  /** Waits for the engine for as long as it is thinking. */
  async #follow() {
    if (this.#following) return;
    this.#following = true;
    while (this.game.thinking && !this.#left.aborted) {
      try {
        this.#take(await request("GET", `${this.path}?after=${this.game.revision}`, undefined, this.#left));
        this.changed();
      } catch (error) {
        if (this.#left.aborted) break;
        complain(error);
        if (error instanceof ApiError && error.code === "not-found") break;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
    this.#following = false;
  }
}
