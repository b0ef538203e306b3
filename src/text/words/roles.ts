import { isEnglishStopWord } from "./stop-words.ts";

/* What a word may do to its neighbours, as bits. They are worked out once for each spelling. */

export const NEGATOR = 1;
/** May stand between a negator and what it negates, as "very" and 太 do. */
export const BRIDGE = 2;
/** A stop word that says something once it is negated, as "like" and 好 do. */
export const NEGATABLE = 4;
/** Hands a negation on to an adjective further off, as in "did not find it useful" and "nobody was helpful". */
export const PASSES_ON = 8;
/** A lone letter or a short number, which may tell one of a kind from another. */
export const TAG = 16;
/** An abbreviation that is no subject before a name, as in "Sen. Warren". */
export const TITLE = 32;
/** Shows that a text is in English. */
export const ENGLISH = 64;
/** A word of some script with spaces that is not an English stop word. */
export const MAYBE_FOREIGN = 128;

/** A stop word that also builds words, as in 大模型, 打工人 and 痛点. */
export const AFFIX = 256;

export const [PREFIXES, SUFFIXES] = ["大小打零", "人点"];

const wordsOf = (list: string) => list.split(/\s+/);

/** As terms, so that "isn't" and its like are all "not". */
const LISTS: readonly (readonly [number, string[]])[] = [
  [
    NEGATOR,
    wordsOf(`not no never cannot without nor neither hardly barely unable nobody nothing none
    nicht kein keine keinen niet geen pas jamais nunca não non tidak не нет
    不 没 没有 无 未 唔 冇 无法 没法 未能 不能 不会 不要 不是 不用 不够 不太 不很 不算 不再 不曾 不咋 不怎么 不想 不敢
    没什么 没啥 没能 从不 从未 从没 从来不 从来没 并不 并非 并未 并没有 毫无 毫不 绝不 尚未 永不
    别 千万别 谈不上 算不上 称不上 说不上`),
  ],
  [
    BRIDGE,
    wordsOf(`very so too that as really quite at all even ever always yet a an any the much enough be been being
    have get got seem to able going particularly especially overly terribly entirely exactly completely fully
    totally super one actually longer sehr très muy muito очень
    太 很 是 大 够 算 咋 怎么 那么 这么 特别 非常 十分 多 会 能 再 有 给 被 什么 啥 任何 一点 几 系 完全 真正 觉得 感觉`),
  ],
  [AFFIX, [...PREFIXES, ...SUFFIXES]],
  [NEGATABLE, wordsOf("like use used come came ok okay well told 好 几好 大 小 多 用 到 来")],
  [
    PASSES_ON,
    wordsOf(`nobody nothing none one feel felt look looked taste tasted smell smelled sound sounded find found think
    consider seem seemed`),
  ],
];

const ROLES = new Map<string, number>();
for (const [role, words] of LISTS) for (const word of words) ROLES.set(word, role | (ROLES.get(word) ?? 0));

export function rolesOf(spelling: string, term: string): number {
  const listed = ROLES.get(term) ?? 0;
  if (term >= "\u2e80" && term < "\uac00") return listed;
  const isWord = spelling === "a" || term === "i";
  const tag = !isWord && term.length <= 5 && /^(?:[a-z]|\d{1,4}|\d\d?\.\d\d?)$/.test(term) ? TAG : 0;
  const title =
    spelling.length <= 4 && /^(?:Sens?|Reps?|Gov|Gen|Lt|Col|Sgt|Capt|Dr|Prof|Rev)$/.test(spelling)
      ? TITLE
      : 0;
  return listed | tag | title | (isEnglishStopWord(term) ? ENGLISH : term >= "a" ? MAYBE_FOREIGN : 0);
}
