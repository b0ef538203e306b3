import { availableParallelism } from "node:os";
import { sum } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { dot, rowOf } from "../core/matrix.ts";
import { checkTexts, parseOptions } from "../core/options.ts";
import { checkpoint, notify } from "../core/run.ts";
import { Sequencer } from "../encoders/transformer/trainable/sequences.ts";
import { vectorsOf } from "../encoders/transformer/trainable/vectors.ts";
import { openDecoder } from "./decoder.ts";
import { loadedWriter } from "./loaded.ts";
import { hasNewSlip, keepsFacts, keyWordsOf } from "./meaning.ts";
import { type ParaphraseOptions, paraphraseOptions } from "./options.ts";
import { likelihoodsOf, lostCount, searchTexts } from "./search.ts";
import { casedLike, speller } from "./spelling.ts";

export interface Paraphrase {
  readonly text: string;
  /** Its cosine with the original. */
  readonly score: number;
}

const MOST_TOKENS = 128;
/** A text with a token of less log probability than this is usually garbled there. */
const LEAST_FLUENT = -3.5;
/**
 * A text that means the same lets the model write the original back, with at least this mean log probability. More is
 * asked of one that has lost over a quarter of the key words.
 */
const LEAST_FAITHFUL = { close: -2.2, loose: -1.2, lostShare: 0.25 };

/** Texts that differ only in case or punctuation are the same. */
const wordsOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Other ways to say a sentence, the closest first, by a SimBERT model. There are none if it is sure of none. */
export async function paraphrase(text: string, options: ParaphraseOptions): Promise<Paraphrase[]> {
  checkTexts([text]);
  const {
    encoder,
    top,
    samples,
    threads = availableParallelism(),
    ...run
  } = parseOptions(paraphraseOptions, options);
  if (!text.trim()) throw new InputError("paraphrase.blank");
  const model = await loadedWriter(encoder, run);
  const [sequencer, spell] = [new Sequencer(model), speller(model)];
  const original = sequencer.tokensOf(text);
  const most = Math.min(MOST_TOKENS, sequencer.roomInPair);
  if (original.length > most) throw new InputError("paraphrase.tooLong", { tokens: original.length, most });

  const source = sequencer.sequence(original);
  const keyTokens = keyWordsOf(text).flatMap((word) => sequencer.tokensOf(word));
  const longest = Math.min(sequencer.roomInPair, 2 * original.length + 4);
  const seen = new Set(["", wordsOf(text), wordsOf(spell(original))]);
  const decoder = await openDecoder(model, threads);
  try {
    const written = await searchTexts(model, decoder, source, { ...run, width: samples, longest, keyTokens });
    const fluent = written
      .filter(({ likelihoods }) => Math.min(...likelihoods) >= LEAST_FLUENT)
      .map(({ tokens }) => ({
        tokens,
        sequence: sequencer.sequence(tokens),
        text: casedLike(text, spell(tokens)),
      }))
      .filter((each) => keepsFacts(text, each.text) && !hasNewSlip(text, each.text))
      .filter((each) => !seen.has(wordsOf(each.text)) && seen.add(wordsOf(each.text)));
    const vectors = await vectorsOf(model, [source, ...fluent.map(({ sequence }) => sequence)], {
      ...run,
      threads,
    });
    const ranked = fluent
      .map((each, at) => ({ ...each, score: dot(rowOf(vectors, 0), rowOf(vectors, at + 1)) }))
      .sort((a, b) => b.score - a.score);

    const found: Paraphrase[] = [];
    for (const [at, { tokens, sequence, ...each }] of ranked.entries()) {
      await checkpoint(run, "Checking", at, ranked.length);
      const back = await likelihoodsOf(model, decoder, sequence, original);
      const isClose = lostCount(keyTokens, tokens) <= LEAST_FAITHFUL.lostShare * keyTokens.length;
      if (sum(back) / back.length >= LEAST_FAITHFUL[isClose ? "close" : "loose"]) found.push(each);
      if (found.length === top) break;
    }
    if (found.length === 0) notify(run, "paraphrase.none");
    return found;
  } finally {
    await decoder.release();
  }
}
