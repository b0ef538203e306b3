import { availableParallelism } from "node:os";
import { InputError } from "../core/errors.ts";
import { dot, rowOf } from "../core/matrix.ts";
import { checkTexts, parseOptions } from "../core/options.ts";
import { notify } from "../core/run.ts";
import { Sequencer } from "../encoders/transformer/trainable/sequences.ts";
import { vectorsOf } from "../encoders/transformer/trainable/vectors.ts";
import { openWriter } from "../encoders/transformer/trainable/writer.ts";
import { type ParaphraseOptions, paraphraseOptions } from "./options.ts";
import { sampleTexts } from "./sample.ts";
import { speller } from "./spelling.ts";

export interface Paraphrase {
  readonly text: string;
  /** Its cosine with the original. */
  readonly score: number;
}

const MOST_TOKENS = 128;

/** Texts that differ only in case or punctuation are the same. */
const wordsOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Other ways to say a sentence, the closest first, as written and ranked by a SimBERT model. */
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
  const model = await openWriter(encoder, undefined, run);
  if (model.isHeadNew) throw new InputError("paraphrase.cannotWrite", { model: encoder });
  const sequencer = new Sequencer(model);
  const tokens = sequencer.tokensOf(text);
  const most = Math.min(MOST_TOKENS, sequencer.roomInPair);
  if (tokens.length > most) throw new InputError("paraphrase.tooLong", { tokens: tokens.length, most });

  const source = sequencer.sequence(tokens);
  const longest = Math.min(sequencer.roomInPair, 2 * tokens.length + 10);
  const spell = speller(model);
  const seen = new Set(["", wordsOf(text), wordsOf(spell(tokens))]);
  const written = (await sampleTexts(model, source, { ...run, samples, longest, threads })).filter((ids) => {
    const words = wordsOf(spell(ids));
    return !seen.has(words) && seen.add(words);
  });
  if (written.length === 0) notify(run, "paraphrase.none");

  const sequences = [source, ...written.map((ids) => sequencer.sequence(ids))];
  const vectors = await vectorsOf(model, sequences, { ...run, threads });
  return written
    .map((ids, index) => ({ text: spell(ids), score: dot(rowOf(vectors, 0), rowOf(vectors, index + 1)) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, top);
}
