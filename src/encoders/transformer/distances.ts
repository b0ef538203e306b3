/** T5's 32 buckets, which MPNet uses: one half for each direction, exact up to 8 and then logarithmic up to 128. */
export function distanceBuckets(length: number) {
  const byDistance = BigInt64Array.from({ length: 2 * length }, (_, at) => {
    const distance = Math.abs(at - length);
    const bucket = distance < 8 ? distance : Math.min(15, 8 + Math.floor(2 * Math.log2(distance / 8)));
    return BigInt(at > length ? 16 + bucket : bucket);
  });
  const data = new BigInt64Array(length * length);
  for (let query = 0; query < length; query++)
    data.set(byDistance.subarray(length - query, 2 * length - query), query * length);
  return { shape: [length, length], data };
}
