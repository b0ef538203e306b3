import type { BatchOptions } from "../../compute/stream.ts";
import { textOptionsOf } from "../../core/options.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import { recurringPassages } from "../asides/recurring.ts";
import { noteTally } from "../asides/tally.ts";
import type { TextOptions } from "../options.ts";
import { repeatedRuns } from "../words/new-words.ts";
import { type Corpus, readPieces, withWords } from "./corpus.ts";

/** A learnt word is in so many different texts, so that it gives none of them away. */
const LEAST_TEXTS = 3;
/** A text is worth a note when it has this many copies, which are also this share of all texts. */
const COPIES = { count: 10, share: 0.03, listed: 3, shown: 60 };

/** The options with the boilerplate of these texts, unless they hold what an earlier corpus taught. */
export function withBoilerplateOf(texts: readonly string[], options: TextOptions): TextOptions {
  const own = textOptionsOf(options);
  if (own.keepBoilerplate || own.learned?.boilerplate) return own;
  return { ...own, learned: { ...own.learned, boilerplate: recurringPassages(texts) } };
}

/**
 * Analyzes texts with the words and the boilerplate that they themselves teach, and says what was set aside.
 * With the options that it returns, `analyzeCorpus` reads any text as these were read.
 */
export async function learnCorpus(
  texts: readonly string[],
  given: TextOptions,
  run: BatchOptions,
): Promise<{ corpus: Corpus; textOptions: TextOptions }> {
  const options = withBoilerplateOf(texts, given);
  const { pieces, tally } = await readPieces(texts, options, run);
  const words = given.learned?.words ?? repeatedRuns(pieces, LEAST_TEXTS);
  const corpus = withWords(pieces, words);
  noteTally(tally, run);
  noteCopies(corpus.texts, texts.length, run);
  return { corpus, textOptions: { ...options, learned: { ...options.learned, words } } };
}

/** Names the texts that are repeated very often, such as a form's default. */
export function noteCopies(texts: readonly string[], total: number, run: RunOptions): void {
  if (!run.onNote) return;
  const counts = new Map<string, number>();
  for (const text of texts) if (text.trim()) counts.set(text, (counts.get(text) ?? 0) + 1);
  const repeated = [...counts]
    .filter(([, count]) => count >= Math.max(COPIES.count, COPIES.share * total))
    .sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1));
  for (const [whole, count] of repeated.slice(0, COPIES.listed)) {
    const text = whole.length > COPIES.shown ? `${whole.slice(0, COPIES.shown)}…` : whole;
    notify(run, "text.repeated", { text, count, total });
  }
}
