import { groupsOf, range } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import type { Matrix } from "../core/matrix.ts";
import { Numbering } from "../core/numbering.ts";
import { OptionError, parseOptions } from "../core/options.ts";
import { randomSource } from "../core/random.ts";
import { forEachWithBreaks, type RunOptions, runOf } from "../core/run.ts";
import { UnionFind } from "../core/union-find.ts";
import { isSparse } from "../core/vectors.ts";
import { encodeWith, loadIfFixed } from "../encoders/choice.ts";
import type { Encoder } from "../encoders/encoder.ts";
import { fullTexts } from "../text/document.ts";
import { shuffled } from "../training/batches.ts";
import { compare } from "./model/comparison.ts";
import { Embeddings, exampleOf, widthsOf } from "./model/example.ts";
import { fitMatcher, type Labelled, logOddsOf } from "./model/fit.ts";
import { designOptions, type Matcher, type Reader } from "./model/matcher.ts";
import { type LabelledPair, type MatcherTrainingOptions, matcherTrainingOptions } from "./options.ts";
import { type ArticlePair, comparable, partsOfPair, readPair } from "./pairs.ts";

export interface TrainedMatcher extends Matcher {
  /** How it fares on the pairs that it was not fitted to. */
  readonly dev: { pairs: number; accuracy: number };
}

const FEWEST_OF_A_LABEL = 10;
const HELD_OUT = 0.2;

/** Fits a matcher to pairs of articles that are labelled as matching or not. */
export async function trainMatcher(
  pairs: readonly LabelledPair[],
  options: MatcherTrainingOptions = {},
): Promise<TrainedMatcher> {
  const settings = parseOptions(matcherTrainingOptions, options);
  const { stopWords, dictionary, epochs } = settings;
  const run = runOf(settings);
  checkPairs(pairs, false, FEWEST_OF_A_LABEL);
  if (settings.dev) checkPairs(settings.dev, true, 1);
  for (const part of ["wordVectors", "communities", "oneConcept"] as const)
    if (settings[part] && !settings.graph) throw new OptionError(part, "matcher.needsGraph");

  const texts = [...new Set(fullTexts(pairs.flatMap(({ a, b }) => [a, b])))];
  const reader: Reader = {
    design: designOptions.parse(settings),
    stopWords,
    dictionary,
    ...(settings.wordVectors && {
      wordVectors: await denseEncoder(settings.wordVectors, texts, { ...settings, encoderModel: undefined }),
    }),
    ...(settings.encoder && { encoder: await denseEncoder(settings.encoder, texts, settings) }),
  };
  if (!Object.values(widthsOf(reader)).some(Boolean)) throw new InputError("matcher.noParts");

  const [taught, held] = settings.dev ? [pairs, settings.dev] : holdOut(pairs, settings.seed);
  const [examples, dev] = [await examplesOf(taught, reader, run), await examplesOf(held, reader, run)];
  const matcher = await fitMatcher(examples, dev, reader, { epochs, ...run });
  const right = (await logOddsOf(matcher, dev)).filter((logit, at) => +(logit >= 0) === dev[at].label);
  return { ...matcher, dev: { pairs: dev.length, accuracy: right.length / dev.length } };
}

export async function examplesOf(
  pairs: readonly LabelledPair[],
  reader: Reader,
  run: RunOptions,
): Promise<Labelled[]> {
  const read: ArticlePair[] = [];
  await forEachWithBreaks(pairs.map(partsOfPair), run, "Reading articles", (parts) => {
    read.push(readPair(parts, reader));
  });
  const embeddings = new Embeddings();
  await embeddings.add(read.flat(), reader, run);
  const examples: Labelled[] = [];
  await forEachWithBreaks(read, run, "Comparing articles", (pair, at) => {
    examples.push({
      ...exampleOf(compare(...comparable(pair)), reader, embeddings),
      label: Number(pairs[at].label),
    });
  });
  return examples;
}

function checkPairs(pairs: readonly LabelledPair[], isDev: boolean, fewest: number): void {
  if (!Array.isArray(pairs)) throw new InputError("matcher.notLabelled");
  pairs.forEach(partsOfPair);
  const odd = pairs.findIndex(({ label }) => ![true, false, 0, 1].includes(label));
  if (odd >= 0) throw new InputError("matcher.oddLabel", { pair: odd + 1, label: String(pairs[odd].label) });
  const matching = pairs.filter(({ label }) => label).length;
  if (Math.min(matching, pairs.length - matching) >= fewest) return;
  throw new InputError("matcher.fewLabels", { isDev, fewest, matching, others: pairs.length - matching });
}

async function denseEncoder(
  choice: string | Encoder,
  texts: string[],
  options: Parameters<typeof loadIfFixed>[2],
) {
  const fixed = await loadIfFixed(choice, texts, options);
  const { encoder, vectors } = await encodeWith(
    fixed,
    typeof fixed === "string" ? texts : texts.slice(0, 1),
    options,
  );
  if (isSparse(vectors)) throw new InputError("matcher.hasTfidf");
  return encoder as Encoder<Matrix>;
}

/**
 * Sets some pairs aside. Where pairs form separate groups, whole groups go, so that scores are calibrated on
 * articles that training never saw.
 */
function holdOut(pairs: readonly LabelledPair[], seed: number): LabelledPair[][] {
  const articles = new Numbering();
  const ends = pairs.map(({ a, b }) => fullTexts([a, b]).map((text) => articles.idOf(text)));
  const sets = new UnionFind(articles.keys.length);
  for (const [a, b] of ends) sets.union(a, b);
  const random = randomSource(seed);
  const wanted = HELD_OUT * pairs.length;
  const groups = groupsOf(ends.map(([a]) => sets.find(a)));
  const held = new Set<number>();
  for (const group of shuffled(groups, random))
    if (held.size < wanted && held.size + group.length <= 1.5 * wanted) for (const at of group) held.add(at);

  const split = () => [false, true].map((isHeld) => pairs.filter((_, at) => held.has(at) === isHeld));
  const hasBothLabels = (part: LabelledPair[]) => new Set(part.map(({ label }) => Number(label))).size === 2;
  if (held.size >= wanted / 2 && split().every(hasBothLabels)) return split();
  held.clear();
  const byLabel = shuffled(range(pairs.length), random).sort(
    (x, y) => Number(pairs[x].label) - Number(pairs[y].label),
  );
  for (let at = 0; at < byLabel.length; at += 1 / HELD_OUT) held.add(byLabel[at]);
  return split();
}
