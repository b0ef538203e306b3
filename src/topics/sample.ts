import { range } from "../core/arrays.ts";
import { randomSource } from "../core/random.ts";
import type { TopicSettings } from "./options.ts";

/**
 * The documents in which to look for leaves. Leaves only start topics off, and every document then takes part in
 * shaping them, so a sample finds as good ones. Its size keeps the search for neighbours linear in the corpus.
 */
export function sampleRows(rows: number, { topics = 0, keepOutliers, seed }: TopicSettings): number[] {
  // Only a document that was laid out can be told to be noise.
  const size = keepOutliers ? rows : Math.max(4000, 35 * Math.sqrt(rows), 30 * topics);
  const random = randomSource(seed);
  let needed = Math.round(size);
  return range(rows).filter((row) => random() * (rows - row) < needed && needed-- > 0);
}
