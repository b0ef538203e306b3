// Labelled sets hold hard pairs of whole articles. These functions make of them the other kinds that users bring.
import { randomSource } from "../../dist/core/random.js";
import { writtenTerm } from "../../dist/matching/articles/article.js";
import { articleOf } from "../../dist/matching/articles/shelf.js";
import { KIND } from "../../dist/matching/articles/terms.js";
import { sentences } from "../../dist/text/sentences/sentences.js";

let random = randomSource(0);
export function reseed(seed) {
  random = randomSource(seed);
}
export const chance = (share) => random() < share;
export const pick = (items) => items[Math.floor(random() * items.length)];
export const sample = (items, share) => items.filter(() => chance(share));
export const times = (count, make) => Array.from({ length: count }, make);

export const read = (text) => articleOf({ title: "", text }, {});
export const isChinese = (text) => /\p{sc=Han}{2}/u.test(text);

const split = new Map();
export function sentencesOf(whole) {
  if (!split.has(whole))
    split.set(
      whole,
      sentences(whole).map(({ text }) => text),
    );
  return split.get(whole);
}

export const headline = (text) => text.slice(0, pick([15, 22, 30]) * (isChinese(text) ? 1 : 2.3));

/** A headline, a sentence or a brief. It skips datelines and captions. */
function brief(text) {
  const whole = sentencesOf(text)
    .slice(0, 12)
    .filter((each) => each.replace(/[^\p{L}]/gu, "").length > 24 && !/\d:\d/.test(each));
  const opening = whole.slice(0, pick([1, 1, 2, 3, 5])).join("\n") || text;
  return chance(0.2) ? headline(opening) : opening;
}

export const shortened = (pair) => ({ ...pair, a: brief(pair.a), b: chance(0.6) ? brief(pair.b) : pair.b });

export const reprint = (pair) => ({
  ...pair,
  b: sample(sentencesOf(pair.a), pick([0.5, 0.8])).join("\n") || pair.a,
  label: 1,
});

function namesIn(text) {
  const article = read(text);
  return article.terms.kinds.flatMap((kind, term) => (kind === KIND.name ? writtenTerm(article, term) : []));
}

const anyOf = (names) =>
  new RegExp(names.map((name) => name.replace(/[^\p{L}\d]/gu, ".")).join("|") || "(?!)", "gu");

/** Texts that name nobody and nothing do not disagree for that. English also comes all in lower case. */
export function withoutFacts(pair) {
  const lower = (text) =>
    isChinese(text)
      ? namesIn(text).reduce((rest, name) => rest.replaceAll(name, "，"), text)
      : text.toLowerCase();
  const digits = pick([/\d/g, /(?!)/g]);
  const [a, b] = [pair.a, pair.b].map((text) => `${lower(text).replace(digits, "")}.`);
  return { ...pair, a, b };
}

/** The same wording about other people, places, numbers and days, as a template of the news gives it. */
export function withOtherFacts(pair, donor) {
  const others = [...namesIn(donor), "Nemo"];
  const swaps = new Map(sample(namesIn(pair.b), 0.8).map((name) => [name, pick(others)]));
  const shift = pick([1, 2, 3, 4]);
  const b = pair.b
    .replace(anyOf([...swaps.keys()]), (name) => swaps.get(name) ?? name)
    .replace(/\d(?!\d)/g, (digit) => ((+digit + shift) % 9) + 1)
    .replace(/\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day/g, (day) =>
      day === "Friday" ? "Monday" : "Friday",
    );
  return { ...pair, b, label: 0 };
}

/** Two articles cut from one, with no sentence in common. Each begins with one of its first two. */
export function halves(text) {
  const parts = [0, 1].map((side) => sentencesOf(text).filter((_, at) => at % 2 === side));
  return parts.map((part) => part.join("\n"));
}
