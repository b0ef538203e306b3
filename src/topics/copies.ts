import { scramble } from "../core/random.ts";
import { rowColumns } from "../core/sparse.ts";
import { isSparse, type Vectors, valuesOf } from "../core/vectors.ts";

/** Groups the documents that have the same text or the same vector. Blank ones and zero vectors are in no group. */
export function groupCopies(texts: readonly string[], vectors: Vectors): number[][] {
  const byText = new Map<string, number[]>();
  const byVector = new Map<number, number[]>();
  for (const [row, text] of texts.entries()) {
    let group = byText.get(text);
    if (!group) {
      if (!text.trim() || !valuesOf(vectors, row).some(Boolean)) continue;
      const key = fingerprint(vectors, row);
      group = byVector.get(key) ?? [];
      byVector.set(key, group);
      byText.set(text, group);
    }
    group.push(row);
  }
  return [...byVector.values()];
}

/** A hash of 53 bits: among a million vectors, two share one by chance in one corpus of 18,000. */
function fingerprint(vectors: Vectors, row: number): number {
  const { buffer, byteOffset, length } = valuesOf(vectors, row);
  const parts = [
    new Int32Array(buffer, byteOffset, length),
    ...(isSparse(vectors) ? [rowColumns(vectors, row)] : []),
  ];
  let low = 1;
  let high = 2;
  for (const part of parts) {
    for (let at = 0; at < length; at++) {
      low = scramble(low ^ part[at]);
      high = scramble(high + part[at]);
    }
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
