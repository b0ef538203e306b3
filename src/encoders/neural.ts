const ENGLISH = "sentence-transformers/all-MiniLM-L6-v2";
const MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
const TEXTS_READ = 500;

/** Function words that English has and other languages in the Latin script do not. */
const ENGLISH_WORD = /\b(?:the|and|of|to|is|for|with|that|this|you|it|are|on|how|what|my)\b/gi;
const FOREIGN_WORD =
  /[^\P{L}\p{sc=Latin}]+|\b(?:de|la|el|los|les|le|et|que|und|der|das|ist|het|een|di|che|yang|dan)\b/giu;

/** A small model under the Apache licence: the English one for English texts, or else one that knows fifty languages. */
export function neuralModelFor(sample: readonly string[] = []): string {
  const step = Math.ceil(sample.length / TEXTS_READ);
  const text = sample.flatMap((each, index) => (index % step === 0 ? [each.slice(0, 1000)] : [])).join(" ");
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const needed = Math.max(5 * count(FOREIGN_WORD), 0.03 * count(/\S+/g));
  return count(ENGLISH_WORD) > needed ? ENGLISH : MULTILINGUAL;
}
