import {
  compileNetwork,
  denseWeights,
  filledTensor,
  type Network,
  type Weights,
} from "../../compute/gradients/network.ts";
import { matrixOf, tensorOf, type Value } from "../../compute/graph.ts";
import { rangesOf } from "../../compute/parallel.ts";
import { range, topIndices } from "../../core/arrays.ts";
import { type Matrix, normalizeRows, pickRows, rowOf, zeros } from "../../core/matrix.ts";
import { OptionError } from "../../core/options.ts";
import { runOf } from "../../core/run.ts";
import { isSparse } from "../../core/vectors.ts";
import { stepsPerEpoch } from "../../training/batches.ts";
import { type Lesson, train } from "../../training/loop.ts";
import { columnMoments } from "../../training/moments.ts";
import { constantRate } from "../../training/schedules.ts";
import type { BagOfWords } from "./bag-of-words.ts";
import type { Mixture, MixtureTask } from "./mixture.ts";

const WORDS = 2000;
const HIDDEN = 100;
const DROPOUT = 0.2;
const EPSILON = 1e-5;
const [BATCH, EPOCHS, RATE] = [64, 100, 0.002];
/** A small corpus needs more epochs than the paper's to settle, and a large one fewer. */
const [FEWEST_STEPS, MOST_STEPS] = [500, 3500];

/** The combined topic model (Bianchi, Terragni and Hovy, 2021): ProdLDA that reads a text's vector beside its words. */
export async function ctm({ bag, rows, topics, evidence, settings }: MixtureTask): Promise<Mixture> {
  const { vectors } = await evidence();
  if (isSparse(vectors)) throw new OptionError("encoder", "discovery.needsDenseVectors", { method: "ctm" });
  const { columnOfWord, countsOf, background } = commonWords(bag);
  const documentsOf = (examples: readonly number[]) => {
    const own = examples.map((example) => rows[example]);
    return { counts: countsOf(own), vectors: normalizeRows(pickRows(vectors, own)) };
  };
  const lesson = ctmLesson(rows.length, documentsOf, {
    topics,
    background,
    seed: settings.seed,
    dropout: DROPOUT,
  });
  const steps = Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, EPOCHS * stepsPerEpoch(rows.length, BATCH)));
  const optimizer = { rate: RATE, betas: [0.99, 0.99], clip: Infinity, schedule: constantRate } as const;
  await train(lesson, { ...runOf(settings), ...optimizer, threads: 1, steps, batchSize: BATCH });

  const program = await compileNetwork(lesson.weights, (network) => network.dense(encode(network), "mean"));
  const means = zeros(rows.length, topics);
  for (const { start, end } of rangesOf(rows.length, 1024)) {
    const examples = range(end - start).map((at) => start + at);
    means.data.set((await program.run(lesson.batch(examples, () => 0.5))).data, start * topics);
  }
  await program.release();
  const words = matrixOf(lesson.weights["words.weight"]);
  // The weights alone would favour words that few of the topic's documents have.
  const scoreOf = (topic: number, word: number, share: number) =>
    columnOfWord[word] < 0 ? 0 : Math.max(0, rowOf(words, columnOfWord[word])[topic]) * Math.sqrt(share);
  return { topics, shares: sharesOf(means), scoreOf };
}

/** The words that most documents have, and a function that counts them in some documents. */
function commonWords({ corpus, weights, terms }: BagOfWords) {
  const documents = new Int32Array(terms.length);
  for (const word of weights.columns) documents[word]++;
  const columnOfWord = new Int32Array(terms.length).fill(-1);
  const columnOfTerm = new Int32Array(corpus.terms.length).fill(-1);
  const kept = topIndices(documents, WORDS);
  for (const [column, word] of kept.entries()) columnOfWord[word] = columnOfTerm[terms[word]] = column;
  function countsOf(rows: readonly number[]): Matrix {
    const counts = matrixOf(filledTensor([rows.length, kept.length]));
    for (const [index, row] of rows.entries()) {
      for (let at = corpus.offsets[row]; at < corpus.offsets[row + 1]; at++) {
        const column = columnOfTerm[corpus.tokens[at]];
        if (column >= 0) counts.data[index * counts.cols + column]++;
      }
    }
    // A word that a document repeats is not that many pieces of evidence.
    for (let at = 0; at < counts.data.length; at++)
      if (counts.data[at] > 1) counts.data[at] = 1 + Math.log(counts.data[at]);
    return counts;
  }
  const background = Float32Array.from(kept, (word) => Math.log(documents[word]));
  return { columnOfWord, countsOf, background };
}

function encode(network: Network): Value {
  const first = network.addAll(
    ...["counts", "vectors"].map((input) => network.dense(network.input(input), input)),
  );
  return network.softplus(network.dense(network.softplus(first), "hidden"));
}

/**
 * A variational autoencoder of word counts, whose code is a document's mix of topics. As in Scholar (Card, Tan and
 * Smith, 2018), each word has a fixed `background` logit. Without it, topics are spent on which words are common.
 */
export function ctmLesson(
  examples: number,
  documentsOf: (examples: readonly number[]) => { counts: Matrix; vectors: Matrix },
  {
    topics,
    background,
    seed,
    dropout,
  }: { topics: number; background: Float32Array; seed: number; dropout: number },
): Lesson {
  const sample = documentsOf([0]);
  const weights: Weights = {
    ...denseWeights("counts", sample.counts.cols, HIDDEN, seed),
    ...denseWeights("vectors", sample.vectors.cols, HIDDEN, seed),
    ...denseWeights("hidden", HIDDEN, HIDDEN, seed),
    ...denseWeights("mean", HIDDEN, topics, seed),
    ...denseWeights("logVariance", HIDDEN, topics, seed),
    "words.weight": denseWeights("words", topics, sample.counts.cols, seed)["words.weight"],
    priorMean: filledTensor([topics]),
    priorLogVariance: filledTensor([topics], Math.log(Math.max(0.5, 1 - 1 / topics))),
  };
  // Glorot's scale, which the original uses here. Larger first weights would stay as noise in the topics' words.
  const { data } = weights["words.weight"];
  for (let at = 0; at < data.length; at++)
    data[at] *= Math.sqrt((6 * topics) / (topics + sample.counts.cols));
  return {
    weights,
    examples,
    // A document's loss grows with its length.
    isUneven: true,
    loss(n) {
      const hidden = n.dropout(encode(n), dropout);
      const [mean, logVariance] = ["mean", "logVariance"].map((name) =>
        n.standardize(n.dense(hidden, name), 0, EPSILON),
      );
      const code = n.addAll(mean, n.mul(n.input("noise"), n.exp(n.mul(logVariance, 0.5))));
      const logits = n.standardize(n.dense(n.dropout(n.softmax(code), dropout), "words"), 0, EPSILON);
      const likelihood = n.sum(
        n.mul(n.logSoftmax(n.add(logits, n.constant(background))), n.input("counts")),
        1,
      );

      const prior = n.weight("priorLogVariance");
      const spread = n.div(
        n.addAll(n.exp(logVariance), n.square(n.sub(mean, n.weight("priorMean")))),
        n.exp(prior),
      );
      const divergence = n.mul(n.sum(n.sub(n.sub(spread, 1), n.sub(logVariance, prior)), 1), 0.5);
      return n.mean(n.sub(divergence, likelihood));
    },
    batch(members, random) {
      const { counts, vectors } = documentsOf(members);
      const noise = filledTensor([members.length, topics]);
      for (let at = 0; at < noise.data.length; at++)
        noise.data[at] = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
      return { counts: tensorOf(counts), vectors: tensorOf(vectors), noise };
    },
  };
}

/** Each document's mix, on any scale: the batch normalization of training, done over the whole corpus, then exp. */
function sharesOf(means: Matrix): Matrix {
  const moments = columnMoments(means);
  const data = means.data.map((value, at) => {
    const { mean, variance } = moments[at % means.cols];
    return Math.exp(Math.min(30, (value - mean) / Math.sqrt(variance + EPSILON)));
  });
  return { ...means, data };
}
