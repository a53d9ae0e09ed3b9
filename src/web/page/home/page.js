// The first page: a new game, the saved ones, and the rules in three steps.

import { addressOf, gamePath } from "../address.js";
import { request } from "../api.js";
import { diagram } from "../board/drawing.js";
import { button, h, iconButton, note, refill } from "../dom.js";
import { readText } from "../forms.js";
import { startFirstGame } from "../game/guide.js";
import { goTo } from "../game/opening.js";
import { allKeys, keysOf } from "../keys.js";
import { playButton } from "../learn/known.js";
import { complain, confirmed } from "../notices.js";
import { oneAtATime } from "../taps.js";
import { newGameForm } from "./new-game.js";

const RULES = [
  ["Move, then draw", "It is ordinary chess, and after each move you draw cards. Every card names a pattern."],
  ["Spot your pattern", "If it is on the board, yours or theirs, and you are not ahead in material, play the card."],
  ["Get a piece back", "Your opponent must put one of your captured pieces back. Checkmate still wins."],
];

/** @type {Record<string, string>} */
const PLACES = { paper: "At a real board · ", "two-devices": "On two devices · " };

/**
 * @param {import("../types.js").Summary} game
 * @param {() => Promise<void>} reload
 */
function savedGame({ id, mode, white, black, moves, fen, result, saved }, reload) {
  const title = `${white} – ${black}`;
  const when = new Date(saved * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const remove = async () => {
    if (await confirmed(`Delete ${title} for good?`, "Delete"))
      await request("DELETE", `/games/${id}`, { keys: keysOf(id) })
        .then(reload)
        .catch(complain);
  };
  return h(
    "li",
    {},
    h(
      "a",
      { href: addressOf(gamePath({ id, mode })) },
      diagram(fen),
      h(
        "span",
        {},
        h("b", {}, title),
        h("span", {}, result ?? `In play, move ${moves}`),
        h("small", { class: "quiet" }, (PLACES[mode] ?? "") + when),
      ),
    ),
    iconButton("bin", `Delete ${title}`, remove),
  );
}

function openRecord() {
  const picker = h("input", { type: "file", accept: ".pgn,.txt", hidden: true });
  const open = async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) goTo(await request("POST", "/records", { body: { pgn: await readText(file) } }));
  };
  picker.addEventListener("change", () => open().catch(complain));
  return h(
    "div",
    {},
    button("Open a record", () => picker.click()),
    picker,
  );
}

/** @param {HTMLElement} resume */
function firstGame(resume) {
  const start = oneAtATime(() => startFirstGame().then(goTo).catch(complain));
  return h(
    "div",
    { class: "first-game" },
    resume,
    note("New to it? A dozen easy cards, a gentle opponent, and each step explained."),
    button("Play a first game", start, { class: "button primary large" }),
    playButton({ class: "button large" }),
  );
}

export async function homePage() {
  const list = h("ul", { class: "saved" });
  // On a phone the list is far down the page.
  const resume = h("a", { class: "button large resume cramped-only" }, "Continue the last game");
  async function reload() {
    /** @type {{games: import("../types.js").Summary[], unreadable: string[]}} */
    const { games, unreadable } = await request("GET", "/games", { keys: allKeys() });
    const last = games.find(({ id, mode }) => mode !== "two-devices" || keysOf(id).length > 0);
    resume.hidden = !last || last.result !== null;
    if (last) resume.href = addressOf(gamePath(last));
    refill(
      list,
      ...games.map((game) => savedGame(game, reload)),
      ...unreadable.map((text) => h("li", { class: "quiet" }, text)),
      games.length === 0 && h("li", { class: "empty" }, "Games are saved as you play, and wait for you here."),
    );
  }
  await reload();
  return h(
    "div",
    { class: "home" },
    h("h1", {}, "Chess With Cards"),
    firstGame(resume),
    h("ol", { class: "rules" }, ...RULES.map(([title, text]) => h("li", {}, h("b", {}, title), text))),
    newGameForm(),
    h(
      "section",
      { class: "panel stack" },
      h("div", { class: "panel-head" }, h("h2", {}, "Your games"), openRecord()),
      list,
    ),
  );
}
