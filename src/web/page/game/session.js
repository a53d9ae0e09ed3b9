// One game as this tab knows it: the table's state, kept fresh, and what the player is looking at.

import { addressOf, gamePath, writeAddress } from "../address.js";
import { follow, request } from "../api.js";
import { afterMove } from "../board/position.js";
import { byId } from "../cards/catalogue.js";
import { PROOF_START } from "../cards/ruling.js";
import { keepKey, newKey } from "../keys.js";
import { complain, sentence } from "../notices.js";
import { holdTaps } from "../taps.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Side} Side */

/** A connection can die without a word. If the action did arrive, the news of the game will show it. */
const ACTION_MS = 15_000;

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
  proof: PROOF_START,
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
  /** Why no news of the game arrives, if none does. */
  trouble = "";
  /** When the clocks in `game` were read. */
  readAt = performance.now();
  /** Turned round from the player's own side. */
  turned = false;
  /** @type {object | null} those of a game that is not saved yet */
  settings = null;
  changed = () => {};
  /** @type {string | undefined} a key that is not kept elsewhere */
  #keyInAddress;
  #following = new AbortController();
  /** @type {string[]} */
  #keys = [];
  #cards;

  /**
   * @param {Game} game
   * @param {import("../types.js").Card[]} cards
   * @param {string[]} keys
   * @param {AbortSignal} left
   */
  constructor(game, cards, keys, left) {
    this.#cards = byId(cards);
    this.game = game;
    this.left = left;
    left.addEventListener("abort", () => this.#following.abort());
    this.#connect(keys);
  }

  get flipped() {
    return ((this.game.invited ? this.game.free_seat : this.game.you) === "black") !== this.turned;
  }

  /** The index of the frame in view. */
  get at() {
    return this.look.frame ?? this.game.frames.length - 1;
  }

  get isWatching() {
    return this.game.mode === "two-devices" && !this.game.you;
  }

  /** Is somebody at this screen to act? */
  get isToAct() {
    const { actor, you, free_seat } = this.game;
    return actor !== null && !free_seat && !this.isWatching && (you ?? actor) === actor;
  }

  /** And is the present position in view? */
  get ready() {
    return this.isToAct && !this.busy && this.look.frame === null;
  }

  get deck() {
    return [...this.#cards.values()].filter((card) => card.in_deck);
  }

  /** @param {Side | null} side */
  name(side) {
    return side ? this.game.players[side].name : "";
  }

  /**
   * A card as this game's deck has it.
   * @param {string} id
   */
  card(id) {
    return /** @type {import("../types.js").Card} */ (this.#cards.get(id));
  }

  /**
   * @param {"GET" | "POST"} method
   * @param {string} route
   * @param {{body?: unknown, signal?: AbortSignal}} options
   */
  ask(method, route, options = {}) {
    return request(method, `/games/${this.game.id}${route}`, { keys: this.#keys, signal: this.left, ...options });
  }

  /** @param {URLSearchParams} fields */
  restore(fields) {
    const at = Number(fields.get("at") ?? NaN);
    if (Number.isInteger(at) && at >= 0 && at < this.game.frames.length - 1) this.look.frame = at;
    this.turned = fields.has("turned");
  }

  /** @param {import("../address.js").Fields} more */
  keepAddress(more = {}) {
    const fields = { key: this.#keyInAddress, at: this.look.frame, turned: this.turned, ...more };
    if (!this.left.aborted) writeAddress(addressOf(gamePath(this.game), fields));
  }

  /** @param {Partial<ReturnType<typeof freshLook>>} change */
  see(change) {
    Object.assign(this.look, change);
    this.changed();
  }

  /** @param {number} frame */
  turnTo(frame) {
    const earlier = frame < this.game.frames.length - 1 ? Math.max(0, frame) : null;
    this.see({ frame: earlier, moment: null, card: null, proof: PROOF_START });
  }

  /** @param {string} move in UCI form */
  move(move) {
    const fen = afterMove(this.game.frames[this.game.frames.length - 1].fen, move);
    this.early = { fen, squares: [move.slice(0, 2), move.slice(2, 4)] };
    return this.act({ type: "move", move });
  }

  /** @param {import("../types.js").Action} action */
  async act(action) {
    if (this.busy) return;
    this.busy = true;
    this.changed();
    try {
      if (!this.game.id) await this.#save();
      const body = { revision: this.game.revision, action };
      const game = await this.ask("POST", "/actions", { body, signal: AbortSignal.timeout(ACTION_MS) });
      this.#take(game);
    } catch (error) {
      complain(error);
      // The game may have moved on, or the action may have arrived although its answer did not.
      if (this.game.id) this.#connect(this.#keys);
    }
    this.busy = false;
    this.early = null;
    holdTaps();
    this.changed();
  }

  /**
   * Takes the free seat. The key is kept first, so that a lost answer does not lose the seat.
   * @param {string} name
   */
  async join(name) {
    const { id } = this.game;
    if (this.busy || !id) return;
    const key = newKey();
    keepKey(id, key);
    this.#following.abort();
    this.#keys = [key, ...this.#keys];
    await this.act({ type: "join", key, name });
    if (this.game.keys.own) this.#connect([key]);
    this.changed();
  }

  /** Shows the next step of the hint. */
  async hint() {
    const { look } = this;
    try {
      if (look.hints.length === 0) look.hints = (await this.ask("GET", "/hint")).steps;
    } catch (error) {
      if (!this.left.aborted) complain(error);
    }
    if (look !== this.look || look.hints.length === 0) return;
    const hintsShown = Math.min(look.hints.length, look.hintsShown + 1);
    this.see({ hintsShown, card: this.game.phase === "attack" ? look.hints[hintsShown - 1].card : null });
  }

  async #save() {
    this.game = await request("POST", "/games", { body: this.settings });
    this.#connect(this.game.keys.own ? [this.game.keys.own] : []);
  }

  /** @param {string[]} keys */
  #connect(keys) {
    const { id, keys: told } = this.game;
    this.#keys = keys;
    this.#following.abort();
    if (!id || this.left.aborted) return;
    this.#keyInAddress = told.own ? (keepKey(id, told.own) ? undefined : told.own) : keys.at(-1);
    this.#following = new AbortController();
    /** @type {import("../api.js").Listener} */
    const listener = {
      state: (game) => {
        // Turning a hand up or sorting it keeps the revision, and a late copy must not undo that. Only the clocks are news.
        if (game.revision === this.game.revision && !this.trouble) {
          [this.game.players, this.readAt] = [game.players, performance.now()];
          return;
        }
        this.trouble = "";
        this.#take(game);
        this.changed();
      },
      fault: (error) => {
        const trouble = error.code === "offline" ? "No connection. Trying again…" : sentence(error);
        if (trouble === this.trouble) return;
        this.trouble = trouble;
        this.changed();
      },
    };
    follow(`/games/${id}`, keys, listener, this.#following.signal);
  }

  /** @param {Game} game */
  #take(game) {
    if (game.revision < this.game.revision) return;
    if (game.revision !== this.game.revision) {
      // The other side's move does not snatch away a card that is being read.
      const isRead = !this.busy && !game.claim && game.hand?.cards.some(({ card }) => card === this.look.card);
      this.look = { ...freshLook(), card: isRead ? this.look.card : null };
    } else if (this.game.hand && !game.hand) {
      // A hint, or a sentence half typed, would tell of the hand that is put down.
      this.look = { ...freshLook(), frame: this.look.frame };
    }
    this.game = game;
    this.readAt = performance.now();
  }
}
