import type { TokenList } from "../tokens.ts";
import { BRIDGE, NEGATABLE, NEGATOR } from "./roles.ts";
import { isNegated, negated } from "./terms.ts";

const MOST_BRIDGES = 3;

/** These deny nothing: "no doubt", "can't wait", 没想到. Stop words need no listing, as in "not only". */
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
  let target = -1;
  for (let at = negator + 1; at <= negator + 1 + MOST_BRIDGES && goesOn(tokens, at - 1); at++) {
    const isBridge = tokens.has(at, BRIDGE);
    if (tokens.has(at, NEGATABLE) || (!isBridge && tokens.isContent(at))) target = at;
    else if (tokens.has(at, NEGATOR) && isChinese(tokens, at) && target < 0) return at;
    if (!isBridge) break;
  }
  if (target < 0 || IDIOMS.has(tokens.term(target))) return -1;
  return isQuestion(tokens, negator) ? -1 : target;
}

function negate(tokens: TokenList, negator: number, target: number): void {
  // The segmenter often breaks a word that follows a negator: 不靠/谱.
  const isBroken = isCharacter(tokens, target) && isCharacter(tokens, target + 1) && goesOn(tokens, target);
  if (isBroken) tokens.join(target, target + 1, tokens.term(target) + tokens.term(target + 1));
  const word = isBroken ? target + 1 : target;
  const term = tokens.term(word);
  if (isNegated(term)) return;
  tokens.join(negator, word, negated(term), tokens.spellings[word]);

  const other = word + 2;
  const isListed =
    tokens.isContent(other) &&
    tokens.term(word + 1) === "or" &&
    goesOn(tokens, word) &&
    goesOn(tokens, word + 1);
  if (isListed) tokens.join(other, other, negated(tokens.term(other)), tokens.spellings[other]);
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

/** As in 新鲜不新鲜 and 有没有. */
function isQuestion(tokens: TokenList, negator: number): boolean {
  if (tokens.gapAfter(negator - 1) !== "" || !isChinese(tokens, negator)) return false;
  return tokens.term(negator + 1).startsWith(tokens.term(negator - 1));
}

const isChinese = ({ text, starts }: TokenList, at: number) => text.charCodeAt(starts[at]) >= 0x3400;

function isCharacter(tokens: TokenList, at: number): boolean {
  return tokens.isContent(at) && tokens.term(at).length === 1 && !tokens.has(at, NEGATOR);
}
