import { balancedRanges, TaskGroup } from "../../compute/parallel.ts";
import { sum } from "../../core/arrays.ts";
import { IntList } from "../../core/int-list.ts";
import { rowOf, zeros } from "../../core/matrix.ts";
import { scramble } from "../../core/random.ts";
import { checkpoint } from "../../core/run.ts";
import { share, sharedInts } from "../../core/shared.ts";
import { pickSparseRows } from "../../core/sparse.ts";
import type { BagOfWords } from "./bag-of-words.ts";
import { type Chain, recount, sampler } from "./gibbs.ts";
import { assignByShares, type Mixture, type MixtureTask } from "./mixture.ts";
import { factorize } from "./nmf.ts";

const SWEEPS = 40;
/** The documents' shares are summed over this many sweeps at the end. */
const KEPT_SWEEPS = 12;
const START_TOLERANCE = 0.03;
/** At 1 words rank by probability, and the commonest lead every topic (Sievert and Shirley, 2014). */
const RELEVANCE = 0.6;
const DRAWS_PER_MS = 3e5;

/**
 * Latent Dirichlet allocation (Blei, Ng and Jordan, 2003) by Gibbs sampling. The chain starts from a rough NMF: from
 * a random start it needs many times the sweeps, and often stays with two subjects in one topic.
 */
export async function lda({ bag, rows, topics, settings }: MixtureTask): Promise<Mixture> {
  const rough = await factorize(pickSparseRows(bag.weights, rows), topics, START_TOLERANCE, settings);
  const chain = startChain(bag, rows, assignByShares(rough.documents, topics).labels, topics);
  const group = new TaskGroup(settings, (SWEEPS * chain.words.length * topics) / DRAWS_PER_MS);
  const parts = balancedRanges(chain.offsets, group.size);
  let totals = recount(chain);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    await checkpoint(settings, "Sampling", sweep, SWEEPS);
    const seed = scramble(scramble(settings.seed + 1) + sweep);
    const isKept = sweep >= SWEEPS - KEPT_SWEEPS;
    await group.map(
      sampler,
      parts.map((part) => ({ ...chain, totals, seed, isKept, ...part })),
    );
    totals = recount(chain);
  }

  const scoreOf = (topic: number, word: number) => {
    const counts = rowOf(chain.wordTopics, word);
    return counts[topic] / (totals[topic] || 1) / (sum(counts) / chain.words.length) ** (1 - RELEVANCE);
  };
  return { topics, shares: chain.shares, scoreOf };
}

/** Every token starts in its document's topic. */
function startChain(
  { corpus, terms }: BagOfWords,
  rows: readonly number[],
  labels: Int32Array,
  topics: number,
): Chain {
  const wordOfTerm = new Int32Array(corpus.terms.length).fill(-1);
  for (const [word, term] of terms.entries()) wordOfTerm[term] = word;
  const offsets = sharedInts(rows.length + 1);
  const words = new IntList();
  for (const [row, text] of rows.entries()) {
    for (let at = corpus.offsets[text]; at < corpus.offsets[text + 1]; at++) {
      const word = wordOfTerm[corpus.tokens[at]];
      if (word >= 0) words.push(word);
    }
    offsets[row + 1] = words.length;
  }
  const drawn = sharedInts(words.length);
  for (const [row, label] of labels.entries()) drawn.fill(Math.max(0, label), offsets[row], offsets[row + 1]);
  return {
    offsets,
    words: share(words.view()),
    drawn,
    wordTopics: zeros(terms.length, topics),
    shares: zeros(rows.length, topics),
  };
}
