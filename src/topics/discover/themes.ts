/** Themes that some known topics lack: those of a new batch, and those too rare to have shown in a sample. */
import { argmax, groupsOf, numberBySize, range, sum } from "../../core/arrays.ts";
import { rowOf } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import { affinitiesOf, tablesOf, unitOf } from "../assign/affinity.ts";
import { type Evidence, pickEvidence } from "../assign/evidence.ts";
import { growProfiles, type Profiles } from "../assign/scorer.ts";
import { searchTopics } from "./search.ts";

const ROUNDS = 4;
/** A theme must fit its texts this much better than any other topic: each on average, and all together on top of that. */
const GAIN = { each: 0.25, total: 1 };
/** Only a text that clearly prefers a theme shapes it. */
const MARGIN = 0.05;

/**
 * Labels the texts that belong to a theme, and gives the others -1. The texts are distinct and in random order, and the
 * known profiles have not learnt from them. Themes are looked for among the `strangers`, and then gather other texts.
 */
export async function newThemes(
  known: Profiles,
  evidence: Evidence,
  { strangers, fewest }: { strangers: readonly number[]; fewest: number },
  run: RunOptions,
): Promise<Int32Array> {
  let labels: Int32Array = new Int32Array(evidence.vectors.rows).fill(-1);
  if (strangers.length < fewest) return labels;
  const pool = pickEvidence(evidence, strangers);
  // The known topics' LSA has no axes for new words.
  const vectors = (pool.familiarity && pool.words) || pool.vectors;
  const count = Math.ceil(Math.sqrt(strangers.length));
  const candidates = await searchTopics(
    { ...pool, vectors },
    Math.min(count, Math.floor(strangers.length / fewest)),
    { ...run, onProgress: undefined },
  );
  for (const [at, row] of strangers.entries()) labels[row] = candidates[at];

  const first = known.sizes.length;
  const unit = unitOf(evidence);
  for (let round = 1; round <= ROUNDS && labels.some((label) => label >= 0); round++) {
    const members = groupsOf(labels);
    const profiles = labels.map((label) => (label < 0 ? -1 : first + label));
    const tables = tablesOf(growProfiles(known, evidence, profiles, first + members.length));
    const affinities = await affinitiesOf(evidence, profiles, tables);
    const rows = range(labels.length).map((row) => rowOf(affinities, row));
    const rivals = rows.map((row) => Math.max(...row.subarray(0, first)));
    const gainOf = (theme: number) =>
      sum(members[theme].map((row) => rows[row][first + theme] - rivals[row])) / unit;

    let kept = range(members.length).filter((theme) => members[theme].length >= Math.min(3, fewest));
    if (round >= ROUNDS - 1) {
      const best = rivals.slice();
      kept = kept
        .sort((a, b) => gainOf(b) - gainOf(a))
        .filter((theme) => {
          const { length } = members[theme];
          const gain = gainOf(theme) / length;
          if (length < fewest || gain < GAIN.each + GAIN.total / length) return false;
          for (const [at, row] of rows.entries()) rivals[at] = Math.max(rivals[at], row[first + theme]);
          return true;
        });
      rivals.splice(0, best.length, ...best);
    }
    labels = numberBySize(
      rows.map((row, at) => {
        const theme = kept[argmax(kept.map((theme) => row[first + theme]))] ?? -1;
        return theme >= 0 && row[first + theme] > rivals[at] + MARGIN * unit ? theme : -1;
      }),
    );
  }
  return labels;
}
