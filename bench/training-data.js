import { randomSource } from "../dist/core/random.js";
import { shuffled } from "../dist/training/batches.js";
import { sentencesOf } from "./sentence-pairs.js";
import { readRecords } from "./support.js";

export const DISTILBERT = "distilbert/distilbert-base-uncased";
/** One epoch of 60 batches, which is what two cores allow for every method and the peer. */
export const EXAMPLES = 60 * 64;

export const sampleOf = (items, count) => shuffled(items, randomSource(0)).slice(0, count);

/** STS-B's test pairs, and what there is to train on that has no sentence of its dev or test pairs. */
export function trainingData(pathOf, language) {
  const [train, dev, test] = ["train", "dev", "test"].map((split) =>
    readRecords(pathOf(`${language}/stsb-${split}`)),
  );
  const keyOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const held = new Set(sentencesOf([...dev, ...test]).map(keyOf));
  const isUnseen = (...texts) => !texts.some((text) => held.has(keyOf(text)));
  const triplets = language === "en" ? readRecords(pathOf("en/snli-triplets")) : [];
  return {
    test,
    sentences: [...new Set(sentencesOf(train))].filter((text) => isUnseen(text)),
    pairs: train.filter(({ a, b }) => isUnseen(a, b)),
    triplets: triplets
      .filter(({ anchor, positive, negative }) => isUnseen(anchor, positive, negative))
      .map(({ anchor, positive, negative }) => ({ a: anchor, b: positive, negative })),
  };
}
