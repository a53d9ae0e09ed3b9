// Choosing or pasting a deck file, for new games, the referee and printing alike.

import { button, h } from "../dom.js";
import { field, readText } from "../forms.js";
import { chooseDeck, chosenDeck, deckCards, deckTitle } from "./catalogue.js";

const TYPING_PAUSE_MS = 600;

function describe() {
  const cards = deckCards();
  const own = cards.filter((card) => card.family === "own").length;
  const title = deckTitle() ?? (chosenDeck() ? "Your deck file" : "The usual deck");
  return `Deck: ${title}, ${cards.length} ${cards.length === 1 ? "card" : "cards"}${own ? `, ${own} of its own` : ""}`;
}

/** @param {() => void} changed called once another deck is in use */
export function deckChooser(changed = () => {}) {
  const summary = h("summary", {}, describe());
  const file = h("input", { type: "file", name: "deck", accept: ".toml" });
  const text = h("textarea", { rows: 5, spellcheck: "false", placeholder: "format = 2" }, chosenDeck());
  const fault = h("p", { class: "fault", role: "alert" });
  let typing = 0;
  let reading = Promise.resolve();

  /** @param {unknown} error */
  const show = (error) => {
    element.open = true;
    fault.textContent = `Not used: ${error instanceof Error ? error.message : error}`;
  };
  const close = () => element.removeAttribute("open");
  const written = () => (text.value.trim() ? text.value : null);
  async function use() {
    clearTimeout(typing);
    if (!(await chooseDeck(written()))) return;
    fault.textContent = "";
    summary.textContent = describe();
    changed();
  }

  file.addEventListener("change", () => {
    const [picked] = file.files ?? [];
    if (!picked) return;
    reading = readText(picked).then((content) => {
      text.value = content;
      // So that the same file can be chosen again once it is mended.
      file.value = "";
    });
    reading.then(use).then(close).catch(show);
  });
  text.addEventListener("input", () => {
    reading = Promise.resolve();
    clearTimeout(typing);
    typing = setTimeout(() => use().catch(show), TYPING_PAUSE_MS);
  });
  const useUsual = () => {
    text.value = file.value = "";
    reading = Promise.resolve();
    use().then(close).catch(show);
  };
  const element = h(
    "details",
    { class: "deck-file" },
    summary,
    h(
      "div",
      { class: "stack" },
      field("Your own deck file", file),
      field("Or paste its text", text),
      fault,
      button("Use the usual deck", useUsual),
    ),
  );
  return {
    element,
    /** What stands in it, even if it has not been checked yet. */
    read: () => reading.then(written),
  };
}
