import type { WordClass } from "../text/words/word-class.ts";
import { type Candidate, fitsInPhrase } from "./candidates.ts";
import type { Passage } from "./passage.ts";
import type { Weights } from "./weights.ts";
import { rankWords } from "./word-graph.ts";

const DETERMINERS = new Set("a an the this these its their our his her".split(" "));
const BEFORE_VERBS = new Set(
  "to will would can could may might must should not he she it we they who which".split(" "),
);

/** How surely a word next to a phrase belongs to it. A phrase that stops at a verb is still whole. */
const CONTINUATION: Readonly<Record<WordClass, number>> = {
  noun: 1,
  name: 1,
  nounOrVerb: 0.8,
  adjective: 0.7,
  gerund: 0.5,
  participle: 0.2,
  verb: 0.2,
  adverb: 0,
  other: 0.2,
};

/** Weighs what speaks for or against a candidate being a keyword. `Weights` explains each cue. */
export class CueReader {
  private readonly passage: Passage;
  private readonly rarities: readonly number[];
  private readonly ranks: Float64Array;
  /** For each word: how surely it is a verb here, and how surely it continues a phrase next to it. */
  private readonly verbs: number[];
  private readonly continuations: number[];
  /** 0 for a sentence, about 0.7 for an abstract, and 2 for an article. */
  private readonly size: number;

  constructor(passage: Passage, rarities: readonly number[]) {
    const { words } = passage;
    this.passage = passage;
    this.rarities = rarities;
    this.ranks = rankWords(passage, rarities);
    this.size = Math.log(1 + words.length / 150);
    this.verbs = words.map((_, at) => this.verbAt(at));
    this.continuations = words.map((word, at) =>
      fitsInPhrase(word)
        ? CONTINUATION[this.verbs[at] === 1 ? "verb" : (word.entry?.wordClass ?? "other")]
        : 0,
    );
  }

  logOdds({ length, positions }: Candidate, weights: Weights): number {
    const { passage, rarities, verbs, continuations, size } = this;
    const { words, counts, bodyStart } = passage;
    const first = positions[0];
    const last = first + length - 1;
    let rank = 0;
    let rarity = 0;
    let occurrences = 0;
    let innerVerbs = 0;
    for (let at = first; at <= last; at++) {
      rank += this.ranks[words[at].vertex];
      rarity += rarities[at] / length / 10;
      occurrences += counts[words[at].vertex];
      if (at > first && at < last) innerVerbs += 1 - continuations[at];
    }
    let cutLeft = 1;
    let cutRight = 1;
    let verbFirst = 1;
    let verbLast = 1;
    let counted = 1;
    for (const start of positions) {
      const end = start + length;
      cutLeft = Math.min(cutLeft, words[start].followsOn ? continuations[start - 1] : 0);
      cutRight = Math.min(cutRight, end < words.length && words[end].followsOn ? continuations[end] : 0);
      verbFirst = Math.min(verbFirst, verbs[start]);
      verbLast = Math.min(verbLast, verbs[end - 1]);
      if (!(words[start].followsOn && words[start - 1].term < ":")) counted = 0;
    }
    const centrality = Math.log(0.1 + rank);
    const repeats = Math.log(positions.length);
    const inTitle = words[first].start < bodyStart ? 1 : 0;
    const oneWord = length === 1 ? 1 : 0;
    const phraseOnce = length > 1 && positions.length === 1 ? 1 : 0;
    const cohesion = oneWord ? 0 : (positions.length * length) / occurrences;
    const nested = Math.max(
      this.sameNeighbour(positions, -1, 0),
      this.sameNeighbour(positions, length, length),
    );
    const { cues: w, bySize } = weights;
    return (
      (w.centrality + size * bySize.centrality) * centrality +
      (w.repeats + size * bySize.repeats) * repeats +
      (w.rarity + size * bySize.rarity) * rarity +
      (w.oneWord + size * (bySize.oneWord + bySize.titleWord * inTitle)) * oneWord +
      size * bySize.phraseOnce * phraseOnce +
      w.inTitle * inTitle +
      w.lateness * Math.log(1 + first / 10) +
      (w.firstRarity * rarities[first] + w.lastRarity * rarities[last]) / 10 +
      w.cohesion * cohesion +
      w.cutLeft * cutLeft +
      w.cutRight * cutRight +
      w.nested * nested +
      w.verbFirst * verbFirst +
      w.verbLast * verbLast +
      w.innerVerbs * innerVerbs +
      w.counted * counted +
      (words[first].end - words[first].start === 1 ? w.shortFirst : 0) +
      (words[last].end - words[last].start === 1 ? w.shortLast : 0) +
      (length === 3 ? w.threeWords : length === 4 ? w.fourWords : 0) +
      weights.first[words[first].entry?.wordClass ?? "other"] +
      weights.last[words[last].entry?.wordClass ?? "other"]
    );
  }

  private verbAt(at: number): number {
    const { words } = this.passage;
    const { entry, followsOn } = words[at];
    // Rare Chinese verbs mostly serve as nouns.
    if (entry?.wordClass === "verb")
      return entry.isChinese ? Math.min(1, Math.max(0, (9 - entry.rarity) / 4)) : 1;
    if (!entry || entry.isChinese || entry.wordClass === "name" || entry.wordClass === "adjective") return 0;
    const takesObject =
      at + 1 < words.length && words[at + 1].followsOn && DETERMINERS.has(words[at + 1].term);
    const hasSubject = followsOn && BEFORE_VERBS.has(words[at - 1].term);
    return takesObject || hasSubject ? (entry.wordClass === "noun" ? 0.5 : 1) : 0;
  }

  /** How nearly all of several occurrences have one same word joined to them, `offset` words from their start. */
  private sameNeighbour(positions: readonly number[], offset: number, joint: number): number {
    if (positions.length < 2) return 0;
    const { words } = this.passage;
    // The Boyer-Moore vote: the lead that is left is large only if one neighbour is in a clear majority.
    let leader = -1;
    let lead = 0;
    for (const start of positions) {
      const isJoined = start + joint < words.length && words[start + joint].followsOn;
      const neighbour =
        isJoined && this.continuations[start + offset] > 0 ? words[start + offset].vertex : -1;
      if (lead === 0) leader = neighbour;
      lead += neighbour === leader ? 1 : -1;
    }
    return leader < 0 ? 0 : lead / positions.length;
  }
}
