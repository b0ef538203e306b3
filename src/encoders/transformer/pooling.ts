export const POOLINGS = [
  "first-last-avg",
  "embedding-last-avg",
  "last-avg",
  "cls",
  "pooler",
  "pooler-linear",
  "max",
] as const;

export type Pooling = (typeof POOLINGS)[number];

/** The poolings that sentence-transformers has too, so that a model trained with them can be saved for it. */
export const TRAINED_POOLINGS = ["last-avg", "cls"] as const;

export type TrainedPooling = (typeof TRAINED_POOLINGS)[number];

/** The hidden states that a pooling averages, where 0 is the embeddings' output. */
export function statesFor<State>(pooling: Pooling, states: readonly State[]): State[] {
  const last = states[states.length - 1];
  if (pooling === "first-last-avg") return [states[1], last];
  return pooling === "embedding-last-avg" ? [states[0], last] : [last];
}

/** Pools one sequence's rows into `pooled`, leaving out the first `skipped`. A pooler always reads the very first. */
export function pool(pooling: Pooling, rows: Float32Array, skipped: number, pooled: Float32Array): void {
  const width = pooled.length;
  if (pooling === "cls" || pooling.startsWith("pooler")) {
    const start = pooling === "cls" ? skipped * width : 0;
    pooled.set(rows.subarray(start, start + width));
    return;
  }
  const share = 1 / (rows.length / width - skipped);
  pooled.fill(pooling === "max" ? -Infinity : 0);
  for (let start = skipped * width; start < rows.length; start += width) {
    if (pooling === "max") for (let i = 0; i < width; i++) pooled[i] = Math.max(pooled[i], rows[start + i]);
    else for (let i = 0; i < width; i++) pooled[i] += share * rows[start + i];
  }
}
