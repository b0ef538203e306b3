/** Themes that some known topics lack: those of a new batch, and those too rare to have outlasted the merging. */
import { argmax, groupsOf, numberBySize, range, sum, topIndices } from "../../core/arrays.ts";
import { rowOf } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import { affinitiesOf, tablesOf, unitOf } from "../assign/affinity.ts";
import { type Evidence, pickEvidence } from "../assign/evidence.ts";
import { growProfiles, type Profiles } from "../assign/scorer.ts";
import { fewestInTopic, searchTopics } from "./search.ts";

/** Themes are looked for among the texts that are farthest from their topics: this share, within these bounds. */
const STRANGERS = { share: 0.25, fewest: 30, most: 1500 };
/** Themes gather texts for so many rounds, and are tested in the last. */
const ROUNDS = 3;
/**
 * A theme must fit its texts better than any other topic does. Chance makes tighter groups among more strangers, so the
 * gain that each text must make on average grows with their fourth root. All together must make `total` more.
 */
const GAIN = { each: 0.057, total: 0.5 };
/** Only a text that clearly prefers a theme shapes it. */
const MARGIN = 0.12;

/** Fewer than five texts are alike by chance too often. */
export const fewestInTheme = (texts: number) => Math.max(5, fewestInTopic(texts));

/** The places of the texts that are least close, in order. At least `lost` are, since so many fit no topic at all. */
export function strangersAmong(closeness: readonly number[], lost = 0): number[] {
  const wanted = Math.max(lost, Math.ceil(STRANGERS.share * closeness.length), STRANGERS.fewest);
  const farness = closeness.map((value) => -value);
  return topIndices(farness, Math.min(wanted, STRANGERS.most)).sort((a, b) => a - b);
}

export interface Batch {
  /** Of distinct texts in random order, from which the known profiles have not learnt. */
  readonly evidence: Evidence;
  /** The known profile that each text belongs to unless a theme takes it, or -1. */
  readonly homes: Int32Array;
  readonly strangers: readonly number[];
  /** The fewest texts that make a theme. */
  readonly fewest: number;
  /** How many times another topic's fit counts against a theme, since a part of a known subject is no new one. */
  readonly caution: number;
}

/** Labels the texts that belong to a theme, and gives the others -1. Themes start among the strangers. */
export async function newThemes(known: Profiles, batch: Batch, run: RunOptions): Promise<Int32Array> {
  const { evidence, homes } = batch;
  const [first, unit] = [known.sizes.length, unitOf(evidence)];
  let labels = await candidatesIn(batch, run);
  for (let round = 1; round <= ROUNDS; round++) {
    const members = groupsOf(labels);
    if (members.length === 0) break;
    const profiles = labels.map((label, row) => (label < 0 ? homes[row] : first + label));
    const tables = tablesOf(growProfiles(known, evidence, profiles, first + members.length));
    const affinities = await affinitiesOf(evidence, profiles, tables);
    const fitOf = (row: number, theme: number) =>
      affinities.data[row * affinities.cols + first + theme] / unit;
    const rivals = range(labels.length).map(
      (row) => Math.max(...rowOf(affinities, row).subarray(0, first)) / unit,
    );
    const kept = round < ROUNDS ? range(members.length) : thoseThatGain(members, fitOf, rivals, batch);
    labels = numberBySize(
      rivals.map((rival, row) => {
        const theme = kept[argmax(kept.map((theme) => fitOf(row, theme)))] ?? -1;
        return theme >= 0 && fitOf(row, theme) > rival + MARGIN ? theme : -1;
      }),
    );
  }
  return labels;
}

async function candidatesIn({ evidence, strangers, fewest }: Batch, run: RunOptions): Promise<Int32Array> {
  const labels = new Int32Array(evidence.vectors.rows).fill(-1);
  const count = Math.floor(Math.min(Math.sqrt(strangers.length), strangers.length / fewest));
  if (count === 0) return labels;
  const pool = pickEvidence(evidence, strangers);
  // LSA alone has no axes for words that the known topics lacked.
  const vectors = (pool.familiarity && pool.words) || pool.vectors;
  const found = await searchTopics({ ...pool, vectors }, { count }, { ...run, onProgress: undefined });
  for (const [at, row] of strangers.entries()) labels[row] = found[at];
  return labels;
}

/** The best theme is tested first, and is then a rival of the others, so that one subject does not make several. */
function thoseThatGain(
  members: readonly number[][],
  fitOf: (row: number, theme: number) => number,
  known: readonly number[],
  { strangers, fewest, caution }: Batch,
): number[] {
  const least = GAIN.each * strangers.length ** 0.25;
  let rivals = known;
  const gainOf = (theme: number) =>
    sum(members[theme].map((row) => fitOf(row, theme) - Math.max(rivals[row], caution * rivals[row])));
  return range(members.length)
    .sort((a, b) => gainOf(b) - gainOf(a))
    .filter((theme) => {
      const { length } = members[theme];
      if (length < fewest || gainOf(theme) < least * length + GAIN.total) return false;
      rivals = rivals.map((rival, row) => Math.max(rival, fitOf(row, theme)));
      return true;
    });
}
