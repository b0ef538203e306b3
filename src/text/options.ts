/** What a corpus has taught, as plain data that holds no sentence, and no word of one document alone. */
export interface Learned {
  /** Chinese words that the segmenter's dictionary lacks. */
  readonly words?: readonly string[];
  /** The hashes of passages that recur as footers and signatures do. */
  readonly boilerplate?: readonly number[];
  /** A model of format 1 learnt each word alone, as matching reads it: with no negation, compound or other language's stop words. */
  readonly plainWords?: boolean;
}

export interface TextOptions {
  /** Words or phrases to ignore, besides the built-in stop words. */
  readonly stopWords?: readonly string[];
  /** Terms to keep whole, spaces and symbols included. */
  readonly dictionary?: readonly string[];
  /** Read handles, quoted replies, signatures, ids, bylines and non-answers as content. */
  readonly keepBoilerplate?: boolean;
  /** From an earlier corpus, to read these texts as that was read. */
  readonly learned?: Learned;
}
