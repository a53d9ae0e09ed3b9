// Telling the player things: errors, dialogs, and words for screen readers and loudspeakers.

import { stopBack } from "./address.js";
import { button, h, iconButton, note, PRIMARY } from "./dom.js";

const ALERT_MS = 8000;
let alertTimer = 0;

/**
 * An error or a clause, with its capital and its stop.
 * @param {unknown} error
 */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown} error */
export function complain(error) {
  const box = document.getElementById("alert");
  const clear = () => box?.replaceChildren();
  box?.replaceChildren(h("p", {}, sentence(error)), iconButton("close", "Dismiss", clear));
  clearTimeout(alertTimer);
  alertTimer = setTimeout(clear, ALERT_MS);
}

/** @param {string} text */
export function announce(text) {
  const box = document.getElementById("status");
  if (box && box.textContent !== text) box.textContent = text;
}

/**
 * Says it aloud, with a voice of this device only: other voices would send the text to a service.
 * @param {string} text
 */
export function speak(text) {
  const voice = window.speechSynthesis?.getVoices().find((each) => each.localService && each.lang.startsWith("en"));
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice }));
}

let lastDialog = Promise.resolve("");

/**
 * Shows a dialog until one of its buttons answers it. Escape, Back or a tap outside answers "".
 * @param {string} title
 * @param {(answer: (value: string) => void) => import("./dom.js").Child[]} content
 * @returns {Promise<string>}
 */
export function ask(title, content, { look = "" } = {}) {
  /** @param {(value: string) => void} resolve */
  const open = (resolve) => {
    const dialog = h("dialog", { "aria-label": title, class: look });
    /** @type {string | null} */
    let answered = null;
    const goBack = stopBack(() => {
      dialog.close();
      dialog.remove();
      resolve(answered ?? "");
    });
    /** @param {string} value */
    const answer = (value) => {
      if (answered !== null) return;
      answered = value;
      goBack();
    };
    const close = iconButton("close", "Close", () => answer(""), { class: "tool corner" });
    dialog.append(h("div", { class: "dialog-body" }, h("h2", {}, title), ...content(answer), close));
    dialog.addEventListener("close", () => answer(""));
    dialog.addEventListener("pointerdown", (event) => event.target === dialog && answer(""));
    document.body.append(dialog);
    dialog.showModal();
  };
  // Each has an entry in the history, so one must be gone before the next comes.
  return (lastDialog = lastDialog.then(() => new Promise(open)));
}

/**
 * The label that was chosen, or "".
 * @param {string} question
 * @param {string[]} labels
 * @param {string} [more]
 */
export const chosen = (question, labels, more) =>
  ask(question, (reply) => [
    note(more),
    h(
      "div",
      { class: "actions" },
      button("Cancel", () => reply("")),
      ...labels.map((label) => button(label, () => reply(label), PRIMARY)),
    ),
  ]);

/**
 * @param {string} question
 * @param {string} yes
 * @param {string} [more]
 */
export const confirmed = async (question, yes, more) => (await chosen(question, [yes], more)) === yes;
