import { STOP } from "../../text/analyzer.ts";
import type { Entry } from "../../text/words/lexicon.ts";
import type { WordClass } from "../../text/words/word-class.ts";
import type { Passage, Word } from "../passage.ts";
import { glueWords } from "./glue.ts";

const DETERMINERS = new Set("a an the this these its their our his her".split(" "));
const BEFORE_VERBS = new Set(
  "to will would can could may might must should not he she it we they who which".split(" "),
);

/** What a word does in its place. */
export interface Role {
  readonly wordClass: WordClass;
  /** From 0 to 1: how surely it is a verb here. */
  readonly verb: number;
  /** From 0 to 1: how surely it belongs to a phrase that it stands next to. With 0, it is in none. */
  readonly continuation: number;
  /** Whether it counts only as part of a phrase that has begun. */
  readonly isGlue: boolean;
}

const role = (wordClass: WordClass, continuation: number, verb = 0, isGlue = false): Role => ({
  wordClass,
  verb,
  continuation,
  isGlue,
});

const OUTSIDE = role("other", 0);
const GLUE = role("noun", 1, 0, true);
/** A phrase that stops at a verb is still whole. */
const USUAL: Readonly<Record<WordClass, Role>> = {
  noun: role("noun", 1),
  name: role("name", 1),
  nounOrVerb: role("nounOrVerb", 0.8),
  adjective: role("adjective", 0.7),
  gerund: role("gerund", 0.5),
  participle: role("participle", 0.2),
  verb: role("verb", 0.2, 1),
  adverb: role("adverb", 0.01),
  other: role("other", 0.2),
};

/** The role of each word of a passage, worked out when it is first asked for. */
export class Roles {
  private readonly words: readonly Word[];
  private readonly known: (Role | undefined)[];

  constructor(passage: Passage) {
    this.words = passage.words;
    this.known = new Array(passage.words.length).fill(undefined);
    for (const at of glueWords(passage)) this.known[at] = GLUE;
  }

  at(position: number): Role {
    this.known[position] ??= this.find(position);
    return this.known[position];
  }

  private find(at: number): Role {
    const { words } = this;
    const { entry, followsOn, kind, term } = words[at];
    // Lone letters fit, as in "vitamin C" and B超; numbers mostly count things, and do not.
    if (!entry) return kind !== STOP && term.length <= 2 && /^\p{L}$/u.test(term) ? USUAL.other : OUTSIDE;
    if (entry.isChinese) return chineseRole(entry);
    if (term === "a.m" || term === "p.m") return OUTSIDE;
    const { wordClass } = entry;
    if (wordClass === "verb" || wordClass === "name" || wordClass === "adjective") return USUAL[wordClass];
    const takesObject =
      at + 1 < words.length && words[at + 1].followsOn && DETERMINERS.has(words[at + 1].term);
    const hasSubject = followsOn && BEFORE_VERBS.has(words[at - 1].term);
    if (!takesObject && !hasSubject) return USUAL[wordClass];
    return wordClass === "noun" ? role(wordClass, 1, 0.5) : role(wordClass, USUAL.verb.continuation, 1);
  }
}

/** Verbs as common as 成为, 得到 and 走 are part of no term, while rare ones mostly serve as nouns. */
function chineseRole({ wordClass, rarity }: Entry): Role {
  if (wordClass === "adverb" || (wordClass === "verb" && rarity < 4.8)) return OUTSIDE;
  if (wordClass !== "verb") return USUAL[wordClass];
  return role(wordClass, USUAL.verb.continuation, Math.min(1, Math.max(0, (9 - rarity) / 4)));
}
