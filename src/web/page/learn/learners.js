// Choosing, adding, renaming and removing learners, and their files.

import { button, h, note, PRIMARY } from "../dom.js";
import { field, readText, select } from "../forms.js";
import { ask, complain, confirmed, counted } from "../notices.js";
import { isSameName, LONGEST_NAME, merge, newLearner, readProgress } from "./progress.js";
import { changeLearner, changeLearners, chooseLearner, currentLearner, exportProgress, learners } from "./store.js";

/**
 * A name that no other learner has, or "".
 * @param {string} title
 * @param {string} old
 */
function askName(title, old) {
  const input = h("input", { value: old, maxlength: LONGEST_NAME, autocomplete: "off", autofocus: true });
  input.addEventListener("input", () => input.setCustomValidity(""));
  return ask(title, (answer) => {
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      const name = input.value.trim().replace(/\s+/g, " ");
      const isTaken = learners().some((each) => each.name !== old && isSameName(each.name, name));
      input.setCustomValidity(isTaken ? `There is a learner called ${name} already.` : name ? "" : "Give a name.");
      if (input.reportValidity()) answer(name);
    };
    const actions = h("div", { class: "actions" }, h("button", PRIMARY, "Save"));
    return [h("form", { class: "stack", submit }, field("Name", input), actions)];
  });
}

async function add() {
  const name = await askName("A new learner", "");
  if (!name) return;
  chooseLearner(name);
  changeLearners((all) => merge(all, newLearner(name)));
}

async function rename() {
  const name = await askName("Rename the learner", currentLearner().name);
  if (name)
    changeLearner((learner) => {
      learner.name = name;
      chooseLearner(name);
    });
}

async function remove() {
  const { name } = currentLearner();
  if (!(await confirmed(`Delete ${name}’s progress for good?`, "Delete"))) return;
  changeLearners((all) => all.splice(0, Infinity, ...all.filter((learner) => learner.name !== name)));
}

/** @param {File} file */
async function importFile(file) {
  const text = await readText(file);
  let arrivals;
  try {
    arrivals = readProgress(text);
    if (arrivals.length === 0) throw new Error("it has no learner");
  } catch (error) {
    throw new Error(`Nothing was imported from ${file.name}: ${/** @type {Error} */ (error).message}`, {
      cause: error,
    });
  }
  const known = learners();
  const lines = arrivals.map(({ name, cards }) => {
    const isHere = known.some((learner) => isSameName(learner.name, name));
    return `${name}, with ${counted(cards.size, "card")}${isHere ? `, joins the ${name} who is here` : ""}.`;
  });
  const more = `${lines.join(" ")} Nothing is deleted: where both have a card, the later result counts.`;
  if (!(await confirmed("Import this progress?", "Import", more))) return;
  changeLearners((all) => {
    for (const arrival of arrivals) merge(all, arrival);
    chooseLearner(all.find(({ name }) => isSameName(name, arrivals[0].name))?.name ?? "");
  });
}

function pickFile() {
  const picker = h("input", { type: "file", accept: ".json" });
  picker.addEventListener("change", () => picker.files?.[0] && importFile(picker.files[0]).catch(complain));
  picker.click();
}

async function openMenu() {
  const [learner, all] = [currentLearner(), learners()];
  /** @type {[string, (() => unknown) | false][]} */
  const items = [
    ["Add a learner", add],
    [`Rename ${learner.name}`, rename],
    [`Export ${learner.name}`, () => exportProgress([learner])],
    ["Export everybody", all.length > 1 && (() => exportProgress(all))],
    ["Import a file", pickFile],
    [`Delete ${learner.name}`, all.length > 0 && remove],
  ];
  const chosen = await ask("Learners", (answer) => [
    note("Progress is kept in this browser only. Export it to keep it safe, or to take it to another device."),
    h("div", { class: "menu" }, ...items.map(([label, act]) => act && button(label, () => answer(label)))),
  ]);
  const act = items.find(([label]) => label === chosen)?.[1];
  if (act) await act();
}

export function learnerControls() {
  const names = learners().map(({ name }) => name);
  const { name } = currentLearner();
  const options = (names.length > 0 ? names : [name]).map((each) => /** @type {[string, string]} */ ([each, each]));
  const chooser = select("learner", options, name);
  chooser.dataset.key = "learner";
  chooser.ariaLabel = "Who is learning";
  chooser.addEventListener("change", () => {
    chooseLearner(chooser.value);
    dispatchEvent(new Event("progress-changed"));
  });
  return [chooser, button("Learners", () => openMenu().catch(complain))];
}
