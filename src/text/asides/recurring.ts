import { scramble } from "../../core/random.ts";
import { asidesOf, blankOut } from "./asides.ts";
import { type Segment, segmentsOf } from "./segments.ts";

/** Enough texts to meet any footer that matters. */
const SAMPLE = { texts: 2000, characters: 600_000, leastTexts: 200 };
const LEAST_HOLDERS = 4;
/** In columns: the least that is a text of its own, or a sentence that writers would not hit on apart; the most of a footer. */
const WIDTH = { own: 20, sentence: 30, edge: 1500 };
/** A line that this share of texts have is part of a form, wherever it stands. */
const FORM_SHARE = 0.5;
/** A passage stands at the same edge in this share of its texts. Content that recurs turns up anywhere. */
const CONSISTENCY = 0.8;
/** The texts with a tag are at most so much more alike than any others, and enough to tell. */
const MOST_LIFT = 1.4;
const LEAST_TAGGED = 8;
const WORDS_COMPARED = 50;

interface Text {
  readonly text: string;
  readonly segments: readonly Segment[];
}

/**
 * The hashes of the passages that recur as boilerplate does: at the head or the foot of texts that are otherwise
 * different. No rule need know the signature, disclaimer, outlet's tag or form.
 */
export function recurringPassages(all: readonly string[]): number[] {
  const texts = sampleByContent(all).map((original) => {
    const text = blankOut(original, asidesOf(original));
    return { text, segments: segmentsOf(text) };
  });
  const holders = new Map<number, Text[]>();
  for (const text of texts) {
    for (const { hash } of text.segments) {
      const list = holders.get(hash);
      if (!list) holders.set(hash, [text]);
      else if (list.at(-1) !== text) list.push(text);
    }
  }
  const countOf = ({ hash }: Segment) => holders.get(hash)?.length ?? 0;
  const votes = new Map<number, Record<Place, number>>();
  for (const text of texts) {
    for (const [hash, place] of placesIn(text, countOf, texts.length)) {
      const vote = votes.get(hash) ?? { head: 0, foot: 0, form: 0, tag: 0 };
      vote[place]++;
      votes.set(hash, vote);
    }
  }
  const [found, suspects] = [new Set<number>(), new Set<number>()];
  for (const [hash, { head, foot, form, tag }] of votes) {
    const needed = Math.max(LEAST_HOLDERS, CONSISTENCY * (holders.get(hash)?.length ?? 0));
    if (Math.max(head, foot) + form >= needed) found.add(hash);
    else if (foot + tag >= Math.max(needed, LEAST_TAGGED)) suspects.add(hash);
  }
  if (suspects.size > 0) {
    const liftOf = liftAmong(texts, ({ hash }) => found.has(hash) || suspects.has(hash));
    for (const hash of suspects) if (liftOf(holders.get(hash) ?? []) <= MOST_LIFT) found.add(hash);
  }
  return [...found].sort((a, b) => a - b);
}

/**
 * The first three are beside writing that no other text has. A tag opens a text, or stands below writing that recurs
 * too. It may be the subject, so it goes only if it says nothing of the rest.
 */
type Place = "head" | "foot" | "form" | "tag";

function placesIn({ text, segments }: Text, countOf: (segment: Segment) => number, total: number) {
  const places = new Map<number, Place>();
  const recurs = (segment: Segment) => countOf(segment) >= LEAST_HOLDERS;
  if (!segments.some(recurs)) return places;
  const startsLine = ({ start }: Segment) => /\n\s*$/.test(text.slice(Math.max(0, start - 8), start));
  const opensFooter = (segment: Segment) =>
    startsLine(segment) ||
    /[|｜【（—-]/.test(text[segment.start]) ||
    (segment.width >= WIDTH.sentence / 2 && countOf(segment) >= 0.05 * total);
  for (const segment of segments) {
    if (!recurs(segment) || !/[:：】|｜]/.test(text.slice(segment.end - 1, segment.end + 1))) break;
    places.set(segment.hash, "tag");
  }
  const own = segments.filter((segment) => !recurs(segment));
  if (widthOf(own) < WIDTH.own) {
    const body = segments.findIndex(
      (segment, at) => opensFooter(segment) && widthOf(segments.slice(0, at)) >= WIDTH.own / 2,
    );
    if (body > 0) for (const { hash } of segments.slice(body)) places.set(hash, "tag");
    return places;
  }
  // A short first line is a subject, and a short last sentence a verdict, however many share them.
  const head = segments.slice(0, segments.indexOf(own[0]));
  if (widthOf(head) >= 1.5 * WIDTH.sentence && widthOf(head) <= WIDTH.edge)
    for (const { hash } of head) places.set(hash, "head");
  const foot = segments.slice(segments.indexOf(own[own.length - 1]) + 1);
  const first = foot.findIndex((segment) => opensFooter(segment) || segment.width >= WIDTH.sentence);
  if (first >= 0 && widthOf(foot) <= WIDTH.edge)
    for (const { hash } of foot.slice(first)) places.set(hash, "foot");
  for (const segment of segments)
    if (recurs(segment) && countOf(segment) >= FORM_SHARE * total) places.set(segment.hash, "form");
  return places;
}

const widthOf = (segments: readonly Segment[]) => segments.reduce((total, { width }) => total + width, 0);

/** The words of some segments, roughly. In Chinese, pairs of characters do. */
function wordsIn(text: string, segments: readonly Segment[]): Set<string> {
  const words = new Set<string>();
  for (const { start, end } of segments) {
    const own = text.slice(start, end).toLowerCase();
    for (const word of own.match(/[a-zà-ÿ]{4,}|[\u3400-\u9fff]{2}/g) ?? [])
      if (words.size < WORDS_COMPARED) words.add(word);
  }
  return words;
}

/** Makes a function that says how much likelier two of some texts are to share a word than any two are. */
function liftAmong(texts: readonly Text[], isSuspect: (segment: Segment) => boolean) {
  const words = new Map(
    texts.map((own) => [
      own,
      wordsIn(
        own.text,
        own.segments.filter((segment) => !isSuspect(segment)),
      ),
    ]),
  );
  const holdersAmong = (some: readonly Text[]) => {
    const counts = new Map<string, number>();
    for (const text of some)
      for (const word of words.get(text) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
    return counts;
  };
  const everywhere = holdersAmong(texts);
  return (some: readonly Text[]): number => {
    let [shared, expected] = [0, 0];
    for (const [word, inside] of holdersAmong(some)) {
      const all = everywhere.get(word) ?? inside;
      // Whole numbers add up alike in any order.
      const weight = Math.ceil(texts.length / all);
      shared += weight * inside * (inside - 1);
      expected += weight * inside * (all - 1);
    }
    return (shared * (texts.length - 1)) / (expected * (some.length - 1));
  };
}

/** Different texts, chosen by what they hold and not by where they stand. */
function sampleByContent(texts: readonly string[]): string[] {
  const keys = Uint32Array.from(texts, (text) => {
    let key = text.length;
    for (let at = 0; at < text.length; at += 1 + (text.length >> 5))
      key = Math.imul(key ^ text.charCodeAt(at), 0x01000193);
    return scramble(key);
  });
  const distinct = keys.toSorted().filter((key, at, sorted) => at === 0 || key !== sorted[at - 1]);
  const characters = texts.reduce((total, text) => total + text.length, 0);
  const size = Math.min(
    SAMPLE.texts,
    Math.max(SAMPLE.leastTexts, Math.floor((texts.length * SAMPLE.characters) / characters)),
  );
  const last = distinct[size - 1] ?? Infinity;
  return [...new Set(texts.filter((_, at) => keys[at] <= last))];
}
