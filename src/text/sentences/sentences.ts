import { checkTexts } from "../../core/options.ts";
import { classAt, DIGIT, HAN, LOWER, UPPER } from "../characters.ts";
import type { Span } from "../span.ts";
import { hardBreaks } from "./line-breaks.ts";

/** Stops, with the quotes and brackets that close after them. */
const STOPS = /[.!?。！？｡…।؟]+(?:[”’」』）》】)\]]|["'](?![\p{L}\p{N}]))*/gu;

/** Abbreviations that lead into what follows, and so do not end a sentence. */
const LEADING = new Set(
  `Adm Capt Col Dr Eq Fig Figs Gen Gov Hon Lt Maj Messrs Mr Mrs Ms Mt Pres Prof Ref Rep Rev Sen Sgt Vol
  approx cf dr e.g E.g i.e mr mrs pp v viz vol vs DR MR MRS FIG`.split(/\s+/),
);
/** Abbreviations that may stand anywhere, and end a sentence only before a typical first word. */
const AMBIGUOUS = new Set(
  `al apr aug ave blvd bros calif co corp dec dept esq etc feb fig fla ft inc jan jr jul jun ltd mar nov oct sep
  sept sr st`.split(/\s+/),
);
/** A short Chinese quotation stays whole, whatever stops it holds. */
const SHORT_QUOTATION = /“[^“”]{0,60}(?=”)|「[^「」]{0,60}(?=」)/g;
const FIRST_WORD =
  /^["“]?(?:A|After|An|And|As|At|But|For|He|Her|His|However|I|If|In|It|Its|On|Our|She|So|That|The|Then|There|These|They|This|We|What|When|While|You)\b(?!\.)/;

/** The sentences of a text in any mix of Chinese and English, without the space around them. */
export function sentences(text: string): Span[] {
  checkTexts([text]);
  const found: Span[] = [];
  let blockStart = 0;
  for (const blockEnd of hardBreaks(text)) {
    const block = text.slice(blockStart, blockEnd);
    let from = 0;
    for (const end of [...sentenceEnds(block), block.length]) {
      const sentence = block.slice(from, end).trim();
      if (sentence)
        found.push({ text: sentence, start: blockStart + end - sentence.length, end: blockStart + end });
      from = end;
    }
    blockStart = blockEnd;
  }
  return found;
}

function* sentenceEnds(block: string): Generator<number> {
  const masked = block.replace(SHORT_QUOTATION, (quotation) =>
    quotation.replace(/[。！？](?![。！？]*$)/g, "，"),
  );
  for (const { 0: stop, index } of masked.matchAll(STOPS)) {
    const end = index + stop.length;
    const before = block.slice(Math.max(0, index - 16), index);
    if (endsSentence(before, stop, block.slice(end, end + 40), index <= 16)) yield end;
  }
}

function endsSentence(before: string, stop: string, after: string, nearStart: boolean): boolean {
  const next = after.trimStart();
  if (/^[,，、;；:：]/.test(next)) return false;
  const isChinese = /[。！？｡]/.test(stop) || classAt(before, before.length - 1) === HAN;
  if (isChinese) {
    if (/^[.…]/.test(stop) && !stop.includes("。"))
      return stop === "." ? !/^[\da-z]/i.test(after) : next !== after;
    // A title or an aside that ends in a stop, or a quotation that the sentence goes on from.
    return (
      !stop.endsWith("》") && !(/[”」』）]$/.test(stop) && /^(?:的|等|之类|[他她我][说问道答])/.test(next))
    );
  }
  const nextClass = classAt(next, 0);
  if (next === after) return nextClass === HAN && !stop.startsWith(".");
  if (stop[0] !== "." || stop[1] === ".")
    return !/^\p{Ll}/u.test(next) || (/^[!?]+$/.test(stop) && !/\b[A-Z]\w+$/.test(before));
  return stop.length > 1 ? nextClass !== LOWER : periodEnds(before, next, nearStart);
}

function periodEnds(before: string, next: string, nearStart: boolean): boolean {
  const [word] = /[\p{L}\d.]*$/u.exec(before) ?? [""];
  const lower = word.toLowerCase();
  if (LEADING.has(word)) return false;
  if (lower === "no") return classAt(next, 0) !== DIGIT;
  // The number of a list item.
  if (nearStart && /^\s*\d{1,3}$/.test(before)) return false;
  const isInitial = word.length === 1 && classAt(word, 0) === UPPER;
  return isInitial || AMBIGUOUS.has(lower) || /^(?:\p{L}{1,2}\.)+\p{L}$/u.test(word)
    ? FIRST_WORD.test(next)
    : true;
}
