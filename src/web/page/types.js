// The shapes of the JSON routes, as docs/routes.md describes them. This file is for the type checker only.

/**
 * @typedef {"white" | "black"} Side
 * @typedef {"now" | "later" | "much-later" | "not-anymore"} Pile
 * @typedef {"beginner" | "intermediate" | "expert"} Level
 * @typedef {"valid" | "unclear" | "invalid"} Verdict
 * @typedef {{squares: string[], arrows: [string, string][]}} Marks
 * @typedef {{allowed: boolean, attacker: Side, blocked_by: string[], reason: string}} Attack
 * @typedef {{text: string, marks: Marks, card: string | null}} Hint
 * @typedef {"engine" | "one-screen" | "two-devices" | "paper"} Mode
 * @typedef {{type: string} & Record<string, unknown>} Action
 */

/**
 * @typedef {object} Card
 * @property {string} card
 * @property {string} name
 * @property {string} family
 * @property {Level} level
 * @property {string} phrase
 * @property {string} plain
 * @property {string} definition
 * @property {string} why
 * @property {string[]} aliases
 * @property {boolean} in_deck
 * @property {boolean} judged false where the players settle it
 * @property {string | null} fen the example's position
 * @property {Marks} [marks] of an own card's example
 */

/**
 * A position, and the step that led to it.
 * @typedef {object} Frame
 * @property {string} fen
 * @property {"start" | "move" | "return" | "lost" | "won"} kind
 * @property {string} text
 * @property {Side} side who moved, or whose card it was
 * @property {number} number
 * @property {string[]} squares
 * @property {string | null} check
 * @property {string | null} card
 * @property {string} captured the pieces that could come back, as in a FEN
 * @property {number} lead White's material less Black's
 */

/**
 * @typedef {object} Ruling
 * @property {string} card
 * @property {string} [heard_text] what was understood of a sentence
 * @property {Verdict} verdict
 * @property {string} reason
 * @property {string} plain
 * @property {string | null} phrase
 * @property {Marks} marks
 * @property {Frame[]} proof
 * @property {{about: string, proof: Frame[]}[]} variations
 * @property {Side | null} moves_again the side that has just moved, if the proof has it move again
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} engine
 * @property {number | null} elo
 * @property {number} cards
 * @property {number} draws
 * @property {string[]} captured this side's pieces that could come back, as lower-case letters
 * @property {number} material
 * @property {number | null} clock_ms
 */

/**
 * @typedef {object} Game
 * @property {string | null} id none until it is saved
 * @property {number} revision
 * @property {Mode} mode
 * @property {Side | null} you
 * @property {Side | null} free_seat
 * @property {boolean} invited
 * @property {{own: string | null, invitation: string | null, watcher: string | null}} keys
 * @property {"move" | "attack" | "answer" | "verdict" | "return" | "over"} phase
 * @property {Side | null} actor
 * @property {boolean} thinking
 * @property {Side | null} running whose clock runs
 * @property {Record<Side, Seat>} players
 * @property {Frame[]} frames
 * @property {string[]} moves
 * @property {string[]} returns
 * @property {Attack | null} attack
 * @property {{side: Side, auto_sort: boolean, cards: {card: string, pile: Pile, fresh: boolean}[]} | null} hand
 * @property {string[]} spent
 * @property {number} deck_cards
 * @property {Record<string, {name: string, phrase: string}>} texts
 * @property {{card: string, attacker: Side, phrase: string, printed: boolean, marks: Marks,
 *   ruling: Ruling | null} | null} claim
 * @property {Side | null} draw_offer
 * @property {Side | null} take_back_offer
 * @property {boolean} can_take_back
 * @property {boolean} hints whether the game is played with them
 * @property {boolean} can_reveal
 * @property {string | null} notice
 * @property {{score: string, text: string, winner: Side | null} | null} result
 */

/**
 * @typedef {{id: string, mode: Mode, white: string, black: string, moves: number, fen: string, result: string | null,
 *   saved: number}} Summary
 * @typedef {{frame: number, kind: string, side: Side | null, card: string, text: string, marks: Marks,
 *   position: string}} Moment
 * @typedef {{frames: Frame[], attack: Attack, returns: string[], captured: string, warnings: string[],
 *   ruling: Ruling | null, valid: string[] | null, spent: string[], ending: string | null, games: string[],
 *   own_cards: Card[]}} Call
 */

/**
 * @typedef {{defence: number, played: string[], question: string, frames: Frame[], moves: string[]}} NextTurn
 * @typedef {{grade: "right" | "close" | "unclear" | "wrong" | null, text: string, ruling: Ruling | null,
 *   frames: Frame[], next: NextTurn | null}} Feedback
 * @typedef {{task: "squares" | "move" | "verdict", question: string, tap: string | null, viewer: Side, frame: Frame,
 *   moves_so_far: string, moves: string[], feedback: Feedback | null}} Drill
 */

export {};
