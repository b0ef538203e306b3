// Trains the two built-in matchers. Usage: npm run build && node models/train.js DATA_FOLDER
import { join } from "node:path";
import { readRecords } from "../bench/support.js";
import { randomSource } from "../dist/core/random.js";
import { saveMatcher, sentences, trainMatcher } from "../dist/index.js";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node models/train.js DATA_FOLDER");
  process.exit(2);
}
const read = (name) => readRecords(join(folder, `${name}.jsonl.gz`));
const articles = new Map([...read("en/ecb-docs"), ...read("zh/events-docs")].map((each) => [each.id, each]));
const random = randomSource(0);
const pick = (items) => items[Math.floor(random() * items.length)];
const sample = (items, share) => items.filter(() => random() < share);

/** Only bodies are used: the ids, dates and Chinese titles of these sets give their labels away. */
const bodies = ({ a, b, label }) => ({ a: articles.get(a).text, b: articles.get(b).text, label });

/** The sets hold only hard pairs. Most pairs that users ask about have nothing to do with each other. */
function unrelated(pairs, count) {
  const subject = (id) => articles.get(id).topic ?? articles.get(id).story;
  return Array.from({ length: count }, () => ({ a: pick(pairs).a, b: pick(pairs).b, label: 0 }))
    .filter(({ a, b }) => subject(a) !== subject(b))
    .map(bodies);
}

const opening = (text, count) => text.slice(0, sentences(text).slice(0, count).at(-1).end);

/** The sets hold few briefs, and no reprints. */
function shortened(pairs) {
  return pairs.flatMap(({ a, b, label }) => {
    const brief = opening(a, pick([2, 3, 5]));
    return random() < 0.7
      ? { a: brief, b: pick([b, opening(b, 4)]), label }
      : { a: opening(a, pick([2, 5, 20])), b: a, label: 1 };
  });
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
  return [...hard, ...easy, ...shortened(sample([...hard, ...easy], 0.15))];
}

for (const level of ["event", "story"]) {
  const matcher = await trainMatcher(pairsFor(level, "train"), { dev: pairsFor(level, "dev") });
  await saveMatcher(matcher, join(import.meta.dirname, level));
  console.log(
    `${level}: ${(100 * matcher.dev.accuracy).toFixed(1)}% right on ${matcher.dev.pairs} development pairs`,
  );
}
