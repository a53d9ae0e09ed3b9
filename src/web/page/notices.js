// Telling the player things: errors, dialogs, and words for screen readers and loudspeakers.

import { button, h, iconButton } from "./dom.js";

const ALERT_MS = 8000;
let alertTimer = 0;

/** @param {unknown} error */
export function complain(error) {
  const box = document.getElementById("alert");
  const text = error instanceof Error ? error.message : String(error);
  const clear = () => box?.replaceChildren();
  box?.replaceChildren(h("p", {}, text.charAt(0).toUpperCase() + text.slice(1)), iconButton("close", "Dismiss", clear));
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

/**
 * Shows a dialog until one of its buttons answers it. Escape or a tap outside answers "".
 * @param {string} title
 * @param {(answer: (value: string) => void) => import("./dom.js").Child[]} content
 * @returns {Promise<string>}
 */
export function ask(title, content) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { "aria-label": title });
    /** @param {string} value */
    const answer = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    const close = iconButton("close", "Close", () => answer(""), { class: "tool corner" });
    dialog.append(h("div", { class: "dialog-body" }, h("h2", {}, title), ...content(answer), close));
    dialog.addEventListener("cancel", () => answer(""));
    dialog.addEventListener("pointerdown", (event) => event.target === dialog && answer(""));
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * @param {string} question
 * @param {string} yes
 */
export async function confirmed(question, yes) {
  const answer = await ask(question, (reply) => [
    h(
      "div",
      { class: "actions" },
      button("Cancel", () => reply("")),
      button(yes, () => reply(yes), { class: "button primary" }),
    ),
  ]);
  return answer === yes;
}
