import { classAt, DIGIT, HAN, LOWER, UPPER } from "../characters.ts";

const CLOSER = /[”’」』）》】)\]]|["'](?![\p{L}\p{N}])/u.source;
const CITATION =
  /[[［【](?:(?:note |注 ?)?\d{1,3}(?:[,，–-] ?\d{1,3}){0,5}|[a-z]|citation needed)[\]］】]|[¹²³⁰⁴-⁹]/u
    .source;
/** The stops of any script, then the quotes and brackets that close after them, then any citation marks. */
const STOPS = new RegExp(`([\\p{Sentence_Terminal}…។།]+(?:${CLOSER})*)(?:${CITATION})*`, "gu");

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
/** A plain word or number, which is no part of an address or of code. */
const LAST_PLAIN_WORD = /(?:^|[\s(,"“])(?:\p{L}[\p{Ll}'’-]+|\d+)\)?$/u;
const NEXT_PLAIN_WORD =
  /^(?:(?!(?:Com|Org|Net|Edu|Gov|Co|Js)\b)\p{Lu}[\p{Ll}'’]+|A|I|the|they|this|i|we|but|and|very)(?:[\s,]|[.!?]+(?:\s|$)|$)/u;

/** Where sentences end within a paragraph, by its stops. */
export function* stopsIn(block: string): Generator<number> {
  const masked = block.replace(SHORT_QUOTATION, (quotation) =>
    quotation.replace(/[。！？](?![。！？]*$)/g, "，"),
  );
  // Beside the usual Chinese stop, a full-width period parts a foreign name, as in 馬克．吐溫.
  const hasIdeographicStop = block.includes("。");
  for (const { 0: withMarks, 1: stop, index } of masked.matchAll(STOPS)) {
    if (stop === "．" && hasIdeographicStop) continue;
    const end = index + withMarks.length;
    const before = block.slice(Math.max(0, index - 24), index);
    if (endsSentence(before, stop.replace(/[．﹒․]/g, "."), block.slice(end, end + 40))) yield end;
  }
}

function endsSentence(before: string, stop: string, after: string): boolean {
  const next = after.trimStart();
  if (/^[,，、;；:：]/.test(next)) return false;
  if (/[。！？｡]/.test(stop) || /[\p{sc=Han}\p{sc=Hira}％）]$/u.test(before))
    return endsChinese(stop, after, next);
  // Only these stops have other uses.
  if (!/^[.!?…]/.test(stop)) return true;
  const nextClass = classAt(next, 0);
  if (next === after) {
    if (nextClass === HAN) return !stop.startsWith(".");
    // A space is missing, as in "an hour.The food".
    const isPlain = /^(?:\.|[!?]+)$/.test(stop) && LAST_PLAIN_WORD.test(before) && NEXT_PLAIN_WORD.test(next);
    if (!isPlain) return false;
  }
  if (stop[0] !== "." || stop[1] === ".")
    return !/^\p{Ll}/u.test(next) || (/^[!?]+$/.test(stop) && !/\b[A-Z]\w+$/.test(before));
  return stop.length > 1 ? nextClass !== LOWER : periodEnds(before, next);
}

function endsChinese(stop: string, after: string, next: string): boolean {
  if (/^[.…]/.test(stop) && !stop.includes("。"))
    return stop === "." ? !/^[\da-z]/i.test(after) : next !== after;
  // A title or an aside that ends in a stop, or a quotation that the sentence goes on from.
  return (
    !stop.endsWith("》") && !(/[”」』）]$/.test(stop) && /^(?:的|等|之类|[他她我][说问道答])/.test(next))
  );
}

function periodEnds(before: string, next: string): boolean {
  const [word] = /[\p{L}\d.]*$/u.exec(before) ?? [""];
  const lower = word.toLowerCase();
  if (LEADING.has(word)) return false;
  if (lower === "no") return classAt(next, 0) !== DIGIT;
  const isInitial = word.length === 1 && classAt(word, 0) === UPPER;
  return isInitial || AMBIGUOUS.has(lower) || /^(?:\p{L}{1,2}\.)+\p{L}$/u.test(word)
    ? FIRST_WORD.test(next)
    : true;
}
