import { Numbering } from "../../../core/numbering.ts";
import { sizesIn } from "./counts.ts";

/** A column's cells as categories. */
export interface Categories {
  /** Its distinct values: in order if they are numbers, and otherwise the commonest first. */
  readonly labels: readonly string[];
  /** Each document's index in `labels`, or -1 for a blank. */
  readonly places: readonly number[];
  /** The number that each label stands for, if all are numbers. */
  readonly numbers?: readonly (number | null)[];
}

export const MOST_GROUPS = 100;
export const OTHERS = "(others)";

/** What spreadsheets, databases, R and pandas write for a missing number. */
const MISSING = /^(?:[-–—.]*|#?n\/?a|nan|null|none|\\n|<na>|#div\/0!)$/i;
const NUMBER = /^([+-]?)\p{Sc}? ?([+-]?(?:\d[\d,. ']*|\.\d+)(?:e[+-]?\d+)?) ?[%\p{Sc}]?$/iu;
const WITH_POINT = /^[+-]?(?:\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d*)?(?:e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?$/;

/** The number that each cell stands for: null for a missing one, and NaN for words. True is 1 and false is 0. */
export function readNumbers(cells: readonly string[]): (number | null)[] {
  const texts = cells.map((cell) => cell.normalize("NFKC").replace("−", "-").trim());
  const digits = texts.map((text) => NUMBER.exec(text)?.slice(1).join("").trim());
  const allFit = (style: RegExp) => digits.every((number) => number === undefined || style.test(number));
  // The column decides whether 1,250 has a decimal comma: one 4,5 says that it does.
  const hasComma = !allFit(WITH_POINT) && allFit(WITH_COMMA);
  return texts.map((text, at) => {
    if (MISSING.test(text)) return null;
    if (/^(?:true|false)$/i.test(text)) return Number(/^t/i.test(text));
    const number = digits[at];
    if (number === undefined || !(hasComma || WITH_POINT.test(number))) return Number.NaN;
    const value = Number(number.replace(hasComma ? /[. ']/g : /[, ']/g, "").replace(",", "."));
    return Number.isFinite(value) ? value : Number.NaN;
  });
}

export function categoriesOf(cells: readonly string[]): Categories {
  const seen = new Numbering();
  const ids = cells.map((cell) => (cell.trim() ? seen.idOf(cell.trim()) : -1));
  const sizes = sizesIn({ places: ids, count: seen.keys.length });
  const numbers = readNumbers(seen.keys);
  const areNumbers = !numbers.some(Number.isNaN) && numbers.some((number) => number !== null);
  const keys = areNumbers ? numbers.map((number) => number ?? Number.MAX_VALUE) : sizes.map((size) => -size);
  const order = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
  const ranks = new Int32Array(order.length);
  for (const [rank, id] of order.entries()) ranks[id] = rank;
  return {
    labels: order.map((id) => seen.keys[id]),
    places: ids.map((id) => ranks[id] ?? -1),
    ...(areNumbers && { numbers: order.map((id) => numbers[id]) }),
  };
}

/** Each document's number, or NaN. */
export const valuesOf = ({ places, numbers }: Categories) =>
  Float64Array.from(places, (place) => numbers?.[place] ?? Number.NaN);

/** A column with more values than can be compared, and fewer than two documents to each. */
export const looksLikeIds = ({ labels, places }: Categories) =>
  labels.length > MOST_GROUPS && labels.length > places.filter((place) => place >= 0).length / 2;

/** At most `MOST_GROUPS` categories: the smallest are joined as the last, as `OTHERS`. */
export function groupsIn(categories: Categories): Categories {
  const { labels, places } = categories;
  if (labels.length <= MOST_GROUPS) return categories;
  const sizes = sizesIn({ places, count: labels.length });
  const largest = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]).slice(0, MOST_GROUPS - 1);
  const kept = new Map(largest.sort((a, b) => a - b).map((place, at) => [place, at]));
  return {
    labels: [...largest.map((place) => labels[place]), OTHERS],
    places: places.map((place) => (place < 0 ? -1 : (kept.get(place) ?? kept.size))),
  };
}
