import { range, sum } from "../../core/arrays.ts";
import { dot } from "../../core/matrix.ts";
import { listOf } from "../../text/characters.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { areTwins } from "./labels.ts";
import { type Part, partsOf } from "./parts.ts";
import { Usage } from "./usage.ts";

const MOST_PARTS = 3;
const MOST_WORDS = 4;
/** A name is vague if it fits another topic this well, beside its own. */
const VAGUE = 0.35;
/** Parts whose shares of the topic add up to less than this do not yet stand for it. */
const BROAD = 0.7;
/** The share of the first part's score that a further part needs. */
const WORTH_ADDING = { toPhrase: 0.4, toWord: 0.25, toVague: 0.1 };
/** The cosine above which two words say the same. */
const SYNONYMS = 0.62;

type Name = readonly Part[];

/**
 * Names each topic by the phrase that best stands for it, or by a few words where no phrase does. `groups` has the rows
 * of each topic, and then any that have none. A topic with a `given` name keeps it. One whose texts share nothing gets none.
 */
export function nameTopics(
  corpus: Corpus,
  groups: readonly (readonly number[])[],
  given: readonly (string | undefined)[],
): (string | undefined)[] {
  const names = [...given];
  if (!names.includes(undefined)) return names;
  const usage = new Usage(corpus, groups);
  const taken = new Set(given.map((name) => name?.toLowerCase()));
  const isTaken = (name: Name) => keysOf(name).some((key) => taken.has(key));
  // The larger of two like topics gets the plainer name.
  for (const topic of range(given.length).sort((a, b) => groups[b].length - groups[a].length)) {
    if (given[topic] !== undefined) continue;
    const isVague = (name: Name) => usage.rivalryOf(topic, stemsOf(name)) > VAGUE;
    const name = chooseParts(partsOf(usage, topic), isTaken, isVague);
    if (name.length === 0 || isTaken(name)) continue;
    names[topic] = textOf(name);
    for (const key of keysOf(name)) taken.add(key);
  }
  return names;
}

const textOf = (name: Name) => listOf(name.map(({ text }) => text));
const stemsOf = (name: Name) => name.flatMap(({ stems }) => stems);
const wordsIn = (name: Name) => sum(name.map(({ stems, hasEnding }) => stems.length + Number(hasEnding)));
/** Its spelling and its meaning, which "cancel my transfer" shares with "transfer cancelled". */
const keysOf = (name: Name) => [textOf(name).toLowerCase(), `\n${stemsOf(name).sort((a, b) => a - b)}`];

/** The best part, with any more that it takes to say enough and to stand apart from the other topics. */
function chooseParts(
  parts: readonly Part[],
  isTaken: (name: Name) => boolean,
  isVague: (name: Name) => boolean,
): Name {
  const name: Part[] = [];
  function isWorthAdding(part: Part): boolean {
    if (name.length === 0 || isTaken(name)) return true;
    const [words, merit] = [wordsIn(name), part.score / name[0].score];
    const hasPhrase = words > name.length;
    if (words + wordsIn([part]) > MOST_WORDS || (hasPhrase && name.length > 1)) return false;
    const isBroad = sum(name.map(({ share }) => share)) >= BROAD;
    if (isVague(name) || !(hasPhrase || isBroad)) return merit >= WORTH_ADDING.toVague;
    if (hasPhrase) return !isBroad && words < 3 && merit >= WORTH_ADDING.toPhrase;
    return merit >= WORTH_ADDING.toWord;
  }
  for (const part of parts) {
    if (name.some((other) => repeats(part, other))) continue;
    if (name.length === MOST_PARTS || !isWorthAdding(part)) break;
    name.push(part);
  }
  return name;
}

/** Whether two parts share a word or its synonym, or one denies what the other says. */
const repeats = (a: Part, b: Part) =>
  a.stems.some((stem) => b.stems.includes(stem)) ||
  a.words.some((word) =>
    b.words.some((other) => areTwins(word.term, other.term) || dot(word.vector, other.vector) > SYNONYMS),
  );
