// Solves drills through the page, as a learner would who knows the referee's answer.

import { button, move, press, square } from "./support.js";

/** Waits until the drill is in one of these states, with nothing on its way, and tells which. */
export async function stageIn(page, ...states) {
  const selector = states.map((state) => `.stage[data-state="${state}"]:not([aria-busy="true"])`).join();
  return page.locator(selector).getAttribute("data-state");
}

export const TASKS = ["squares", "move", "verdict"];

/** The referee's best claim in the drill that is showing, asked as the page asks. */
export const solution = (page) =>
  page.evaluate(async () => {
    const { askDrill } = await import("./learn/drill.js");
    const { items, at } = JSON.parse(sessionStorage.getItem("cardsharp.sitting"));
    const { ruling } = (await askDrill(items[at], { answer: "solution" })).feedback;
    return { ...ruling.claims[0], verdict: ruling.verdict };
  });

const PIECES = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

async function playOut(page, { line, variations }, by) {
  const lines = [line, ...variations.map((variation) => variation.line)];
  for (let played = []; ;) {
    const next = lines.find((each) => each.length > played.length && played.every((mv, at) => each[at] === mv));
    const own = next[played.length];
    await move(page, own.slice(0, 4), by);
    if (own.length > 4) await by(button(page, PIECES[own[4]]));
    played = [...played, own];
    if ((await stageIn(page, "move", "right")) === "right") {
      if ((await button(page, "Another defence").count()) === 0) return;
      await by(button(page, "Another defence"));
      played = played.slice(0, 1);
    }
    const lit = await page.locator("[data-square].last").evaluateAll((all) => all.map((at) => at.dataset.square));
    const replies = lines.map((each) => each[played.length] ?? "");
    played.push(replies.find((mv) => lit.includes(mv.slice(0, 2)) && lit.includes(mv.slice(2, 4))));
  }
}

/** Answers the drill that is showing, rightly. */
export async function solve(page, by = press) {
  const [task, claim] = [await stageIn(page, ...TASKS), await solution(page)];
  if (task === "verdict") await by(button(page, claim.verdict === "valid" ? "Yes" : "No"));
  else if (task === "move") await playOut(page, claim, by);
  else for (const target of [square(page, claim.squares[0]), button(page, "Done")]) await by(target);
  await stageIn(page, "right");
}

/** Answers every drill of the sitting. */
export async function solveAll(page, by = press) {
  while ((await stageIn(page, ...TASKS, "finished")) !== "finished") {
    await solve(page, by);
    await by(button(page, "Next"));
  }
}

/** Opens a sitting of these drills, as a learner's missed chances. */
export async function drillPositions(page, url, ...chances) {
  const learner = {
    name: "Ann",
    cards: {},
    games: [],
    chances: chances.map((each) => ({ ...each, due: "2000-01-01" })),
  };
  await page.goto(`${url}#/learn`);
  await page.locator(".learn").waitFor();
  await page.evaluate(
    (text) => {
      localStorage.setItem("cardsharp.progress", text);
      sessionStorage.clear();
    },
    JSON.stringify({ format: 1, learners: [learner] }),
  );
  await page.goto(`${url}#/drill`);
  return stageIn(page, ...TASKS);
}
