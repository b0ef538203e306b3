const ENGLISH = "sentence-transformers/all-MiniLM-L6-v2";
const MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
const PLAIN = {
  en: "distilbert/distilbert-base-uncased",
  zh: "google-bert/bert-base-chinese",
  other: "distilbert/distilbert-base-multilingual-cased",
};
const TEXTS_READ = 500;

/** A word in another script, or a function word of another language. */
const FOREIGN =
  /[^\P{L}\p{sc=Latin}]+|\b(?:de|la|el|los|les|le|et|que|und|der|das|ist|het|een|di|che|yang|dan)\b/gu;
const ACCENTED = /[^\P{sc=Latin}A-Za-z]\S*/gu;
/** English has some of both, in names and quotations. */
const FOREIGN_SHARE = 0.03;

/** A small model under the Apache licence: the English one for English texts, or else one that knows fifty languages. */
export function neuralModelFor(sample: readonly string[] = []): string {
  return isEnglish(excerptOf(sample)) ? ENGLISH : MULTILINGUAL;
}

/** A checkpoint that still has its head for predicting words. */
export function plainModelFor(sample: readonly string[]): string {
  return PLAIN[languageOf(sample) ?? "other"];
}

/** The language of some texts, if they are wholly English or mostly Chinese. */
export function languageOf(sample: readonly string[]): "en" | "zh" | undefined {
  const text = excerptOf(sample);
  if (isEnglish(text)) return "en";
  return count(text, /\p{sc=Han}/gu) > count(text, /[^\P{L}\p{sc=Han}]+/gu) ? "zh" : undefined;
}

function excerptOf(sample: readonly string[]): string {
  const step = Math.ceil(sample.length / TEXTS_READ);
  return sample.flatMap((each, index) => (index % step === 0 ? [each.slice(0, 1000)] : [])).join(" ");
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

function isEnglish(text: string): boolean {
  return count(text, FOREIGN) + count(text, ACCENTED) / 6 < FOREIGN_SHARE * count(text, /\S+/g);
}
