// What each learner knows, when it comes back, and the file that holds this. It touches neither the page nor the storage.

const FORMAT = 1;
/** The days until a card comes back, by its step. */
const INTERVALS = [0, 1, 3, 7, 14, 30, 90];
const MOST_CHANCES = 60;
export const LONGEST_NAME = 40;

/**
 * Days are the learner's own, as in "2026-03-14".
 * @typedef {object} Standing
 * @property {boolean} known
 * @property {number} step an index of the intervals
 * @property {string} due
 * @property {number} rounds how many have been played
 * @property {number} changed in milliseconds since 1970
 */
/** @typedef {{card: string, position: string, due: string}} Chance a position from the learner's own game */
/**
 * @typedef {object} Learner
 * @property {string} name
 * @property {Map<string, Standing>} cards
 * @property {Chance[]} chances
 * @property {string[]} games those begun from the Learn page whose chances are still to be collected
 */

/** @param {string} name @returns {Learner} */
export const newLearner = (name) => ({ name, cards: new Map(), chances: [], games: [] });

/** @param {string} one @param {string} other */
export const isSameName = (one, other) => one.localeCompare(other, "en", { sensitivity: "accent" }) === 0;

/** @param {Date} now */
export function dayOf(now, later = 0) {
  const day = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + later));
  return day.toISOString().slice(0, 10);
}

/** @param {string} day @param {Date} now */
export const daysUntil = (day, now) => Math.round((Date.parse(day) - Date.parse(dayOf(now))) / 86_400_000);

/** @param {{due: string} | undefined} item @param {Date} now */
export const isDue = (item, now) => item !== undefined && item.due <= dayOf(now);

/**
 * A card after a round. One miss brings it back tomorrow, and more at once. A clean round lengthens the wait, but only if
 * the card was due: five rounds in an hour prove nothing about next month. A short round has one near miss, so its one
 * miss is forgiven only a card that had sat firmly: else whoever takes every near miss for true would know it for good.
 * @param {Standing | undefined} before
 * @param {{right: number, missed: number}} tally
 * @param {Date} now
 * @returns {Standing}
 */
export function afterRound(before, { right, missed }, now) {
  const played = { rounds: (before?.rounds ?? 0) + 1, changed: now.getTime() };
  if (before?.known && missed === 0 && !isDue(before, now)) return { ...before, ...played };
  const wasFirm = before?.known === true && before.step > 1;
  const known = missed === 0 || (missed === 1 && (wasFirm || right >= 3));
  const longer = Math.min((before?.step ?? 1) + 1, INTERVALS.length - 1);
  const step = missed === 0 ? longer : Number(known);
  return { known, step, due: dayOf(now, INTERVALS[step]), ...played };
}

/**
 * A card that the learner says they know, or no longer do.
 * @param {Standing | undefined} before
 * @param {boolean} known
 * @param {Date} now
 * @returns {Standing}
 */
export function declared(before, known, now) {
  const step = known ? INTERVALS.indexOf(30) : 0;
  return { known, step, due: dayOf(now, INTERVALS[step]), rounds: before?.rounds ?? 0, changed: now.getTime() };
}

/** @typedef {{card: string, position: string}} Place */
/** @param {Place} one @param {Place} other */
export const isSameChance = (one, other) => one.card === other.card && one.position === other.position;

/**
 * The oldest give way.
 * @param {Learner} learner
 * @param {Chance[]} chances
 */
export function addChances(learner, chances) {
  const others = learner.chances.filter((kept) => !chances.some((chance) => isSameChance(chance, kept)));
  learner.chances = [...others, ...chances].slice(-MOST_CHANCES);
}

/**
 * Adds a learner, or else what the one of that name lacks. Of two standings of a card, the later holds.
 * @param {Learner[]} learners
 * @param {Learner} arrival
 */
export function merge(learners, arrival) {
  const present = learners.find(({ name }) => isSameName(name, arrival.name));
  if (!present) return void learners.push(arrival);
  for (const [card, standing] of arrival.cards)
    if (standing.changed > (present.cards.get(card)?.changed ?? -1)) present.cards.set(card, standing);
  addChances(present, arrival.chances);
}

/** @param {Learner[]} learners */
export const writeProgress = (learners, indent = 0) =>
  JSON.stringify(
    { format: FORMAT, learners: learners.map((each) => ({ ...each, cards: Object.fromEntries(each.cards) })) },
    null,
    indent,
  );

/** @typedef {Record<string, (value: any) => boolean>} Shape */

/** @param {unknown} value */
const isText = (value) => typeof value === "string" && value.trim() !== "";
/** @param {any} value */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @param {any} value */
const isDay = (value) => isText(value) && /^\d{4}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value));
/** @param {unknown} value */
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {Record<string, Shape>} */
const SHAPES = {
  learner: {
    name: (name) => isText(name) && name.length <= LONGEST_NAME,
    cards: isTable,
    chances: Array.isArray,
    games: (games) => Array.isArray(games) && games.every(isText),
  },
  standing: {
    known: (known) => typeof known === "boolean",
    step: (step) => isCount(step) && step < INTERVALS.length,
    due: isDay,
    rounds: (rounds) => isCount(rounds) && rounds < 2 ** 31,
    changed: isCount,
  },
  chance: { card: isText, position: isText, due: isDay },
};

/**
 * @param {any} value
 * @param {Shape} shape
 * @param {string} place
 */
function checked(value, shape, place) {
  const wrong = Object.keys(shape).find((key) => !shape[key](value?.[key]));
  if (wrong) throw new Error(`it is damaged: “${wrong}” of ${place} is missing or wrong`);
  return value;
}

/**
 * The learners in a text, or an error that says what is wrong with it.
 * @param {string} text
 * @returns {Learner[]}
 */
export function readProgress(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error("it is cut short, or is no file of progress");
  }
  if (isCount(file?.format) && file.format > FORMAT && "learners" in file)
    throw new Error(`a newer cardsharp wrote it, in format ${file.format}, and this one reads format ${FORMAT}`);
  if (file?.format !== FORMAT || !Array.isArray(file.learners)) throw new Error("it is no file of progress");
  /** @type {Learner[]} */
  const learners = [];
  for (const [index, entry] of file.learners.entries()) {
    const { name, cards, chances, games } = checked(entry, SHAPES.learner, `learner ${index + 1}`);
    for (const [card, standing] of Object.entries(cards)) checked(standing, SHAPES.standing, `${name}’s card ${card}`);
    for (const [at, chance] of chances.entries()) checked(chance, SHAPES.chance, `${name}’s chance ${at + 1}`);
    merge(learners, { name, cards: new Map(Object.entries(cards)), chances, games });
  }
  return learners;
}
