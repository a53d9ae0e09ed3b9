// The fields of a position that is being set up.

import { START } from "../board/position.js";
import { button, h, iconButton, refill } from "../dom.js";
import { choice, field } from "../forms.js";
import { MoveList, stepButtons } from "../steps.js";
import { fieldsOf, possiblePassants, possibleRights, withFields } from "./editor.js";

const TYPING_PAUSE_MS = 250;
const KINGS_ONLY = "4k3/8/8/8/8/8/8/4K3";

/** @type {Record<string, string>} */
const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

/**
 * @param {import("./draft.js").Draft} draft
 * @param {() => void} flip
 */
export function setupForm(draft, flip) {
  /** @param {Partial<ReturnType<typeof fieldsOf>>} change */
  const amend = (change) => draft.amend({ position: withFields(draft.fen, change), game: 0, at: null });
  /** @param {number} at */
  const go = (at) => draft.turnTo({ at });
  let typing = 0;
  const text = h("textarea", {
    rows: 2,
    spellcheck: "false",
    placeholder: "Paste a FEN or a PGN, or set up the board",
    input: () => {
      clearTimeout(typing);
      typing = setTimeout(takeText, TYPING_PAUSE_MS);
    },
    blur: () => typing && takeText(),
  });
  function takeText() {
    clearTimeout(typing);
    typing = 0;
    draft.replace(text.value);
  }
  const games = h("select", { change: () => draft.turnTo({ game: games.selectedIndex, at: null }) });
  const gameField = field("Which game?", games);
  const sides = /** @type {[string, string][]} */ ([
    ["b", "White"],
    ["w", "Black"],
  ]);
  const attacker = choice("Who has just moved?", "turn", sides, "w");
  const turns = [...attacker.querySelectorAll("input")];
  attacker.addEventListener("change", () => amend({ turn: turns[0].checked ? "b" : "w", passant: "-" }));
  const number = h("input", { type: "number", min: 1, max: 999, required: true });
  number.addEventListener("change", () => number.reportValidity() && amend({ number: number.value }));
  const captured = h("input", { placeholder: "Those missing, or N,Bl,q", autocomplete: "off" });
  captured.addEventListener("change", () => draft.amend({ captured: captured.value.trim() }));
  const passant = h("select", { change: () => amend({ passant: passant.value }) });
  const rights = Object.keys(RIGHTS).map((value) => h("input", { type: "checkbox", value }));
  const castling = h(
    "fieldset",
    { class: "rights" },
    h("legend", {}, "May still castle"),
    ...rights.map((box) => h("label", { class: "check" }, box, RIGHTS[box.value])),
  );
  castling.addEventListener("change", () =>
    amend({ rights: rights.flatMap((box) => (box.checked ? box.value : [])).join("") || "-" }),
  );
  const [summary, tools, list] = [h("summary"), h("div", { class: "controls" }), new MoveList(go)];
  const element = h(
    "div",
    { class: "record setup unfolded" },
    tools,
    list.element,
    h("div", { class: "fields" }, attacker, field("Move number", number)),
    field("Position", text),
    gameField,
    h(
      "details",
      {},
      summary,
      h("div", { class: "fields" }, field("Captured pieces", captured), field("En passant", passant), castling),
    ),
  );

  /** @param {(card: string) => string} nameOf */
  function render(nameOf) {
    const { values, scene, fen } = draft;
    const [fields, frames] = [fieldsOf(fen), scene?.frames ?? []];
    const at = values.at ?? frames.length - 1;
    if (!typing && text.value !== values.position) text.value = values.position;
    if (document.activeElement !== captured) captured.value = values.captured;
    if (document.activeElement !== number) number.value = fields.number;
    for (const radio of turns) radio.checked = radio.value === fields.turn;
    for (const box of rights) {
      box.disabled = !possibleRights(fen).includes(box.value);
      box.checked = !box.disabled && fields.rights.includes(box.value);
    }
    refill(
      passant,
      new Option("None", "-"),
      ...possiblePassants(fen).map((square) => new Option(`On ${square}`, square)),
    );
    passant.value = possiblePassants(fen).includes(fields.passant) ? fields.passant : "-";
    // A game that cannot be read must not take away the choice of another.
    if (scene || values.game === 0)
      refill(games, ...(scene?.games ?? []).map((title, index) => new Option(`${index + 1}: ${title}`)));
    games.selectedIndex = values.game;
    gameField.hidden = games.length < 2;
    summary.textContent = `Captured pieces${values.captured && ` (${values.captured})`}, castling, en passant`;
    list.element.hidden = frames.length < 2;
    if (frames.length > 1) list.show(frames, at, nameOf);
    const clear = () =>
      draft.replace(withFields(fen, { placement: KINGS_ONLY, rights: "-", passant: "-", quiet: "0" }));
    refill(
      tools,
      ...(frames.length > 1 ? stepButtons("Game", at, frames.length - 1, go) : []),
      h("span", { class: "gap" }),
      iconButton("undo", "Undo", () => draft.undo(), { disabled: !draft.canUndo }),
      button("Reset", () => draft.replace(START), { class: "tool" }),
      button("Clear", clear, { class: "tool" }),
      iconButton("flip", "Flip the board", flip),
    );
  }

  return { element, render };
}
