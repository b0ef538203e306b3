/** The one scorer. It gives the fit its last word, and is all that `assign` and `--update` ask. */
import { mapBlocks } from "../../compute/blocks.ts";
import { argmax, labelSizes, range } from "../../core/arrays.ts";
import { type Matrix, rowOf, zeros } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import { sliceSparseRows } from "../../core/sparse.ts";
import { columnProduct, shareVectors, sliceVectors, sumsByLabel, valuesOf } from "../../core/vectors.ts";
import {
  affinitiesOf,
  ownCosines,
  SHARPNESS,
  squaredColumnLengths,
  type Tables,
  TILE,
  tablesOf,
} from "./affinity.ts";
import type { Evidence } from "./evidence.ts";
import { enlarged } from "./space.ts";

/** What groups of texts add up to, a column a group. */
export interface Profiles {
  /** The sums of their vectors. */
  readonly centres: Matrix;
  /** The sums of their words' weights, a row a feature. */
  readonly weights?: Matrix;
  /** How many texts each has. */
  readonly sizes: readonly number[];
  /** Added to each one's affinity. */
  readonly biases?: readonly number[];
  /** A text that is less close than this to its best profile has no topic. */
  readonly floor: number;
}

export interface Scorer {
  readonly profiles: Profiles;
  /** The topic of each profile. A merged topic keeps those of its parts, so that merging moves no text. */
  readonly owners: readonly number[];
}

export interface Verdicts {
  /** Each text's best profile, or -1 if it fits none. */
  readonly profiles: Int32Array;
  /** How clearly that profile's topic beats the other topics. */
  readonly confidences: Float32Array;
}

/** The floor lies a margin under all but a few of the fitted texts. */
const FLOOR = { quantile: 0.025, wordMargin: 0.85, ofMedian: 0.4, vectorMargin: 0.1 };
const MOST_AFFINITIES = 4_000_000;

/** The profiles of `count` groups, where `groups` has each text's, or -1. */
export function learnProfiles(evidence: Evidence, groups: Int32Array, count: number): Profiles {
  const { vectors, words } = evidence;
  const sizes = labelSizes(groups);
  return {
    centres: sumsByLabel(vectors, groups, zeros(vectors.cols, count)),
    weights: words && sumsByLabel(words, groups, zeros(words.cols, count)),
    sizes: range(count).map((group) => sizes[group] ?? 0),
    floor: floorOf(evidence, groups),
  };
}

/** Profiles that have also learnt from more texts, whose evidence may have more features. */
export function growProfiles(old: Profiles, evidence: Evidence, groups: Int32Array, count: number): Profiles {
  const added = learnProfiles(evidence, groups, count);
  const plus = (before: Matrix, after: Matrix) => {
    const total = enlarged(before, after.rows, after.cols);
    for (const [at, value] of after.data.entries()) total.data[at] += value;
    return total;
  };
  return {
    centres: plus(old.centres, added.centres),
    weights: old.weights && added.weights && plus(old.weights, added.weights),
    sizes: added.sizes.map((size, group) => size + (old.sizes[group] ?? 0)),
    biases: old.biases,
    floor: old.floor,
  };
}

/** From how close each text is to the rest of its group. */
function floorOf({ vectors, words, familiarity }: Evidence, groups: Int32Array): number {
  const closeness = ownCosines(words ?? vectors, groups)
    .map((cosine, row) => cosine * (familiarity?.[row] ?? 1))
    .filter((_, row) => groups[row] >= 0)
    .sort();
  const [low, median] = [FLOOR.quantile, 0.5].map(
    (share) => closeness[Math.floor(share * closeness.length)] ?? 0,
  );
  if (words) return Math.min(FLOOR.wordMargin * low, FLOOR.ofMedian * median);
  // The margin is a share of the way to 1, since some encoders give all texts high cosines.
  return Math.min(low - FLOOR.vectorMargin * (1 - low), 1 - FLOOR.vectorMargin);
}

interface Prepared extends Tables {
  /** The sums that closeness is judged by, and their squared lengths. */
  readonly near: { readonly sums: Matrix; readonly squares: Float64Array };
}

/** Only saves time when a model assigns many batches. */
const preparedCache = new WeakMap<Profiles, Prepared>();

function prepare(profiles: Profiles): Prepared {
  const sums = profiles.weights ?? profiles.centres;
  const prepared = preparedCache.get(profiles) ?? {
    ...tablesOf(profiles),
    near: { sums, squares: squaredColumnLengths(sums) },
  };
  preparedCache.set(profiles, prepared);
  return prepared;
}

const cosineOf = ({ near }: Prepared, { vectors, words }: Evidence, row: number, profile: number) =>
  columnProduct(words ?? vectors, row, near.sums, profile) / (Math.sqrt(near.squares[profile]) || 1);

/** One text's cosine to each profile. */
export function cosinesTo(profiles: Profiles, evidence: Evidence, row: number): number[] {
  return profiles.sizes.map((_, profile) => cosineOf(prepare(profiles), evidence, row, profile));
}

export async function score(
  { profiles, owners }: Scorer,
  evidence: Evidence,
  run: RunOptions,
): Promise<Verdicts> {
  const { words, familiarity } = evidence;
  const [vectors, tables] = [shareVectors(evidence.vectors), prepare(profiles)];
  const { rows } = vectors;
  const all = { profiles: new Int32Array(rows).fill(-1), confidences: new Float32Array(rows) };
  if (owners.length === 0) return all;
  const parts = await mapBlocks(
    { module: import.meta.url, run: scoreBlock, isQuick: true },
    {
      rows,
      estimatedMs: (words?.values.length ?? 0) * 1e-4 + rows * owners.length * 2e-5,
      mostRows: MOST_AFFINITIES / owners.length,
      multipleOf: TILE,
      taskFor: ({ start, end }) => ({
        tables,
        owners,
        sizes: profiles.sizes,
        biases: profiles.biases,
        floor: Math.max(0, profiles.floor),
        vectors: sliceVectors(vectors, start, end),
        words: words && sliceSparseRows(words, start, end),
        familiarity: familiarity?.slice(start, end),
      }),
    },
    { threads: run.threads, signal: run.signal },
  );
  let start = 0;
  for (const part of parts) {
    all.profiles.set(part.profiles, start);
    all.confidences.set(part.confidences, start);
    start += part.profiles.length;
  }
  return all;
}

type Block = Evidence &
  Pick<Scorer, "owners"> &
  Pick<Profiles, "sizes" | "biases" | "floor"> & { readonly tables: Prepared };

export async function scoreBlock({
  tables,
  owners,
  sizes,
  biases = [],
  floor,
  ...evidence
}: Block): Promise<Verdicts> {
  const { rows } = evidence.vectors;
  const [profiles, confidences] = [new Int32Array(rows).fill(-1), new Float32Array(rows)];
  const affinities = await affinitiesOf(evidence, profiles, tables);
  const empty = range(sizes.length).filter((profile) => sizes[profile] === 0);
  for (let row = 0; row < rows; row++) {
    if (!valuesOf(evidence.words ?? evidence.vectors, row).some(Boolean)) continue;
    const own = rowOf(affinities, row);
    for (let profile = 0; profile < biases.length; profile++) own[profile] += biases[profile];
    for (const profile of empty) own[profile] = -Infinity;
    const best = argmax(own);
    if (cosineOf(tables, evidence, row, best) * (evidence.familiarity?.[row] ?? 1) <= floor) continue;
    let [forTopic, forAll] = [0, 0];
    for (let profile = 0; profile < own.length; profile++) {
      const odds = Math.exp(SHARPNESS * (own[profile] - own[best]));
      forAll += odds;
      if (owners[profile] === owners[best]) forTopic += odds;
    }
    profiles[row] = best;
    confidences[row] = forTopic / forAll;
  }
  return { profiles, confidences };
}
