// The learners of this browser. Every change starts from what is stored, so that two tabs do not undo each other.

import { button, download, h } from "../dom.js";
import { browserMemory, tabMemory } from "../memory.js";
import { confirmed } from "../notices.js";
import { newLearner, readProgress, writeProgress } from "./progress.js";

/** @typedef {import("./progress.js").Learner} Learner */

/** Whoever drills without having given a name. */
export const NAMELESS = "Me";

/** @type {string | null} the progress that is made while the stored one cannot be read, and must stay as it is */
let aside = null;
let isUnsaved = false;

/** @returns {{learners: Learner[], fault: string}} */
function load() {
  const text = browserMemory.read("progress");
  try {
    return { learners: text === null ? [] : readProgress(text), fault: "" };
  } catch (error) {
    return { learners: aside === null ? [] : readProgress(aside), fault: /** @type {Error} */ (error).message };
  }
}

export const learners = () => load().learners;

/**
 * @param {(learners: Learner[]) => void} change
 */
export function changeLearners(change) {
  const { learners, fault } = load();
  change(learners);
  if (fault) aside = writeProgress(learners);
  else isUnsaved = !browserMemory.write("progress", writeProgress(learners));
  dispatchEvent(new Event("progress-changed"));
}

/**
 * This tab's learner, so that another tab cannot change whose drills these are.
 * @param {Learner[]} [all]
 */
export function currentLearner(all = learners()) {
  const wanted = [tabMemory, browserMemory].map((memory) => all.find(({ name }) => name === memory.read("learner")));
  const learner = wanted[0] ?? wanted[1] ?? all[0] ?? newLearner(NAMELESS);
  tabMemory.write("learner", learner.name);
  return learner;
}

/** @param {string} name */
export function chooseLearner(name) {
  for (const memory of [tabMemory, browserMemory]) memory.write("learner", name);
}

/** @param {(learner: Learner) => void} change */
export const changeLearner = (change) =>
  changeLearners((all) => {
    const learner = currentLearner(all);
    if (!all.includes(learner)) all.push(learner);
    change(learner);
  });

/** @param {Learner[]} some */
export function exportProgress(some) {
  const name = some.length === 1 ? `-${some[0].name.replace(/[^\p{L}\p{N}]+/gu, "-")}` : "";
  download(`cardsharp-progress${name}.json`, writeProgress(some, 1), "application/json");
}

async function startAfresh() {
  const warning = "The progress that cannot be read is deleted for good. Download it first, if it may still be of use.";
  if (!(await confirmed("Replace the stored progress?", "Replace it", warning))) return;
  browserMemory.write("progress", aside);
  aside = null;
  changeLearners(() => {});
}

function troubleParts() {
  const { learners, fault } = load();
  const save = learners.length > 0 && button("Export what is new", () => exportProgress(learners));
  if (fault) {
    const stored = () => download("cardsharp-progress-unread.json", browserMemory.read("progress") ?? "", "text/plain");
    const text = `The stored progress cannot be read: ${fault}. It is left as it is, and new progress is not saved.`;
    return [text, button("Download it", stored), save, button("Start afresh", startAfresh)];
  }
  const text =
    "Progress is not being saved: this browser’s storage is full or forbidden. It lasts until you close the page.";
  return isUnsaved ? [text, button("Export progress", () => exportProgress(learners))] : [];
}

/**
 * Says so, for as long as progress cannot be read or saved.
 * @param {AbortSignal} left
 */
export function storageTrouble(left) {
  const element = h("div", { class: "trouble storage", role: "alert" });
  function render() {
    const [text, ...buttons] = troubleParts();
    element.hidden = !text;
    element.replaceChildren(h("p", {}, text), h("div", { class: "actions" }, ...buttons));
  }
  // Better to hear of it before the first drill than after.
  isUnsaved ||= !browserMemory.write("learner", currentLearner().name);
  addEventListener("progress-changed", render, { signal: left });
  render();
  return element;
}
