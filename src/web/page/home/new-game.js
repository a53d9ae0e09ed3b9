// The form that starts a game.

import { request } from "../api.js";
import { LEVEL_OPTIONS } from "../cards/deck.js";
import { deckChooser } from "../cards/deck-file.js";
import { h } from "../dom.js";
import { choice, field, select } from "../forms.js";
import { complain } from "../notices.js";

const REMEMBERED = "cardsharp.new-game";
const DEFAULTS = {
  opponent: "engine",
  side: "white",
  elo: "800",
  level: "beginner",
  draws: "2,2",
  clock: "",
  name: "",
  white: "",
  black: "",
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
const CLOCKS = [
  ["", "No clock"],
  ["180+2", "3 min + 2 s"],
  ["300+3", "5 min + 3 s"],
  ["600+5", "10 min + 5 s"],
  ["900+10", "15 min + 10 s"],
  ["1800+20", "30 min + 20 s"],
];

/**
 * @param {string} first
 * @param {string} second
 * @returns {[string, string][]}
 */
const handicaps = (first, second) => [
  ["2,2", "Two each"],
  ...["2,1", "3,1", "1,2", "1,3"].map(
    (draws) => /** @type {[string, string]} */ ([draws, `${first} ${draws[0]}, ${second} ${draws[2]}`]),
  ),
];

/** @returns {typeof DEFAULTS} */
function remembered() {
  try {
    return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(REMEMBERED) ?? "{}") };
  } catch {
    return DEFAULTS;
  }
}

/**
 * @param {FormData} form
 * @param {string | null} deck
 */
function settings(form, deck) {
  /** @param {string} name */
  const text = (name) => String(form.get(name) ?? "").trim();
  const [first, second] = text("draws").split(",").map(Number);
  const [seconds, increment] = text("clock").split("+").map(Number);
  const shared = {
    level: text("level"),
    clock: seconds ? { seconds, increment } : null,
    time_trouble: Number(text("time-trouble")),
    fen: text("fen") || null,
    deck,
  };
  if (text("opponent") === "person") {
    return { ...shared, white: { name: text("white"), draws: first }, black: { name: text("black"), draws: second } };
  }
  const person = { name: text("name"), draws: first };
  const engine = { engine: true, elo: Number(text("elo")) || null, draws: second };
  const asWhite = text("side") === "random" ? Math.random() < 0.5 : text("side") === "white";
  return { ...shared, white: asWhite ? person : engine, black: asWhite ? engine : person };
}

/**
 * @param {HTMLFormElement} form
 * @param {string | null} deck
 */
async function start(form, deck) {
  const data = new FormData(form);
  localStorage.setItem(REMEMBERED, JSON.stringify(Object.fromEntries([...data].filter(([name]) => name in DEFAULTS))));
  location.hash = `#/game/${(await request("POST", "/games", settings(data, deck))).id}`;
}

export function newGameForm() {
  const last = remembered();
  /**
   * @param {"name" | "white" | "black"} name
   * @param {string} placeholder
   */
  const nameInput = (name, placeholder) =>
    h("input", { name, placeholder, value: last[name], maxlength: 40, autocomplete: "off" });
  const againstEngine = h(
    "div",
    { class: "fields" },
    field("Strength", select("elo", STRENGTHS, last.elo)),
    field("Your name", nameInput("name", "Player")),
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
  const draws = select("draws", handicaps("", ""), last.draws);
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
      ],
      last.opponent,
    ),
    againstEngine,
    twoPeople,
    h(
      "div",
      { class: "fields" },
      field("Card level", select("level", LEVEL_OPTIONS, last.level)),
      field("Cards per move", draws),
      field("Clock", select("clock", CLOCKS, last.clock)),
    ),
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

  function adapt() {
    const people = new FormData(form).get("opponent") === "person";
    againstEngine.hidden = people;
    twoPeople.hidden = !people;
    const labels = people ? handicaps("White", "Black") : handicaps("You", "computer");
    for (const [index, [, label]] of labels.entries()) draws.options[index].text = label;
  }

  adapt();
  form.addEventListener("change", adapt);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    deck
      .read()
      .then((text) => start(form, text))
      .catch(complain);
  });
  return form;
}
