export function range(length: number): number[] {
  const numbers: number[] = [];
  for (let index = 0; index < length; index++) numbers.push(index);
  return numbers;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** The index of the first largest value. */
export function argmax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** The indices of the `count` largest values, largest first; ties go to the earlier index. */
export function topIndices(values: ArrayLike<number>, count: number): number[] {
  const floor = values.length > count ? Float64Array.from(values).sort()[values.length - count] : -Infinity;
  const kept: number[] = [];
  for (let i = 0; i < values.length; i++) if (values[i] >= floor) kept.push(i);
  return kept.sort((a, b) => values[b] - values[a]).slice(0, count);
}

/** The indices that carry each label from 0 up. Negative labels belong to no group. */
export function groupsOf(labels: ArrayLike<number>): number[][] {
  const groups: number[][] = [];
  for (let i = 0; i < labels.length; i++) {
    while (groups.length <= labels[i]) groups.push([]);
    if (labels[i] >= 0) groups[labels[i]].push(i);
  }
  return groups;
}

/** The value that occurs most, and how often; ties go to the one seen first. */
export function commonest<T>(values: Iterable<T>): [value: T | undefined, count: number] {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  let best: [T | undefined, number] = [undefined, 0];
  for (const entry of counts) if (entry[1] > best[1]) best = entry;
  return best;
}

/** Renumbers labels from 0 by decreasing size, then by first occurrence. Negative labels become -1. */
export function numberBySize(labels: ArrayLike<number>): Int32Array {
  const sizes = labelSizes(labels);
  const numbers = new Int32Array(sizes.length).fill(-1);
  const inOrderSeen: number[] = [];
  for (let i = 0; i < labels.length; i++)
    if (numbers[labels[i]] === -1) numbers[labels[i]] = inOrderSeen.push(labels[i]);
  for (const [number, label] of inOrderSeen.sort((a, b) => sizes[b] - sizes[a]).entries())
    numbers[label] = number;
  return new Int32Array(labels.length).map((_, i) => (labels[i] < 0 ? -1 : numbers[labels[i]]));
}

/** How many times each label from 0 up occurs. */
export function labelSizes(labels: ArrayLike<number>): number[] {
  const sizes: number[] = [];
  for (let i = 0; i < labels.length; i++) {
    while (sizes.length <= labels[i]) sizes.push(0);
    if (labels[i] >= 0) sizes[labels[i]]++;
  }
  return sizes;
}
