import { grouped, quoted } from "../format.ts";
import type { OptionNamer, Wordings } from "../wording.ts";

const ASIDES = {
  markup: "handles and social markup",
  quote: "quoted replies",
  signature: "greetings, signatures and disclaimers",
  code: "ids, timestamps and stack frames",
  credit: "bylines and page furniture",
  recurring: "recurring headers and footers",
};

export type AsideCounts = Partial<Record<keyof typeof ASIDES, number>>;

/** Each kind that was met, by its name in some language, with its count. */
export function asidesIn(counts: AsideCounts, names: typeof ASIDES): [name: string, count: number][] {
  return Object.entries(names).flatMap(([kind, name]) => {
    const count = counts[kind as keyof AsideCounts];
    return count ? [[name, count] as [string, number]] : [];
  });
}

const documents = (count: number) => `${grouped(count)} ${count === 1 ? "document" : "documents"}`;
const AGAIN = "Download or save the model again.";

export const text = {
  "text.setAside": ({ counts }: { counts: AsideCounts }, name: OptionNamer) =>
    `Set aside as not content: ${asidesIn(counts, ASIDES)
      .map(([kind, count]) => `${kind} in ${documents(count)}`)
      .join("; ")}. To read them too, use ${name("keepBoilerplate")}.`,
  "text.placeholders": ({ count }: { count: number }, name: OptionNamer) =>
    `Left out ${documents(count)} with only a placeholder, such as "N/A" or "Did not answer". To keep such non-answers, use ${name("keepBoilerplate")}.`,
  "text.repeated": ({ text, count, total }: { text: string; count: number; total: number }) =>
    `${grouped(count)} of ${documents(total)} are the same text, repeated: ${quoted(text)}.`,
  "text.noText": ({ index }: { index: number }) =>
    `Document ${index} has no text. Pass a string, or { text, title?, id? } with strings.`,
  "text.notArray": () => "Pass the documents as an array.",
  "text.notIterable": () => "Pass the documents as an array or another iterable.",
  "text.blankQuery": () => "must be given, and not be blank.",
  "text.notMatrix": () =>
    "The vectors must be { rows, cols, data }, with a Float32Array of rows × cols numbers.",
  "text.notFinite": ({ row, value }: { row: number; value: string }) =>
    `Row ${row} of the vectors holds ${value}. Every value must be a finite number.`,
  "text.tokenizerMissing": ({ model }: { model: string }) =>
    `The model ${model} has no tokenizer.json, vocab.txt, or vocab.json with merges.txt. ` +
    "Choose another, or save its tokenizer with Python's AutoTokenizer, which writes a tokenizer.json.",
  "text.tokenizerFile": ({ model, file, field }: { model: string; file: string; field: string }) =>
    `The ${file} of ${model} is damaged or not supported${field && ` at ${quoted(field)}`}. ` +
    "Download it again, or choose a model with a BERT, RoBERTa or SentencePiece Unigram tokenizer.",
  "text.tokenizerMerges": () => `The tokenizer's merges do not match its vocabulary. ${AGAIN}`,
  "text.tokenizerCharacterMap": () => `The tokenizer's character map is damaged. ${AGAIN}`,
  "text.tokenizerUnknownToken": ({ token }: { token: string }) =>
    `The tokenizer's vocabulary lacks its unknown token, ${quoted(token)}. ${AGAIN}`,
  "text.tokenizerToken": ({ model, token }: { model: string; token: string }) =>
    `The vocabulary of ${model} lacks the token ${token}. Download the model again, or add its tokenizer.json.`,
  "text.tokenizerPattern": ({ pattern }: { pattern: string }) =>
    `The tokenizer's pattern ${quoted(pattern)} is not supported. Choose another model.`,
} satisfies Wordings;
