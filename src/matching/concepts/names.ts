import type { Passage, Word } from "../../keywords/passage.ts";
import { classAt, UPPER } from "../../text/characters.ts";

/** Some words of a passage, by their positions. */
export type WordRange = readonly [first: number, end: number];

/** A word this rare is taken for a name on the strength of a capital that it would have anyway. */
const RARE = 9;
const LONGEST_NAME = 4;

/**
 * The names of a passage. Chinese ones are jieba's, and the words that it lacks. English ones are the words mostly
 * written with a capital, away from headlines and the starts of sentences.
 */
export class Names {
  private readonly passage: Passage;
  /** For each term, how many of its occurrences speak for a name, less those against. */
  private readonly votes: Float32Array;
  private readonly attested = new Set<number>();
  private readonly inProse = new Set<number>();

  constructor(passage: Passage, sentences: readonly WordRange[]) {
    this.passage = passage;
    this.votes = new Float32Array(passage.counts.length);
    const { words } = passage;
    for (const [first, end] of sentences) {
      let isProse = false;
      for (let at = first; at < end && !isProse; at++)
        isProse = words[at].entry !== undefined && !this.hasCapital(words[at]);
      for (let at = first; at < end; at++) {
        const { entry, vertex, term } = words[at];
        if (!entry) continue;
        const hasCapital = this.hasCapital(words[at]);
        const isTelling = hasCapital && isProse && at > first;
        if (isTelling) this.inProse.add(at);
        if (isTelling || (entry.wordClass === "name" && term.length > 1)) {
          this.votes[vertex]++;
          this.attested.add(vertex);
        } else if (!hasCapital) this.votes[vertex]--;
        else if (entry.rarity >= RARE) this.votes[vertex] += 0.5;
      }
    }
  }

  has({ vertex }: Word): boolean {
    return this.votes[vertex] > 0;
  }

  /** Whether more than its rarity speaks for it, which is asked of a name that is shown as one. */
  isSure(word: Word): boolean {
    return this.has(word) && this.attested.has(word.vertex);
  }

  /** The run of English names around a word, such as "New Zealand" or "Gulf of Aden". */
  around(at: number): WordRange {
    const { words } = this.passage;
    const isPart = (place: number) =>
      words[place] && this.hasCapital(words[place]) && (this.has(words[place]) || this.inProse.has(place));
    const reach = (step: number) => {
      const touches = (place: number) => words[Math.max(place, place + step)]?.followsOn;
      let edge = at;
      while (Math.abs(edge - at) <= LONGEST_NAME && touches(edge)) {
        const next = words[edge + step].term === "of" && touches(edge + step) ? edge + 2 * step : edge + step;
        if (!isPart(next)) break;
        edge = next;
      }
      return edge;
    };
    const [first, last] = this.has(words[at]) && isPart(at) ? [reach(-1), reach(1)] : [at, at];
    // Anything longer is a headline or a list.
    return last - first < LONGEST_NAME ? [first, last + 1] : [at, at + 1];
  }

  private hasCapital({ start }: Word): boolean {
    return classAt(this.passage.text, start) === UPPER;
  }
}
