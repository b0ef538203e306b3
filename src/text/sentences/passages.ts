import { CONTENT } from "../analyzer.ts";
import { hasHan } from "../characters.ts";
import type { TextOptions } from "../options.ts";
import type { Span } from "../span.ts";
import { Lexicon } from "../words/lexicon.ts";
import { sentences } from "./sentences.ts";

const TURN = "(?:but|however|although|though|whereas|except|apart from|other than)";
const CHINESE_TURN = "(?:但是?|不过|可是|然而|只是|就是|唯一|美中不足|另外|此外)";
/** Where a clause may begin: after a comma or the like, or at a conjunction. */
const JOINT = new RegExp(
  [
    `(?:[，；;～]|(?<!\\d),|,(?!\\d)|\\.{2,}|…| [-–—] )(?<!(?:\\b${TURN}|${CHINESE_TURN}).)[\\s，,；;～…]*`,
    "(?<=\\p{sc=Han})[\\s~]+(?=\\p{sc=Han})",
    ` (?=(?:${TURN}|and) )(?<!\\b(?:nothing|anything|everything|all|help|even|as) )`,
    "(?=但是|可是|不过)(?<=[\\p{sc=Han}、])(?<![不认许只太])",
  ].join("|"),
  "giu",
);
const TURNS_AWAY = new RegExp(`^(?:${TURN}\\b(?! also)|${CHINESE_TURN})`, "i");
/** A clause that explains or follows from the one before. */
const GOES_ON =
  /^(?:(?:which|who|that|is|are|was|were|so|because|as|since|until|when|where|with|like|such|including|especially)\b|所以|因此|因为|结果|导致|以至|害得|搞得|弄得|尤其|特别是|比如|包括|否则|不然|[才就却让使])/i;
/** A clause that is not whole without the next. */
const LEADS_ON = /^(?:(?:if|when|because|since|after|as)\b|如果|要是|因为|由于|为了|既然|即使|就算)/i;
const FINITE_VERB =
  /\b(?:is|are|was|were|has|have|had|do|does|did|can|could|would|will|I|we|they)\b|n['’]t\b/i;

/** What a stretch of a sentence holds. */
interface Clause {
  readonly start: number;
  end: number;
  contentWords: number;
  hasNoun: boolean;
  hasAdjective: boolean;
}

/**
 * Cuts an answer into passages that each speak of one thing: its sentences, and those of their clauses that turn away
 * ("but", 不过) or have a subject of their own. Together the passages cover all but the space between them.
 */
export function passages(text: string, options: TextOptions = {}): Span[] {
  const whole = sentences(text);
  const lexicon = Lexicon.for(options);
  const { spellings, kinds, starts } = lexicon.analyzer.analyze(text);
  let next = 0;
  const read = (start: number, end: number): Clause => {
    const clause = { start, end, contentWords: 0, hasNoun: false, hasAdjective: false };
    for (; next < starts.length && starts[next] < end; next++) {
      const { wordClass } = lexicon.entryOf(spellings[next]);
      // The commonest adjectives, such as 好 and 大, are stop words.
      clause.hasAdjective ||= wordClass === "adjective";
      if (kinds[next] !== CONTENT) continue;
      clause.contentWords++;
      clause.hasNoun ||= wordClass === "noun" || wordClass === "name" || wordClass === "nounOrVerb";
    }
    return clause;
  };

  return whole.flatMap((sentence) => {
    const joints = Array.from(sentence.text.matchAll(JOINT), ({ 0: joint, index }) => index + joint.length);
    const bounds = [0, ...joints, sentence.text.length].map((offset) => sentence.start + offset);
    const clauses = bounds.slice(1).map((end, at) => read(bounds[at], end));
    return joinDependent(text, clauses).map(({ start, end }) => {
      const passage = text.slice(start, end).trimEnd();
      return { text: passage, start, end: start + passage.length };
    });
  });
}

/** Adds each clause that cannot stand alone to the one before it. */
function joinDependent(text: string, [first, ...rest]: readonly Clause[]): Clause[] {
  const joined = [first];
  let previous = text.slice(first.start, first.end);
  let followsStatement = isStatement(first, previous);
  for (const clause of rest) {
    const last = joined[joined.length - 1];
    const wording = text.slice(clause.start, clause.end);
    const isWhole = isStatement(clause, wording);
    const isNewSubject = followsStatement && isWhole && !GOES_ON.test(wording) && !LEADS_ON.test(previous);
    const isTurn = TURNS_AWAY.test(wording) || /[;；]\s*$/.test(previous);
    if (last.contentWords > 0 && clause.contentWords > 0 && (isNewSubject || isTurn)) {
      joined.push(clause);
      followsStatement = isWhole;
    } else {
      last.end = clause.end;
      last.contentWords += clause.contentWords;
      followsStatement ||= isWhole;
    }
    previous = wording;
  }
  return joined;
}

/** Whether a clause says something of something, as "the food was cold", "friendly staff" and 送餐太慢 do. */
function isStatement({ contentWords, hasNoun, hasAdjective }: Clause, wording: string): boolean {
  if (hasHan(wording)) return contentWords > 1 ? hasNoun || hasAdjective : hasNoun && hasAdjective;
  return contentWords > 1 && hasNoun && (FINITE_VERB.test(wording) || hasAdjective);
}
