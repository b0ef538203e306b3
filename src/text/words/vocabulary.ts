import { IntList } from "../../core/int-list.ts";
import { Numbering } from "../../core/numbering.ts";
import { CONTENT, FILLER, STOP } from "../kinds.ts";
import type { TextOptions } from "../options.ts";
import { simplify } from "./chinese.ts";
import { type Entry, lookUp } from "./entry.ts";
import { rolesOf } from "./roles.ts";
import { isColloquial, isStopWord, isWeekday } from "./stop-words.ts";
import { isNegated, spellingOf, termOf } from "./terms.ts";

/** Anything longer is encoded data rather than a word. */
const LONGEST_WORD = 64;

/** Numbers spellings and their terms, and works out what each spelling is only once. */
export class Vocabulary {
  readonly spellings = new Numbering();
  readonly terms = new Numbering();
  /** The length of all the spellings. */
  characters = 0;
  /** For each spelling in turn: its term, then its kind in two bits and its roles above them. */
  private readonly meanings = new IntList();
  private readonly entries: (Entry | undefined)[] = [];
  private readonly userTerms: ReadonlySet<string>;
  private readonly options: TextOptions;

  constructor(options: TextOptions) {
    this.userTerms = new Set(options.dictionary?.map((term) => termOf(term.trim())));
    this.options = options;
  }

  termOf(spelling: number): number {
    return this.meanings.at(2 * spelling);
  }

  kindOf(spelling: number): number {
    return this.meanings.at(2 * spelling + 1) & 3;
  }

  rolesOf(spelling: number): number {
    return this.meanings.at(2 * spelling + 1) >> 2;
  }

  entryOf(spelling: number): Entry {
    const { entries } = this;
    while (entries.length <= spelling) entries.push(undefined);
    let entry = entries[spelling];
    if (!entry) {
      entry = lookUp(spellingOf(this.spellings.keys[spelling]));
      if (this.userTerms.has(this.terms.keys[this.termOf(spelling)])) entry = { ...entry, wordClass: "name" };
      entries[spelling] = entry;
    }
    return entry;
  }

  learnNewSpellings(): void {
    const { meanings, spellings } = this;
    while (meanings.length < 2 * spellings.keys.length) {
      const spelling = spellings.keys[meanings.length / 2];
      const usual = termOf(spelling);
      const term = isNegated(usual) && this.options.learned?.plainWords ? simplify(spelling) : usual;
      this.characters += spelling.length;
      meanings.push(this.terms.idOf(term));
      meanings.push(
        this.userTerms.has(term) ? CONTENT : this.kindOfTerm(term) | (rolesOf(spelling, term) << 2),
      );
    }
  }

  private kindOfTerm(term: string): number {
    const { keepBoilerplate, learned } = this.options;
    if (learned?.plainWords && isColloquial(term)) return CONTENT;
    if (isStopWord(term) || (!keepBoilerplate && isWeekday(term))) return STOP;
    const isLoneLetter = term.length === 1 && term < "\u2e80";
    return isLoneLetter || term.length > LONGEST_WORD || !/\p{L}/u.test(term) ? FILLER : CONTENT;
  }
}
