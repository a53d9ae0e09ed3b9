// The form that starts a game.

import { request } from "../api.js";
import { LEVEL_OPTIONS } from "../cards/deck.js";
import { deckChooser } from "../cards/deck-file.js";
import { h } from "../dom.js";
import { choice, field, select } from "../forms.js";
import { addressesForOthers, whyUnreachable } from "../game/links.js";
import { goTo } from "../game/opening.js";
import { awaitChances, knownCards, knownDeck } from "../learn/known.js";
import { currentLearner } from "../learn/store.js";
import { browserMemory } from "../memory.js";
import { complain } from "../notices.js";
import { oneAtATime } from "../taps.js";

/** In place of a level. */
const KNOWN = "known";

const DEFAULTS = {
  opponent: "engine",
  side: "white",
  elo: "800",
  level: "beginner",
  "first-draws": "2",
  "second-draws": "2",
  minutes: "",
  increment: "",
  name: "",
  white: "",
  black: "",
  hints: "",
};

/** @type {[string, string][]} */
const STRENGTHS = [
  ["400", "400 Learner"],
  ["800", "800 Novice"],
  ["1200", "1200 Casual"],
  ["1600", "1600 Club"],
  ["2000", "2000 Strong"],
  ["2400", "2400 Master"],
  ["", "Full strength"],
];

/** @type {[string, string][]} */
const DRAWS = ["1", "2", "3", "4"].map((count) => [count, `${count} a move`]);

/** @returns {typeof DEFAULTS} */
const remembered = () => ({ ...DEFAULTS, ...browserMemory.readJson("new-game", {}) });

/**
 * @param {FormData} form
 * @param {string | null} deck
 */
function settings(form, deck) {
  /** @param {string} name */
  const text = (name) => String(form.get(name) ?? "").trim();
  const [first, second] = [Number(text("first-draws")), Number(text("second-draws"))];
  const [seconds, increment] = [Number(text("minutes")) * 60, Number(text("increment"))];
  const shared = {
    level: text("level") === KNOWN ? null : text("level"),
    clock: seconds || increment ? { seconds, increment } : null,
    time_trouble: Number(text("time-trouble")),
    fen: text("fen") || null,
    deck,
  };
  if (text("opponent") === "person") {
    return { ...shared, white: { name: text("white"), draws: first }, black: { name: text("black"), draws: second } };
  }
  const person = { name: text("name"), draws: first };
  const isEngine = text("opponent") === "engine";
  const opponent = { draws: second, ...(isEngine && { engine: true, elo: Number(text("elo")) || null }) };
  const asWhite = text("side") === "random" ? Math.random() < 0.5 : text("side") === "white";
  const devices = !isEngine && { host: asWhite ? "white" : "black", hints: form.has("hints") };
  return { ...shared, ...devices, white: asWhite ? person : opponent, black: asWhite ? opponent : person };
}

/**
 * @param {HTMLFormElement} form
 * @param {string | null} deck
 */
async function start(form, deck) {
  const data = new FormData(form);
  browserMemory.write("new-game", JSON.stringify(Object.fromEntries([...data].filter(([name]) => name in DEFAULTS))));
  const isKnown = data.get("level") === KNOWN;
  const game = await request("POST", "/games", { body: settings(data, isKnown ? await knownDeck() : deck) });
  if (isKnown) awaitChances(game);
  goTo(game);
}

/** @returns {[string, string][]} */
function levelOptions() {
  const { length } = knownCards(currentLearner());
  return length > 0 ? [...LEVEL_OPTIONS, [KNOWN, `Cards I know (${length})`]] : LEVEL_OPTIONS;
}

export function newGameForm() {
  const last = remembered();
  /**
   * @param {"name" | "white" | "black"} name
   * @param {string} placeholder
   */
  const nameInput = (name, placeholder) =>
    h("input", { name, placeholder, value: last[name], maxlength: 40, autocomplete: "off" });
  const strength = field("Strength", select("elo", STRENGTHS, last.elo));
  const unreachable = h("p", { class: "trouble", hidden: true }, whyUnreachable());
  const ownSeat = h(
    "div",
    { class: "fields" },
    field("Your name", nameInput("name", "Player")),
    strength,
    choice(
      "You play",
      "side",
      [
        ["white", "White"],
        ["random", "Either"],
        ["black", "Black"],
      ],
      last.side,
    ),
  );
  const twoPeople = h(
    "div",
    { class: "fields" },
    field("White", nameInput("white", "White")),
    field("Black", nameInput("black", "Black")),
  );
  const draws = /** @type {const} */ (["first-draws", "second-draws"]).map((name) =>
    field("", select(name, DRAWS, last[name])),
  );
  /**
   * @param {"minutes" | "increment"} name
   * @param {string} placeholder
   * @param {number} max
   */
  const timeInput = (name, placeholder, max) =>
    h("input", {
      type: "number",
      inputmode: "decimal",
      name,
      placeholder,
      value: last[name],
      min: 0,
      max,
      step: "any",
    });
  const allowed = h("input", { type: "checkbox", name: "hints", checked: Boolean(last.hints) });
  const hints = h("label", { class: "check" }, allowed, "Both may ask for hints");
  const deck = deckChooser();
  const form = h(
    "form",
    { class: "panel stack", "aria-label": "New game" },
    h("h2", {}, "New game"),
    choice(
      "Opponent",
      "opponent",
      [
        ["engine", "Computer"],
        ["person", "A friend, here"],
        ["device", "Another device"],
      ],
      last.opponent,
    ),
    unreachable,
    ownSeat,
    twoPeople,
    h(
      "div",
      { class: "fields" },
      ...draws,
      field("Minutes each", timeInput("minutes", "No clock", 1440)),
      field("Seconds added a move", timeInput("increment", "0", 3600)),
    ),
    field("Card level", select("level", levelOptions(), last.level)),
    hints,
    deck.element,
    h(
      "details",
      {},
      h("summary", {}, "House rules"),
      h(
        "div",
        { class: "fields" },
        field(
          "No attacks in the last … seconds",
          h("input", { type: "number", name: "time-trouble", value: 20, min: 0, max: 3600, required: true }),
        ),
        field("Start from a position (FEN)", h("input", { name: "fen", autocomplete: "off", spellcheck: "false" })),
      ),
    ),
    h("button", { class: "button primary large" }, "Start the game"),
  );

  let isReachable = true;

  function adapt() {
    const opponent = new FormData(form).get("opponent");
    ownSeat.hidden = opponent === "person";
    twoPeople.hidden = opponent !== "person";
    strength.hidden = opponent !== "engine";
    hints.hidden = opponent !== "device";
    unreachable.hidden = opponent !== "device" || isReachable;
    const labels = opponent === "person" ? ["White draws", "Black draws"] : ["you draw", "they draw"];
    for (const [index, label] of labels.entries()) draws[index].children[0].textContent = `Cards ${label}`;
  }

  adapt();
  form.addEventListener("change", adapt);
  addressesForOthers()
    .then((addresses) => (isReachable = addresses.length > 0))
    .then(adapt, () => {});
  const submit = oneAtATime(async () => start(form, await deck.read()));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit().catch(complain);
  });
  return form;
}
