import { stemmer } from "stemmer";

export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

function countsOf(items) {
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** F1 out of 100 between two lists, in which each item can match once. */
function f1(wanted, found) {
  const counts = countsOf(wanted);
  let shared = 0;
  for (const [item, count] of countsOf(found)) shared += Math.min(count, counts.get(item) ?? 0);
  return (200 * shared) / (wanted.length + found.length);
}

/** By exact match of lower-case stems. Keywords that the text lacks still count as missed. */
export function keywordF1(wanted, found, top) {
  const distinct = (phrases) => [
    ...new Set(phrases.map((phrase) => phrase.trim().split(/\s+/).map(stemmer).join(" "))),
  ];
  return f1(distinct(wanted), distinct(found).slice(0, top));
}

/** Over Chinese characters, or over English words with the longer ones stemmed, as Google's rouge-score does. */
export function rouge1(reference, summary, isChinese) {
  const unitsOf = (text) =>
    isChinese
      ? (text.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [])
      : (text.toLowerCase().match(/[a-z\d]+/g) ?? []).map((word) => (word.length > 3 ? stemmer(word) : word));
  return f1(unitsOf(reference), unitsOf(summary));
}

/** B-cubed F1 out of 100 (Bagga and Baldwin, 1998). */
export function bCubed(wanted, found) {
  const pairs = wanted.map((group, at) => `${group} ${found[at]}`);
  const together = countsOf(pairs);
  const [recall, precision] = [wanted, found].map((groups) => {
    const sizes = countsOf(groups);
    return mean(groups.map((group, at) => together.get(pairs[at]) / sizes.get(group)));
  });
  return (200 * precision * recall) / (precision + recall);
}
