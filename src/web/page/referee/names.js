// Who sits at the real board, and with which deck.

import { deckChooser } from "../cards/deck-file.js";
import { h, PRIMARY } from "../dom.js";
import { field } from "../forms.js";
import { paperNames } from "../game/opening.js";
import { tabMemory } from "../memory.js";
import { ask } from "../notices.js";

/** Resolves once the dialog is closed, however that was done. */
export function askNames() {
  const names = paperNames();
  const fields = /** @type {const} */ (["white", "black"]).map((side) => {
    const input = h("input", { value: names[side], maxlength: 40, autocomplete: "off" });
    input.addEventListener("input", () => {
      names[side] = input.value;
      tabMemory.write("paper-names", JSON.stringify(names));
    });
    return field(side === "white" ? "White" : "Black", input);
  });
  return ask("Names and deck", (answer) => {
    /** @param {SubmitEvent} event */
    const submit = (event) => {
      event.preventDefault();
      answer("");
    };
    const done = h("button", PRIMARY, "Done");
    return [
      h("form", { class: "stack", submit }, h("div", { class: "fields" }, ...fields), deckChooser().element, done),
    ];
  });
}
