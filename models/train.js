// Trains the two built-in matchers. Usage: npm run build && node models/train.js DATA_FOLDER
import { join } from "node:path";
import { readRecords } from "../bench/support.js";
import { randomSource } from "../dist/core/random.js";
import { saveMatcher, sentences, trainMatcher } from "../dist/index.js";
import { readArticle, writtenTerm } from "../dist/matching/concepts/article.js";
import { KIND } from "../dist/matching/concepts/terms.js";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node models/train.js DATA_FOLDER");
  process.exit(2);
}
const read = (name) => readRecords(join(folder, `${name}.jsonl.gz`));
const articles = new Map([...read("en/ecb-docs"), ...read("zh/events-docs")].map((each) => [each.id, each]));
const subjectOf = (id) => articles.get(id).topic ?? articles.get(id).story;
/** Only bodies are used: the ids, dates and Chinese titles of these sets give their labels away. */
const textOf = (id) => articles.get(id).text;
const bodies = ({ a, b, label }) => ({ a: textOf(a), b: textOf(b), label });

const random = randomSource(0);
const pick = (items) => items[Math.floor(random() * items.length)];
const sample = (items, share) => items.filter(() => random() < share);
const times = (count, make) => Array.from({ length: count }, make);

// The sets hold only hard pairs of whole articles. The functions below add the other kinds that users bring.

function unrelated(pairs, count) {
  return times(count, () => ({ a: pick(pairs).a, b: pick(pairs).b, label: 0 }))
    .filter(({ a, b }) => subjectOf(a) !== subjectOf(b))
    .map(bodies);
}

const headline = (text) => text.slice(0, /\p{sc=Han}/u.test(text) ? 20 : 50);

/** A headline, a sentence or a brief. It skips datelines and captions. */
function brief(text) {
  const whole = sentences(text).filter(
    (each) => each.text.replace(/[^\p{L}]/gu, "").length > 24 && !/\d:\d/.test(each.text),
  );
  const opening =
    whole
      .slice(0, pick([1, 1, 2, 3, 5]))
      .map((each) => each.text)
      .join("\n") || text;
  return random() < 0.2 ? headline(opening) : opening;
}

const shortened = ({ a, b, label }) => ({ a: brief(a), b: random() < 0.7 ? brief(b) : b, label });

const reprint = ({ a }) => ({
  a,
  b:
    sample(sentences(a), pick([0.5, 0.8]))
      .map(({ text }) => text)
      .join("\n") || a,
  label: 1,
});

function namesIn(text) {
  const article = readArticle({ title: "", text }, {});
  return article.terms.keys.flatMap((_, term) =>
    article.terms.kinds[term] === KIND.name ? writtenTerm(article, term) : [],
  );
}

const anyOf = (names) =>
  new RegExp(names.map((name) => name.replace(/[^\p{L}\d]/gu, ".")).join("|") || "(?!)", "gu");

/** Texts that name nobody and nothing do not disagree for that. English also comes all in lower case. */
function withoutFacts({ a, b, label }) {
  const lower = (text) =>
    /\p{sc=Han}/u.test(text) ? text.replace(anyOf(namesIn(text)), "，") : text.toLowerCase();
  const digits = pick([/\d/g, /(?!)/g]);
  const [x, y] = [a, b].map((text) => `${lower(text).replace(digits, "")}.`);
  return { a: x, b: y, label };
}

/** The same wording about other people, places, numbers and days, as a template of the news gives it. */
function withOtherFacts({ a, b }, donor) {
  const others = [...namesIn(donor), "Nemo"];
  const swaps = new Map(sample(namesIn(b), 0.8).map((name) => [name, pick(others)]));
  const shift = pick([1, 2, 3, 4]);
  const changed = b
    .replace(anyOf([...swaps.keys()]), (name) => swaps.get(name) ?? name)
    .replace(/\d(?!\d)/g, (digit) => ((+digit + shift) % 9) + 1)
    .replace(/\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day/g, (day) =>
      day === "Friday" ? "Monday" : "Friday",
    );
  return { a, b: changed, label: 0 };
}

/** Two headlines' worth of words on different subjects, which happen to have a word in common. */
function coincidences(pairs, count) {
  const lastWith = new Map();
  return times(count, () => pick(pairs).a).flatMap((id) => {
    const text = headline(pick(sentences(textOf(id))).text);
    const { keys } = readArticle({ title: "", text }, {}).terms;
    const others = keys
      .flatMap((key) => lastWith.get(key) ?? [])
      .filter((other) => subjectOf(other.id) !== subjectOf(id));
    for (const key of keys) lastWith.set(key, { id, text });
    return others.length > 0 && keys.length > 2 ? { a: text, b: pick(others).text, label: 0 } : [];
  });
}

/** Two long collections on different subjects share much of the language, and no event. */
function collections(pairs) {
  const ids = times(pick([10, 30, 80]), () => pick(pairs).a);
  const subjects = [...new Set(ids.map(subjectOf))];
  const [a, b] = [0, 1].map((side) =>
    ids
      .filter((id) => subjects.indexOf(subjectOf(id)) % 2 === side)
      .map(textOf)
      .join("\n"),
  );
  return a && b ? [{ a, b, label: 0 }] : [];
}

function pairsFor(level, split) {
  const [ecb, events, stories] = ["en/ecb", "zh/events", "zh/stories"].map((set) =>
    read(`${set}-pairs-${split}`),
  );
  // Articles of two stories report two events, and those of one story's events belong to that story.
  const borrowed =
    level === "event"
      ? sample(
          stories.filter(({ label }) => !label),
          0.3,
        )
      : sample(events, 0.2).map((pair) => ({ ...pair, label: 1 }));
  const hard = [...ecb, ...(level === "event" ? events : stories), ...borrowed].map(bodies);
  const easy = unrelated([...ecb, ...stories, ...stories], 0.15 * hard.length);
  const briefs = [...sample(hard, 0.2), ...sample(easy, 0.7)].map(shortened);
  const reprints = sample([...hard, ...briefs, ...briefs], 0.04).map(reprint);
  const donorFor = ({ b }) => textOf(pick(/\p{sc=Han}/u.test(b) ? stories : ecb).a);
  const recast = [
    ...sample(
      [...hard, ...briefs].filter(({ label }) => label),
      0.06,
    ),
    ...reprints,
  ];
  return [
    ...[hard, easy, briefs, reprints].flat(),
    ...coincidences([...ecb, ...stories, ...stories], 0.15 * hard.length),
    ...[...sample([...hard, ...easy, ...briefs], 0.07), ...sample(reprints, 0.8)].map(withoutFacts),
    ...recast.map((pair) => withOtherFacts(pair, donorFor(pair))),
    ...times(0.01 * hard.length, () => collections(pick([ecb, stories]))).flat(),
  ];
}

for (const level of ["event", "story"]) {
  const matcher = await trainMatcher(pairsFor(level, "train"), { dev: pairsFor(level, "dev") });
  await saveMatcher(matcher, join(import.meta.dirname, level));
  console.log(
    `${level}: ${(100 * matcher.dev.accuracy).toFixed(1)}% right on ${matcher.dev.pairs} development pairs`,
  );
}
