import { IntList } from "../../core/int-list.ts";
import { Numbering } from "../../core/numbering.ts";
import { CONTENT, FILLER, STOP } from "../tokens.ts";
import { type Entry, lookUp } from "./entry.ts";
import { rolesOf } from "./roles.ts";
import { isStopWord, isWeekday } from "./stop-words.ts";
import { spellingOf, termOf } from "./terms.ts";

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
  private readonly keepsWeekdays: boolean;

  constructor(dictionary: readonly string[], keepsWeekdays: boolean) {
    this.userTerms = new Set(dictionary.map((term) => termOf(term.trim())));
    this.keepsWeekdays = keepsWeekdays;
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
      const term = termOf(spelling);
      this.characters += spelling.length;
      meanings.push(this.terms.idOf(term));
      meanings.push(
        this.userTerms.has(term) ? CONTENT : this.kindOfTerm(term) | (rolesOf(spelling, term) << 2),
      );
    }
  }

  private kindOfTerm(term: string): number {
    if (isStopWord(term) || (!this.keepsWeekdays && isWeekday(term))) return STOP;
    const isLoneLetter = term.length === 1 && term < "\u2e80";
    return isLoneLetter || term.length > LONGEST_WORD || !/\p{L}/u.test(term) ? FILLER : CONTENT;
  }
}
