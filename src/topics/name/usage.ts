import { sum } from "../../core/arrays.ts";
import { Numbering } from "../../core/numbering.ts";
import { sampleOf } from "../../core/random.ts";
import { withoutDegree } from "../../summary/tone.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";

/** This many texts tell the share of a word to within a few points. */
const SAMPLE_SIZE = 400;
/** A text says early what it is about, and later mentions almost anything. */
const OPENING_WORDS = 120;
/** A text speaks of what it says once in this many words. Less is a passing mention, and counts in part. */
const WORDS_PER_MENTION = 30;
const LEAST_SHARE = 0.01;

/** Some of one group's texts, without copies. */
interface Sample {
  readonly rows: readonly number[];
  /** In words. */
  readonly length: number;
  /** For each stem that is not very rare here, the share of the rows that speak of it. */
  readonly shares: ReadonlyMap<number, number>;
}

/** How much each group of texts speaks of each word. The forms of a verb count as one stem. */
export class Usage {
  readonly corpus: Corpus;
  readonly samples: readonly Sample[];
  private readonly sizes: readonly number[];
  private readonly size: number;
  private readonly stems = new Numbering();
  /** By term, or -1 until it is needed. */
  private readonly stemOfTerm: Int32Array;
  /** By stem, about how many texts of all the groups speak of it. */
  private readonly totals: Float64Array;

  constructor(corpus: Corpus, all: readonly (readonly number[])[]) {
    const groups = all.map((rows) => rows.filter((row) => corpus.offsets[row + 1] > corpus.offsets[row]));
    const { length } = corpus.terms;
    this.corpus = corpus;
    this.sizes = groups.map((members) => members.length);
    this.size = sum(this.sizes);
    this.stemOfTerm = new Int32Array(length).fill(-1);
    this.totals = new Float64Array(length);
    const [inText, inGroup] = [new Float64Array(length), new Float64Array(length)];
    this.samples = groups.map((members) => this.read(members, inText, inGroup));
  }

  stemAt(token: number): number {
    const term = this.corpus.tokens[token];
    if (this.stemOfTerm[term] < 0) this.stemOfTerm[term] = this.stems.idOf(stemOf(this.corpus.terms[term]));
    return this.stemOfTerm[term];
  }

  /** Where the tokens that are read of a text end. */
  endOf(row: number): number {
    const { offsets } = this.corpus;
    return Math.min(offsets[row + 1], offsets[row] + OPENING_WORDS);
  }

  /** From 0 to 1, how far one mention shows that a text speaks of something. */
  mentionWeight(row: number): number {
    return Math.min(1, WORDS_PER_MENTION / (this.endOf(row) - this.corpus.offsets[row]));
  }

  /** How many times more a group speaks of a stem than the other texts do. */
  liftOf(group: number, stem: number): number {
    const share = this.samples[group].shares.get(stem) ?? 0;
    const others = Math.max(0, this.totals[stem] - this.sizes[group] * share);
    return (share + LEAST_SHARE) / (others / (this.size - this.sizes[group] || 1) + LEAST_SHARE);
  }

  /** How well some stems fit the likest other group, from 0 to 1, where 1 is as well as they fit this one. */
  rivalryOf(group: number, stems: readonly number[]): number {
    const own = this.samples[group].shares;
    let most = 0;
    for (const { shares } of this.samples) {
      if (shares === own || !shares.has(stems[0])) continue;
      most = Math.max(
        most,
        Math.min(1, ...stems.map((stem) => (shares.get(stem) ?? 0) / (own.get(stem) ?? 1))),
      );
    }
    return most;
  }

  /** For each of some stems, one of its terms, and from 0 to 1 how far each text of a group's sample speaks of it. */
  supportsOf(group: number, stems: readonly number[]): { terms: string[]; supports: Float32Array[] } {
    const { rows } = this.samples[group];
    const { offsets, tokens } = this.corpus;
    const slots = new Map(stems.map((stem, slot) => [stem, slot]));
    const terms: string[] = [];
    const supports = stems.map(() => new Float32Array(rows.length));
    for (const [place, row] of rows.entries()) {
      const weight = this.mentionWeight(row);
      for (let token = offsets[row], end = this.endOf(row); token < end; token++) {
        const slot = slots.get(this.stemAt(token));
        if (slot === undefined) continue;
        // The first form in the alphabet, so that the order of the texts does not decide.
        const term = this.corpus.terms[tokens[token]];
        if (!(terms[slot] <= term)) terms[slot] = term;
        supports[slot][place] = Math.min(1, supports[slot][place] + weight);
      }
    }
    return { terms, supports };
  }

  /** Counts in two arrays by stem, which it leaves as it found them, full of zeros. */
  private read(members: readonly number[], inText: Float64Array, inGroup: Float64Array): Sample {
    const { texts, offsets } = this.corpus;
    const sampled = sampleOf(members.length, SAMPLE_SIZE, 0).map((at) => members[at]);
    const rows = [...new Map(sampled.map((row) => [texts[row], row])).values()];
    const seen: number[] = [];
    for (const row of rows) {
      const [start, end, weight] = [offsets[row], this.endOf(row), this.mentionWeight(row)];
      for (let token = start; token < end; token++) inText[this.stemAt(token)] += weight;
      for (let token = start; token < end; token++) {
        const stem = this.stemAt(token);
        if (inGroup[stem] === 0) seen.push(stem);
        inGroup[stem] += Math.min(1, inText[stem]);
        inText[stem] = 0;
      }
    }
    const shares = new Map<number, number>();
    for (const stem of seen) {
      const share = inGroup[stem] / rows.length;
      if (share >= LEAST_SHARE) shares.set(stem, share);
      this.totals[stem] += members.length * share;
      inGroup[stem] = 0;
    }
    return { rows, shares, length: sum(rows.map((row) => this.endOf(row) - offsets[row])) };
  }
}

/** The same for "charge", "charged" and "charging", for "stop" and "stopped", and for 慢, 很慢 and 太慢. */
export function stemOf(term: string): string {
  if (term >= "\u3400") return withoutDegree(term);
  if (term.length < 4 || term.length > 20 || !"degls".includes(term[term.length - 1])) return term;
  return term.replace(/(?<=[aeiouy][a-z]+)(?:ing|ed|e)$/, "").replace(/([a-z])\1$/, "$1");
}
