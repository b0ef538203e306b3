/** The one scorer. It gives the fit its last word, and is all that `assign` and `--update` ask. */
import { mapBlocks } from "../../compute/blocks.ts";
import type { Executor } from "../../compute/stream.ts";
import { argmax, labelSizes, range, sum } from "../../core/arrays.ts";
import { addScaled, type Matrix, rowOf, zeros } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import { rowSums } from "../../core/sparse.ts";
import { columnProduct, shareVectors, sumsByLabel, valuesOf } from "../../core/vectors.ts";
import {
  affinitiesOf,
  blocksOf,
  massesOf,
  ownCosines,
  SHARPNESS,
  squaredColumnLengths,
  type Tables,
  tablesOf,
  unitOf,
} from "./affinity.ts";
import { type Evidence, sliceEvidence } from "./evidence.ts";
import { enlarged } from "./space.ts";

/** What groups of texts add up to, a column a group. */
export interface Profiles {
  /** The sums of their vectors. */
  readonly centres: Matrix;
  /** The sums of their words' weights, a row a feature. */
  readonly weights?: Matrix;
  /** The totals of those weights, a row a language, where texts are told apart by language. */
  readonly masses?: Matrix;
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

export interface Scores extends Verdicts {
  /** How close each text is to its best profile: what the floor is compared with. */
  readonly closeness: Float32Array;
}

/** Below this share of the texts a topic is rare, and loses this much cosine for each factor of e. */
const RARE = { share: 0.02, bias: 0.07 };
/** A cosine more makes a topic e to the `sharpness` times as likely. "None of these" has the cosine `none`. */
const ODDS = { sharpness: 10, none: 0.25 };
/** The floor lies a margin under all but a few of the fitted texts. */
const FLOOR = { quantile: 0.01, wordMargin: 0.85, ofMedian: 0.4, vectorMargin: 0.1 };

/** The profiles of `count` groups, where `groups` has each text's, or -1. */
export function learnProfiles(evidence: Evidence, groups: Int32Array, count: number): Profiles {
  return { ...sumProfiles(evidence, groups, count), floor: floorOf(evidence, groups) };
}

/** The same with no floor, so that a text takes the best of them however poorly it fits. */
export function sumProfiles(evidence: Evidence, groups: Int32Array, count: number): Profiles {
  const { vectors, words, languages } = evidence;
  const sizes = labelSizes(groups);
  return {
    centres: sumsByLabel(vectors, groups, zeros(vectors.cols, count)),
    weights: words && sumsByLabel(words, groups, zeros(words.cols, count)),
    masses: words && languages && massesOf(rowSums(words), languages, groups, count),
    sizes: range(count).map((group) => sizes[group] ?? 0),
    floor: 0,
  };
}

/** Profiles that have also learnt from more texts, whose evidence may have more features. */
export function growProfiles(old: Profiles, evidence: Evidence, groups: Int32Array, count: number): Profiles {
  const added = sumProfiles(evidence, groups, count);
  const plus = (before: Matrix, after: Matrix) => {
    const total = enlarged(before, after.rows, after.cols);
    addScaled(total.data, after.data, 1);
    return total;
  };
  return {
    centres: plus(old.centres, added.centres),
    weights: old.weights && added.weights && plus(old.weights, added.weights),
    masses: old.masses && added.masses && plus(old.masses, added.masses),
    sizes: added.sizes.map((size, group) => size + (old.sizes[group] ?? 0)),
    biases: old.biases,
    floor: old.floor,
  };
}

/** What closeness to a topic is judged by. LSA alone would find any text close to something, so there it is the words. */
const nearOf = ({ vectors, words, familiarity }: Evidence) => (familiarity && words) || vectors;

/** From how close each text is to the rest of its group. */
function floorOf(evidence: Evidence, groups: Int32Array): number {
  const { words, familiarity } = evidence;
  const closeness = ownCosines(nearOf(evidence), groups)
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

function prepare(profiles: Profiles, { familiarity }: Evidence): Prepared {
  const sums = (familiarity && profiles.weights) || profiles.centres;
  const prepared = preparedCache.get(profiles) ?? {
    ...tablesOf(profiles),
    near: { sums, squares: squaredColumnLengths(sums) },
  };
  preparedCache.set(profiles, prepared);
  return prepared;
}

const cosineOf = ({ near }: Prepared, evidence: Evidence, row: number, profile: number) =>
  columnProduct(nearOf(evidence), row, near.sums, profile) / (Math.sqrt(near.squares[profile]) || 1);

/** One text's cosine to each profile. */
export function cosinesTo(profiles: Profiles, evidence: Evidence, row: number): number[] {
  return profiles.sizes.map((_, profile) => cosineOf(prepare(profiles, evidence), evidence, row, profile));
}

export async function score(
  { profiles, owners }: Scorer,
  evidence: Evidence,
  run: RunOptions,
  executor?: Executor,
): Promise<Scores> {
  const [vectors, tables] = [shareVectors(evidence.vectors), prepare(profiles, evidence)];
  const { rows } = vectors;
  const all = {
    profiles: new Int32Array(rows).fill(-1),
    confidences: new Float32Array(rows),
    closeness: new Float32Array(rows),
  };
  if (owners.length === 0) return all;
  const parts = await mapBlocks(
    { module: import.meta.url, run: scoreBlock, isQuick: true },
    {
      ...blocksOf(evidence, owners.length),
      taskFor: ({ start, end }) => ({
        tables,
        owners,
        sizes: profiles.sizes,
        biases: profiles.biases ?? rarityBiases(profiles.sizes, evidence),
        floor: Math.max(0, profiles.floor),
        ...sliceEvidence({ ...evidence, vectors }, start, end),
      }),
    },
    { threads: run.threads, signal: run.signal, executor },
  );
  let start = 0;
  for (const part of parts) {
    all.profiles.set(part.profiles, start);
    all.confidences.set(part.confidences, start);
    all.closeness.set(part.closeness, start);
    start += part.profiles.length;
  }
  return all;
}

/**
 * How affinities become a confidence. A topic competes with the others and with "none of these", so a text that fits
 * only its topic, but poorly, is doubtful too. A model of words alone keeps the scale of format 1.
 */
function oddsFor(evidence: Evidence) {
  if (evidence.knownShares) return { sharpness: SHARPNESS, none: -Infinity };
  const unit = unitOf(evidence);
  return { sharpness: ODDS.sharpness / unit, none: ODDS.none * unit };
}

/** A rare topic needs a better fit, or it would fill with the many texts that fit no topic well. */
function rarityBiases(sizes: readonly number[], evidence: Evidence): number[] {
  if (evidence.knownShares) return [];
  const median = sizes.toSorted((a, b) => a - b)[sizes.length >> 1];
  const usual = Math.min(RARE.share * sum(sizes), median / 2);
  return sizes.map((size) => (size < usual ? RARE.bias * unitOf(evidence) * Math.log(size / usual) : 0));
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
}: Block): Promise<Scores> {
  const { rows } = evidence.vectors;
  const [profiles, confidences] = [new Int32Array(rows).fill(-1), new Float32Array(rows)];
  const closeness = new Float32Array(rows);
  const affinities = await affinitiesOf(evidence, profiles, tables);
  const { sharpness, none } = oddsFor(evidence);
  const empty = range(sizes.length).filter((profile) => sizes[profile] === 0);
  for (let row = 0; row < rows; row++) {
    if (!valuesOf(nearOf(evidence), row).some(Boolean)) continue;
    const own = rowOf(affinities, row);
    for (let profile = 0; profile < biases.length; profile++) own[profile] += biases[profile];
    for (const profile of empty) own[profile] = -Infinity;
    const best = argmax(own);
    closeness[row] = cosineOf(tables, evidence, row, best) * (evidence.familiarity?.[row] ?? 1);
    if (closeness[row] <= floor) continue;
    let [forTopic, forAll] = [0, Math.exp(sharpness * (none - own[best]))];
    for (let profile = 0; profile < own.length; profile++) {
      const odds = Math.exp(sharpness * (own[profile] - own[best]));
      forAll += odds;
      if (owners[profile] === owners[best]) forTopic += odds;
    }
    profiles[row] = best;
    confidences[row] = forTopic / forAll;
  }
  return { profiles, confidences, closeness };
}
