import type { Precision } from "../../compute/linear.ts";
import { allToEnd } from "../../compute/parallel.ts";
import { range, sum } from "../../core/arrays.ts";
import { dot, type Matrix, normalizeRows, rowOf } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import type { Encoder } from "../encoder.ts";

const PROBES = [
  "A child is reading a book in the garden.",
  "Prices rose by 3% last year, the central bank said on Monday.",
  "How do I reset my password?",
  "The engine failed shortly after take-off, but nobody was hurt.",
  "Great phone, terrible battery",
  "市政府今天宣布将新建两条地铁线路。",
  "这家餐厅的服务很好",
];

/** The worst text of a corpus departs about five times as far as the mean of these, and must keep a cosine of 0.99. */
const LEAST_MEAN_COSINE = 0.998;

/** Tries 8 bits on this very model, since how much they cost depends on its weights and its pooling. */
export async function fastestAccurate<E extends Encoder<Matrix>>(
  withPrecision: (precision: Precision) => Promise<E>,
  { signal }: RunOptions,
): Promise<E> {
  const [quantized, exact] = await allToEnd([withPrecision("int8"), withPrecision("fp32")]);
  // Only one thread pays for the exact weights, which are seldom kept.
  const reference = await exact.encode(PROBES, { threads: 1, signal });
  return isAccurate(await quantized.encode(PROBES, { signal }), reference) ? quantized : exact;
}

/** Whether the probes' vectors in 8 bits are near enough to their exact ones. */
function isAccurate(quantized: Matrix, exact: Matrix): boolean {
  const [a, b] = [normalizeRows(quantized), normalizeRows(exact)];
  return sum(range(a.rows).map((row) => dot(rowOf(a, row), rowOf(b, row)))) / a.rows >= LEAST_MEAN_COSINE;
}
