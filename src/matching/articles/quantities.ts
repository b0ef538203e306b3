import type { Place } from "./terms.ts";

/** A number with its scale and unit, as in "$2 million" and 2万元. */
export interface Quantity extends Place {
  /** The same however it is written, in both languages: "2000000 $". */
  readonly value: string;
  /** 3 and 100 turn up anywhere; 6.1 and 2,437 do not. */
  readonly rarity: number;
}

const SCALES: Record<string, number> = {
  ...{ thousand: 1e3, million: 1e6, mn: 1e6, billion: 1e9, bn: 1e9, trillion: 1e12, tn: 1e12 },
  ...{ 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 百万: 1e6, 千万: 1e7, 亿: 1e8, 億: 1e8, 万亿: 1e12, 萬億: 1e12 },
};
/** These are scales only after a sign of money: "£5m", but not "a 5m wall". */
const LETTER_SCALES: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9 };

/** The spellings of each unit, under its first. */
const UNITS = new Map(
  [
    "$|dollar|dollars|usd|美元",
    "£|英镑|英鎊",
    "€|euro|euros|欧元|歐元",
    "¥|￥|yuan|元|块|塊",
    "yen|日元",
    "港元|港币",
    "%|percent|per cent",
    "km|kilometer|kilometers|kilometre|kilometres|公里|千米",
    "m|meter|meters|metre|metres|米",
    "cm|厘米",
    "mm|毫米",
    "mile|miles|英里",
    "ft|foot|feet|英尺",
    "kg|kilogram|kilograms|公斤|千克",
    "ton|tons|tonne|tonnes|吨|噸",
    "pound|pounds|lb|lbs|磅",
  ].flatMap((line) => line.split("|").map((spelling, _, [unit]) => [spelling, unit])),
);

const anyOf = (words: Iterable<string>) =>
  `(?:${[...words].sort((a, b) => b.length - a.length).join("|")})(?!(?<=[a-z])[a-z])`.replace("$", "\\$");

const QUANTITY = new RegExp(
  "(\\d+(?:,\\d{3}(?!\\d))*(?:\\.\\d+)?)" +
    `(?:[- 多余]?(?!千[米克])(${anyOf(Object.keys(SCALES))})|(?<=[$£€¥][\\d.,]+)([kmb])\\b)?` +
    `(?:[- 多余]?(?![$£€¥￥] ?\\d)(${anyOf(UNITS.keys())}))?`,
  "iy",
);

/** The quantity that a token begins, if it is not rather a name such as "76ers" or "5G". */
export function quantityAt(text: string, start: number, end: number): Quantity | undefined {
  QUANTITY.lastIndex = start;
  const [whole, numeral, scale = "", letter = "", written = ""] = QUANTITY.exec(text) ?? [];
  if (!whole || !/^(?:$|-|[a-z]{1,2}$|[AP]M$)/.test(text.slice(start + whole.length, end))) return undefined;
  const digits = numeral.replaceAll(",", "");
  const factor = SCALES[scale.toLowerCase()] ?? LETTER_SCALES[letter.toLowerCase()] ?? 1;
  const amount = digits.length > 15 ? `${digits}*${factor}` : Number((+digits * factor).toPrecision(15));
  const sign = /[$£€¥￥]/.test(text[start - 1] ?? "") ? text[start - 1] : "";
  const significant = digits.slice(0, 20).replace(".", "").replace(/0+$/, "").length;
  return {
    start: start - sign.length,
    end: start + whole.length,
    value: `${amount} ${UNITS.get(sign || written.toLowerCase()) ?? ""}`,
    rarity: Math.min(12, 2 + 2.5 * significant + (factor > 1 ? 2 : 0)),
  };
}
