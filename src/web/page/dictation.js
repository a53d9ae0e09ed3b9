// Speaking into a field, in browsers that can listen.

import { iconButton } from "./dom.js";
import { complain } from "./notices.js";

const RANKS = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
/** The file a is left out: "a two" is English too. */
const SPELT_SQUARE = new RegExp(`\\b([b-h])[ -](${RANKS.join("|")}|[1-8])\\b`, "gi");

/** @type {Record<string, string>} */
const FAULTS = {
  "no-speech": "Nothing was heard",
  "not-allowed": "This browser does not let the page use the microphone",
  "audio-capture": "No microphone was found",
  network: "This browser needs the internet to understand speech",
};

/** @param {string} text */
const withSquares = (text) =>
  text.replace(SPELT_SQUARE, (_, file, rank) => file.toLowerCase() + (RANKS.indexOf(rank.toLowerCase()) + 1 || rank));

/**
 * A microphone, or nothing where the browser has no ear.
 * @param {(text: string) => void} heard
 */
export function microphone(heard) {
  const { SpeechRecognition, webkitSpeechRecognition } = /** @type {any} */ (window);
  const Recognition = SpeechRecognition ?? webkitSpeechRecognition;
  if (!Recognition) return null;
  /** @type {any} */
  let listening = null;

  function toggle() {
    if (listening) return listening.stop();
    listening = Object.assign(new Recognition(), {
      lang: navigator.language.startsWith("en") ? navigator.language : "en-GB",
      onresult: (/** @type {any} */ { results }) => tool.isConnected && heard(withSquares(results[0][0].transcript)),
      onerror: (/** @type {{error: string}} */ { error }) =>
        error === "aborted" ||
        complain(`${FAULTS[error] ?? "This browser could not listen"}. You can type it instead.`),
      onend: () => {
        listening = null;
        tool.setAttribute("aria-pressed", "false");
      },
    });
    tool.setAttribute("aria-pressed", "true");
    listening.start();
  }

  const title = "Speak. Your browser may send the sound to its maker.";
  const tool = iconButton("microphone", "Speak", toggle, { "aria-pressed": false, title });
  return tool;
}
