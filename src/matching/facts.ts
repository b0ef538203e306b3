/** The names, numbers and dates of two articles. Each is listed only for an article in which it can be marked. */
import { classAt, LOWER, narrow } from "../text/characters.ts";
import { simplifyInPlace } from "../text/words/chinese.ts";
import { type Article, USE } from "./articles/article.ts";
import { nameAround, type Stretch, spanOf, standsInProse, startsWithCapital } from "./articles/phrases.ts";
import { KIND, type Place } from "./articles/terms.ts";
import type { Mark, Mentions, PairMatch } from "./result.ts";

const MOST_FACTS = 10;
/** A fact is marked at so many of its mentions. */
const MOST_MARKS = 20;
/** Names are sought among so many of an article's weightiest. */
const MOST_NAMES = 60;
/** A word this rare is a surname, whatever stands before it. */
const SURNAME_RARITY = 6.5;
/** A surname after a title, which may be that of anyone who has it. */
const TITLED =
  /^(?:President|Senator|Governor|Secretary|Minister|Mayor|Speaker|Justice|Judge|General|Mrs?|Ms|Dr) \S+$/;

interface Fact {
  readonly text: string;
  /** Where each article has it. */
  readonly places: readonly (readonly Place[])[];
}

export function factsOf(articles: readonly Article[]): Pick<PairMatch, "facts" | "marks"> {
  const marks: Mark[][] = [[], []];
  function listed(facts: readonly Fact[]): Mentions {
    const mentions: Mentions = { both: [], a: [], b: [] };
    for (const { text, places } of facts) {
      const [inA, inB] = places.map(({ length }) => length > 0);
      const list = mentions[inA && inB ? "both" : inA ? "a" : "b"];
      if (list.length === MOST_FACTS) continue;
      list.push(text);
      for (const [side, article] of articles.entries())
        for (const place of places[side].slice(0, MOST_MARKS))
          marks[side].push({ fact: text, ...placeIn(article, place) });
    }
    return mentions;
  }
  const facts = {
    names: listed(namesOf(articles)),
    numbers: listed(figuresOf(articles, (kind) => kind === KIND.number)),
    dates: listed(figuresOf(articles, (kind) => kind >= KIND.day)),
  };
  const [a, b] = marks.map((all) => all.sort((x, y) => x.start - y.start || y.end - x.end));
  return { facts, marks: { a, b } };
}

/** A place in the joined text, as one in the title or in the text. */
export function placeIn({ bodyStart }: Article, { start, end }: Place) {
  return start < bodyStart
    ? { start, end, inTitle: true as const }
    : { start: start - bodyStart, end: end - bodyStart };
}

/** Numbers or dates are the same if their values are. They come in the order of first mention, as first written. */
function figuresOf(articles: readonly Article[], isWanted: (kind: number) => boolean): Fact[] {
  const facts = new Map<number, { text: string; places: Place[][] }>();
  for (const [side, article] of articles.entries()) {
    const { tokens, terms } = article;
    for (const [at, term] of tokens.entries()) {
      if (!isWanted(terms.kinds[term])) continue;
      const span = spanOf(article, { from: at, to: at + 1 });
      const fact = facts.get(terms.keys[term]) ?? { text: span.text, places: [[], []] };
      fact.places[side].push(span);
      facts.set(terms.keys[term], fact);
    }
  }
  return [...facts.values()];
}

interface Name {
  readonly text: string;
  readonly weight: number;
  /** Its last words, from all of them down to one, as far as those can stand for it. */
  readonly endings: readonly string[];
}

/**
 * Names are the same if their words are. "Donald Trump" is in both as "Trump" if the other article has only that, and
 * 山东省 as 山东; but "Kansas" does not stand for "Kansas City", nor "Hillary Clinton" for "Bill Clinton".
 */
function namesOf(articles: readonly Article[]): Fact[] {
  const finders = articles.map(finderOf);
  const names = articles.map(namesIn);
  const facts = new Map<string, Fact>();
  const factOf = (text: string) => ({ text, places: finders.map((find) => find(text)) });
  const isShared = ({ places }: Fact) => places.every(({ length }) => length > 0);
  const all = names.flatMap((own, side) => own.map((name) => ({ ...name, others: names[1 - side] })));
  for (const { text, endings, others } of all.sort((x, y) => y.weight - x.weight)) {
    const parts = others.map((other) => other.text).filter((other) => isChinesePart(other, text));
    const shared = [...endings, ...parts].map(factOf).find(isShared);
    // "John F. Kerry" is no namesake of "John Kerry", since they share a given name too.
    const isNamesake = (other: Name) =>
      other.text !== shared?.text &&
      other.endings.at(-1) === shared?.text &&
      !TITLED.test(other.text) &&
      !other.text.split(" ").some((word) => text.includes(`${word} `));
    const isOther = shared?.text !== text && !TITLED.test(text) && others.some(isNamesake);
    const fact = shared && !isOther ? shared : factOf(text);
    const key = fold(fact.text).toLowerCase();
    if (!facts.has(key) && fact.places.some(({ length }) => length > 0)) facts.set(key, fact);
  }
  // "Trump" adds nothing to "Donald Trump" in the same list.
  const listOf = ({ places }: Fact) => places.map(({ length }) => length > 0).join();
  return [...facts.values()].filter(
    (fact, _, found) =>
      !found.some((other) => other.text.endsWith(` ${fact.text}`) && listOf(other) === listOf(fact)),
  );
}

const isChinesePart = (part: string, whole: string) =>
  /^\p{sc=Han}+$/u.test(part) && part !== whole && fold(whole).includes(fold(part));

/** An article's weightiest names. In English they come from its prose, where a capital means something. */
function namesIn(article: Article): Name[] {
  const { tokens, terms, uses } = article;
  const names = new Map<string, Name>();
  for (let at = 0; at < tokens.length; at++) {
    if (uses[tokens[at]] !== USE.name) continue;
    const run = nameAround(article, at);
    const isAlone = run.to - run.from === 1;
    const isWritten =
      startsWithCapital(article, at) || /\p{Lu}|\P{sc=Latin}/u.test(spanOf(article, run).text);
    if (!isWritten || !(isAlone || standsInProse(article, run.to - 1))) continue;
    const { text } = spanOf(article, run);
    const weight = Math.max(...tokens.slice(run.from, run.to).map((term) => terms.weights[term]));
    if (!names.has(text)) names.set(text, { text, weight, endings: endingsOf(article, run) });
    at = run.to - 1;
  }
  return [...names.values()].sort((x, y) => y.weight - x.weight).slice(0, MOST_NAMES);
}

function endingsOf(article: Article, run: Stretch): string[] {
  const { tokens, terms } = article;
  const endings: string[] = [];
  for (let from = run.from; from < run.to; from++) {
    const canStandAlone = from === run.from || terms.rarities[tokens[from]] >= SURNAME_RARITY;
    if (from < run.to - 1 || canStandAlone) endings.push(spanOf(article, { from, to: run.to }).text);
  }
  return endings;
}

/** Simplified and narrow, with every offset where it was. */
const fold = (text: string) =>
  simplifyInPlace(narrow(text))
    .replace(/[\u00a0\r\n]/g, " ")
    .replaceAll("’", "'");

/** Makes a function that finds a name in an article: as whole words, written so or all in capitals. */
function finderOf({ text }: Article): (name: string) => Place[] {
  const folded = fold(text);
  const isInWord = (at: number, next: number) =>
    classAt(folded, at) >= LOWER && classAt(folded, next) >= LOWER;
  return (name) => {
    const places: Place[] = [];
    for (const form of new Set([fold(name), fold(name).toUpperCase(), capitalized(fold(name))])) {
      for (let start = folded.indexOf(form); start >= 0; start = folded.indexOf(form, start + 1)) {
        const end = start + form.length;
        if (!isInWord(start - 1, start) && !isInWord(end - 1, end)) places.push({ start, end });
      }
    }
    return places;
  };
}

/** A dateline's WASHINGTON is Washington, but US is not "Us". */
const capitalized = (name: string) =>
  name.length > 3 ? name.replace(/(?<=\p{Lu})\p{Lu}+/gu, (rest) => rest.toLowerCase()) : name;
