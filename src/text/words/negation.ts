import type { TokenList } from "../tokens.ts";
import { BRIDGE, NEGATABLE, NEGATOR, PASSES_ON } from "./roles.ts";
import { isNegated, negated } from "./terms.ts";

const MOST_BRIDGES = 3;
/** In tokens, how far a negation is handed on. */
const REACH = 4;
const NEW_CLAUSE = new Set("and but or so because except than short less more as if when too".split(" "));

/** As in "no doubt", "can't wait" and 没想到. Stop words need no listing, as in "not only". */
const IDIOMS = new Set("doubt wonder matter wait mention 想到 想 愧 禁 得不 管".split(" "));

/** Makes one token of a negator, the word that it negates and what stands between, as "not very clean" or 不太好吃. */
export function joinNegations(tokens: TokenList): void {
  if (!(tokens.roles & NEGATOR)) return;
  for (let at = 0; at < tokens.length; at++) {
    if (!tokens.has(at, NEGATOR)) continue;
    const target = targetOf(tokens, at);
    if (target < 0) continue;
    // Two negators cancel out, as in 不能不说.
    if (!tokens.has(target, NEGATOR)) negate(tokens, at, target);
    at = target;
  }
  tokens.close();
}

/** The position of the word that a negator bears on, or -1. */
function targetOf(tokens: TokenList, negator: number): number {
  let [target, at] = [-1, negator + 1];
  let passesOn = tokens.has(negator, PASSES_ON);
  for (; at <= negator + 1 + MOST_BRIDGES && goesOn(tokens, at - 1); at++) {
    const isBridge = tokens.has(at, BRIDGE);
    passesOn ||= tokens.has(at, PASSES_ON);
    if (tokens.has(at, NEGATABLE) || (!isBridge && tokens.isContent(at))) target = at;
    else if (tokens.has(at, NEGATOR) && isChinese(tokens, at) && target < 0) return at;
    if (!isBridge && !isAdverbOfNext(tokens, at)) break;
  }
  if (passesOn && !isAdjective(tokens, target)) target = adjectiveFrom(tokens, at) ?? target;
  return target < 0 || isIdiom(tokens, negator, target) ? -1 : target;
}

/** The adjective that ends the statement, if that comes soon. */
function adjectiveFrom(tokens: TokenList, from: number): number | undefined {
  for (let at = from; at <= from + REACH && goesOn(tokens, at - 1); at++) {
    if (tokens.has(at, NEGATOR) || NEW_CLAUSE.has(tokens.term(at))) return undefined;
    const isBeforeNoun = tokens.isContent(at + 1) && goesOn(tokens, at);
    if (isAdjective(tokens, at) && !isBeforeNoun) return at;
  }
  return undefined;
}

const classAt = (tokens: TokenList, at: number) =>
  tokens.isContent(at) ? tokens.vocabulary.entryOf(tokens.spellings[at]).wordClass : undefined;
const isAdjective = (tokens: TokenList, at: number) =>
  ["adjective", "participle"].includes(classAt(tokens, at) ?? "");

/** As in "not remotely fresh". */
function isAdverbOfNext(tokens: TokenList, at: number): boolean {
  return tokens.term(at).endsWith("ly") && tokens.isContent(at + 1) && classAt(tokens, at) === "adverb";
}

/** Whether a negator denies nothing, as in "no doubt", "why not try", "can't recommend it enough" and 新鲜不新鲜. */
function isIdiom(tokens: TokenList, negator: number, target: number): boolean {
  const word = tokens.term(target);
  if (IDIOMS.has(word)) return true;
  if (/^(?:recommend|prais|speak)$/.test(word))
    return /^[^.,!?]{0,30} enough\b/.test(tokens.text.slice(tokens.ends[target], tokens.ends[target] + 40));
  if (negator === 0 || !goesOn(tokens, negator - 1)) return false;
  const before = tokens.term(negator - 1);
  if (isChinese(tokens, negator)) return tokens.term(negator + 1).startsWith(before);
  return before === "why" && tokens.spelling(negator) === "not";
}

function negate(tokens: TokenList, negator: number, target: number): void {
  // The segmenter often breaks a word that follows a negator: 不靠/谱.
  const isBroken = isCharacter(tokens, target) && isCharacter(tokens, target + 1) && goesOn(tokens, target);
  if (isBroken) tokens.join(target, target + 1, tokens.term(target) + tokens.term(target + 1));
  const word = isBroken ? target + 1 : target;
  // It also keeps 很甜 and its like whole.
  const term = tokens.term(word).replace(/^[很太](?=.$)/, "");
  if (isNegated(term)) return;
  tokens.join(negator, word, negated(term), tokens.spellings[word]);

  // In "not clean or quiet", the second word starts at the negator too, so that no label shows "quiet" alone.
  const other = word + 2;
  if (!tokens.isContent(other) || tokens.term(word + 1) !== "or") return;
  if (!goesOn(tokens, word) || !goesOn(tokens, word + 1)) return;
  tokens.join(other, other, negated(tokens.term(other)), tokens.spellings[other]);
  tokens.starts[other] = tokens.starts[word];
}

/** Whether the next token is in the same phrase. In Chinese, a space parts clauses. */
function goesOn(tokens: TokenList, at: number): boolean {
  const gap = tokens.gapAfter(at);
  if (gap === "") return true;
  return (
    !isChinese(tokens, at) &&
    (gap === " " ||
      (at + 1 < tokens.length &&
        /^[ \u00a0]*(?:\r?\n *(?=[a-z]))?.$/u.test(gap + tokens.text[tokens.starts[at + 1]])))
  );
}

const isChinese = ({ text, starts }: TokenList, at: number) => text.charCodeAt(starts[at]) >= 0x3400;

function isCharacter(tokens: TokenList, at: number): boolean {
  return tokens.isContent(at) && tokens.term(at).length === 1 && !tokens.has(at, NEGATOR);
}
