const ENGLISH = "sentence-transformers/all-MiniLM-L6-v2";
const MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
const TEXTS_READ = 500;

/** A word in another script, or a function word of another language. */
const FOREIGN =
  /[^\P{L}\p{sc=Latin}]+|\b(?:de|la|el|los|les|le|et|que|und|der|das|ist|het|een|di|che|yang|dan)\b/gu;
const ACCENTED = /[^\P{sc=Latin}A-Za-z]\S*/gu;
/** English has some of both, in names and quotations. */
const FOREIGN_SHARE = 0.03;

/** A small model under the Apache licence: the English one for English texts, or else one that knows fifty languages. */
export function neuralModelFor(sample: readonly string[] = []): string {
  const step = Math.ceil(sample.length / TEXTS_READ);
  const text = sample.flatMap((each, index) => (index % step === 0 ? [each.slice(0, 1000)] : [])).join(" ");
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const isEnglish = count(FOREIGN) + count(ACCENTED) / 6 < FOREIGN_SHARE * count(/\S+/g);
  return isEnglish ? ENGLISH : MULTILINGUAL;
}
