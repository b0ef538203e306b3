import { rowColumns, rowValues, type SparseMatrix } from "../core/sparse.ts";

/** Sentences with at least this cosine have the same subject matter. */
const SAME_WORDS = 0.5;
/** Common terms weigh little, and forgetting their earliest holders keeps a long summary's work linear. */
const HOLDERS_KEPT = 40;
const NEGATION = /\b(?:not?|never|cannot)\b|n['’]t\b|[不没沒未]/i;

/** What a sentence asserts beyond its content words. */
interface Claim {
  readonly isNegated: boolean;
  readonly figures: readonly string[];
}

/** Tells whether a sentence repeats one admitted before. */
export class Repeats {
  private readonly tfidf: SparseMatrix;
  private readonly texts = new Set<string>();
  /** For each term, the latest admitted sentences that hold it, with its weight there. */
  private readonly holders = new Map<number, [sentence: Claim, weight: number][]>();

  constructor(tfidf: SparseMatrix) {
    this.tfidf = tfidf;
  }

  admit(sentence: number, text: string): boolean {
    if (this.texts.has(text)) return false;
    const claim = {
      isNegated: NEGATION.test(text),
      figures: text.match(/\d+(?:[.,]\d+)*/g)?.slice(0, 20) ?? [],
    };
    const [terms, weights] = [rowColumns(this.tfidf, sentence), rowValues(this.tfidf, sentence)];
    const cosines = new Map<Claim, number>();
    for (const [at, term] of terms.entries()) {
      for (const [other, weight] of this.holders.get(term) ?? []) {
        cosines.set(other, (cosines.get(other) ?? 0) + weight * weights[at]);
      }
    }
    for (const [other, cosine] of cosines) if (cosine >= SAME_WORDS && agree(claim, other)) return false;

    this.texts.add(text);
    for (const [at, term] of terms.entries()) {
      this.holders.set(term, [...(this.holders.get(term) ?? []).slice(-HOLDERS_KEPT), [claim, weights[at]]]);
    }
    return true;
  }
}

/** Neither denies the other, nor do both give a figure that the other lacks. */
function agree(a: Claim, b: Claim): boolean {
  const addsFigure = (one: Claim, other: Claim) =>
    one.figures.some((figure) => !other.figures.includes(figure));
  return a.isNegated === b.isNegated && !(addsFigure(a, b) && addsFigure(b, a));
}
