import { argmax, commonest, range, sum, topIndices } from "../../core/arrays.ts";
import { addScaled, dot, normalize, normalizeRows, rowOf } from "../../core/matrix.ts";
import { termVectors } from "../../encoders/built-in/term-vectors.ts";
import { listOf } from "../../text/characters.ts";
import { analyzeHere } from "../../text/corpus/corpus.ts";
import type { TextOptions } from "../../text/options.ts";
import { isNegated } from "../../text/words/terms.ts";
import type { ModelTopic } from "../model.ts";
import { ENDING } from "./function-words.ts";
import { areTwins } from "./labels.ts";
import { stemOf } from "./usage.ts";
import { specificityOf } from "./vocabulary.ts";

const MOST_PARTS = 3;
/** A name is finished once it stands for this share of the documents under it, and for more than one topic. */
const ENOUGH = 0.75;
const LEADING_WORDS = 8;
/** Only so many of a group's topics, the largest, have a say. */
const MOST_TOPICS = 24;
/** A word stands for a topic that does not list it if their vectors have this cosine. */
const NEAR = 0.45;

interface Word {
  readonly text: string;
  readonly vector: Float32Array;
  readonly specificity: number;
  /** How much it says of its own topic. */
  readonly weight: number;
}

/** The words of a topic's name and its leading words, by stem, and the direction that they share. */
interface Profile {
  readonly words: ReadonlyMap<string, Word>;
  readonly vector: Float32Array;
}

/**
 * Names groups of topics, each by the fewest words that stand for most of it: "card" for "card declined" and "link my
 * card". It needs no documents.
 * No name is that of a topic or another group, so a plain one goes to the group that it fits best.
 */
export function nameParents(
  topics: readonly ModelTopic[],
  groups: readonly (readonly number[])[],
  options: TextOptions,
): string[] {
  const profiles = topics.map((topic) => profileOf(topic, options));
  const taken = new Set(topics.map(({ label }) => label.toLowerCase()));
  const isTaken = (name: string) => taken.has(name.toLowerCase());
  const fits = fitsOf(groups, profiles);
  const names: string[] = [];
  for (const at of range(groups.length).sort((a, b) => fits[b] - fits[a])) {
    const group = groups[at];
    const largest = topIndices(
      group.map((id) => topics[id].size),
      MOST_TOPICS,
    ).map((place) => group[place]);
    const words = coveringWords(
      largest.map((id) => profiles[id]),
      largest.map((id) => topics[id].size + 1),
      isTaken,
    );
    const name = listOf(
      words.length > 0 ? words : largest.slice(0, MOST_PARTS).map((id) => topics[id].label),
    );
    names[at] = isTaken(name) ? `${name} (${group.length})` : name;
    taken.add(names[at].toLowerCase());
  }
  return names;
}

/** From 0 to 1, how nearly each group is just the topics that have some one word. */
function fitsOf(groups: readonly (readonly number[])[], profiles: readonly Profile[]): number[] {
  function holdersIn(ids: readonly number[]): Map<string, number> {
    const holders = new Map<string, number>();
    for (const id of ids)
      for (const stem of profiles[id].words.keys()) holders.set(stem, 1 + (holders.get(stem) ?? 0));
    return holders;
  }
  const everywhere = holdersIn(range(profiles.length));
  return groups.map((group) =>
    [...holdersIn(group)].reduce(
      (best, [stem, count]) =>
        Math.max(best, (count * (count - 1)) / group.length / (everywhere.get(stem) ?? 1)),
      0,
    ),
  );
}

function profileOf({ label, words: listed }: ModelTopic, options: TextOptions): Profile {
  const texts = [label, ...listed.slice(0, LEADING_WORDS).map(({ text }) => text)];
  const { terms, offsets, tokens, starts, ends } = analyzeHere(texts, options);
  const vectors = normalizeRows(termVectors(terms).vectors);
  const words = new Map<string, Word>();
  const vector = new Float32Array(vectors.cols);
  for (const [place, written] of texts.entries()) {
    const weight = place === 0 ? 0.5 : 1 / (1 + place);
    for (let at = offsets[place]; at < offsets[place + 1]; at++) {
      const term = terms[tokens[at]];
      const stem = stemOf(term);
      const text = written.slice(starts[at], ends[at]) + (ENDING.exec(written.slice(ends[at]))?.[0] ?? "");
      const word = words.get(stem) ?? {
        text,
        vector: rowOf(vectors, tokens[at]),
        specificity: specificityOf(term),
        weight: 0,
      };
      if (text.length > 1 && !isNegated(term)) words.set(stem, { ...word, weight: word.weight + weight });
      addScaled(vector, word.vector, weight);
    }
  }
  normalize(vector);
  return { words, vector };
}

/** Takes in turn the word that stands for most of what is left. */
function coveringWords(
  topics: readonly Profile[],
  sizes: readonly number[],
  isTaken: (name: string) => boolean,
) {
  const stems = new Set(topics.flatMap(({ words }) => [...words.keys()]));
  const candidates = [...stems].map((stem) => {
    const forms = topics.flatMap(({ words }) => words.get(stem) ?? []);
    const [{ vector, specificity }, [text = ""]] = [forms[0], commonest(forms.map((form) => form.text))];
    const cosines = topics.map((topic) => Math.max(0, dot(vector, topic.vector)));
    const covers = topics.map(({ words }, at) => words.has(stem) || cosines[at] >= NEAR);
    const claims = topics.map(
      ({ words }, at) => (Math.min(1, words.get(stem)?.weight ?? 0) / 2 + cosines[at]) * specificity,
    );
    return { text, covers, claims };
  });

  const left = [...sizes];
  const chosen: string[] = [];
  const isEnough = () =>
    sum(left) <= (1 - ENOUGH) * sum(sizes) && left.filter((size) => size === 0).length > 1;
  while (chosen.length < MOST_PARTS && (!isEnough() || isTaken(listOf(chosen)))) {
    const fresh = candidates.filter(({ text }) => !chosen.some((other) => areTwins(text, other)));
    if (fresh.length === 0) break;
    // Topics that are covered keep a small say, for when the name must go on to differ from another.
    const gains = fresh.map(({ claims }) =>
      sum(claims.map((claim, at) => claim * (left[at] + 0.05 * sizes[at]))),
    );
    const { text, covers } = fresh[argmax(gains)];
    chosen.push(text);
    for (const [at, isCovered] of covers.entries()) if (isCovered) left[at] = 0;
  }
  return chosen;
}
