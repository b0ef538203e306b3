import { range, sum } from "../core/arrays.ts";
import type { Trainable } from "../encoders/transformer/trainable/model.ts";
import { Sequencer } from "../encoders/transformer/trainable/sequences.ts";
import { vectorsOf } from "../encoders/transformer/trainable/vectors.ts";
import { columnMoments } from "./moments.ts";
import type { Tokenized } from "./tokenized.ts";

const PROBES = 8;
/** Of unit vectors. A weak model may shrink to 3e-5 before it learns; a ruined one is below 1e-7. */
const LEAST_VARIANCE = 1e-6;

/** Whether all texts get one vector. The loss is then that of guessing, which may be little above where it began. */
export async function hasCollapsed(
  model: Trainable,
  { tokens }: Tokenized,
  threads: number,
): Promise<boolean> {
  const sequencer = new Sequencer(model);
  const probes = range(PROBES).map((probe) =>
    sequencer.sequence(tokens[Math.floor((probe * tokens.length) / PROBES)]),
  );
  const moments = columnMoments(await vectorsOf(model, probes, { threads }));
  return !(sum(moments.map(({ variance }) => variance)) >= LEAST_VARIANCE);
}
