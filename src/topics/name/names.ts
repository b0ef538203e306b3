import { range, sum } from "../../core/arrays.ts";
import { listOf } from "../../text/characters.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { areTwins } from "./labels.ts";
import { type Part, partsOf, SLIVER } from "./parts.ts";
import { Usage } from "./usage.ts";

const MOST_PARTS = 3;
/** A name has said enough with this many words, or with one more if it is vague. */
const ENOUGH_WORDS = 3;
/** A name is vague if it fits another topic this well, beside its own. */
const VAGUE = 0.35;
/** The share of the first part's score that a further part needs. */
const WORTH_ADDING = { toPhrase: 0.4, toWord: 0.25, toVague: 0.12 };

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
  // Headlines on one subject share few words, and then the commonest must do as examples.
  const sliver = Math.min(SLIVER, Math.max(...parts.map(({ share }) => share)) / 2);
  const name: Part[] = [];
  function isWorthAdding(part: Part): boolean {
    if (name.length === 0 || isTaken(name)) return true;
    const [words, merit] = [wordsIn(name), part.score / name[0].score];
    if (isVague(name)) return words <= ENOUGH_WORDS && merit >= WORTH_ADDING.toVague;
    return (
      words < ENOUGH_WORDS && merit >= (words > name.length ? WORTH_ADDING.toPhrase : WORTH_ADDING.toWord)
    );
  }
  for (const part of parts) {
    if (part.share < sliver || name.some((other) => repeats(part, other))) continue;
    if (name.length === MOST_PARTS || !isWorthAdding(part)) break;
    name.push(part);
  }
  return name;
}

/** Whether two parts share a word, or one denies what the other says. */
const repeats = (a: Part, b: Part) =>
  a.stems.some((stem) => b.stems.includes(stem)) ||
  a.terms.some((term) => b.terms.some((other) => areTwins(term, other)));
