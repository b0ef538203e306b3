/** The automatic rule for a paraphrase. It uses only models that had no part in writing or choosing it. */
import { sum } from "../dist/core/arrays.js";
import { dot, normalizeRows, rowOf } from "../dist/core/matrix.js";
import { plainModelFor } from "../dist/encoders/neural.js";
import { Sequencer } from "../dist/encoders/transformer/trainable/sequences.js";
import { openWriter } from "../dist/encoders/transformer/trainable/writer.js";
import { loadEncoder } from "../dist/index.js";
import { openDecoder } from "../dist/paraphrase/decoder.js";

const LEAST_COSINE = 0.85;
/** How far a paraphrase's mean pseudo-log-likelihood may fall below its question's. */
const MOST_FLUENCY_LOST = 1;

const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Makes a function that says whether a text differs from its question, means the same and is as fluent. */
export async function paraphraseJudge(questions, threads) {
  const encoder = await loadEncoder("neural", { sample: questions, precision: "fp32", threads });
  const model = await openWriter(plainModelFor(questions), undefined, {});
  const [sequencer, decoder] = [new Sequencer(model), await openDecoder(model, threads)];

  async function fluencyOf(text) {
    const [tokens, reader] = [sequencer.tokensOf(text), decoder.start()];
    // A path that ends at the masked token asks the head about it.
    const paths = tokens.map((_, at) =>
      reader
        .addSource(sequencer.sequence(tokens.with(at, model.vocabulary["[MASK]"])))
        .slice(0, sequencer.lead.length + at + 1),
    );
    const predicted = await reader.predict(paths);
    return sum(tokens.map((id, at) => predicted[at][id])) / tokens.length;
  }

  return async (question, text) => {
    if (text === undefined || lettersOf(text) === lettersOf(question)) return false;
    const vectors = normalizeRows(await encoder.encode([question, text]));
    if (dot(rowOf(vectors, 0), rowOf(vectors, 1)) < LEAST_COSINE) return false;
    return (await fluencyOf(text)) >= (await fluencyOf(question)) - MOST_FLUENCY_LOST;
  };
}
