import { WORD_CLASSES } from "../../text/words/word-class.ts";
import type { Candidate } from "../candidates.ts";
import type { Passage, Word } from "../passage.ts";
import type { Roles } from "./roles.ts";

/** The cues that are numbers. A one-hot class of the first word and of the last follows them. */
const MEASURES = 42;
export const CUES = MEASURES + 2 * WORD_CLASSES.length;

/** The size of the longest texts that the model was fitted on. */
const LARGEST = 3.5;
const [OPENERS, CLOSERS] = ['“「《"‘', '”」》"’'];
const isConjunction = (term: string) => term === "and" || term === "和" || term === "与" || term === "及";
const isPossessive = (term: string) => term === "of" || term === "的";

/** Measures what speaks for or against a candidate being a keyword. Each cue is about 0 to 1. */
export class CueReader {
  private readonly passage: Passage;
  private readonly roles: Roles;
  private readonly rarityOf: (word: Word) => number;
  /** The terms of the title are numbered below this. */
  private readonly titleTerms: number = 0;
  /** 0 for a sentence, about 0.7 for an abstract, and 2 for an article. */
  private readonly size: number;
  /** The highest count times rarity of any word. */
  private readonly heaviest: number = 1e-6;
  private readonly cues = new Array<number>(CUES).fill(0.5);
  private next = 0;

  constructor(passage: Passage, roles: Roles, rarityOf: (word: Word) => number, all: readonly Candidate[]) {
    const { words, bodyStart } = passage;
    this.passage = passage;
    this.roles = roles;
    this.rarityOf = rarityOf;
    this.size = Math.min(LARGEST, Math.log(1 + words.length / 150));
    for (let at = 0; at < words.length && words[at].start < bodyStart; at++)
      this.titleTerms = Math.max(this.titleTerms, words[at].vertex + 1);
    for (const { positions } of all)
      this.heaviest = Math.max(this.heaviest, positions.length * rarityOf(words[positions[0]]));
  }

  /** A candidate's cues, which the next call overwrites. */
  read(candidate: Candidate): readonly number[] {
    const { length, positions } = candidate;
    this.next = 0;
    this.readWords(candidate);
    this.readPlaces(candidate);
    this.readBounds(candidate);
    this.readCompany(candidate);
    this.readSpelling(candidate);
    for (let at = MEASURES; at < CUES; at++) this.cues[at] = 0;
    const classOf = (at: number) => WORD_CLASSES.indexOf(this.roles.at(at).wordClass);
    if (length > 1) this.cues[MEASURES + classOf(positions[0])] = 1;
    this.cues[MEASURES + WORD_CLASSES.length + classOf(positions[0] + length - 1)] = 1;
    return this.cues;
  }

  private put(cue: number): void {
    this.cues[this.next++] = cue;
  }

  /** How rare its words are in general, how common here, and how much of their use is this phrase. */
  private readWords({ length, positions }: Candidate): void {
    const { words, counts } = this.passage;
    const first = positions[0];
    const last = first + length - 1;
    let rarity = 0;
    let leastCount = Infinity;
    let mostCount = 0;
    let inTitle = 0;
    let innerVerbs = 0;
    for (let at = first; at <= last; at++) {
      const { vertex } = words[at];
      rarity += this.rarityOf(words[at]);
      leastCount = Math.min(leastCount, counts[vertex]);
      mostCount = Math.max(mostCount, counts[vertex]);
      if (vertex < this.titleTerms) inTitle++;
      if (at > first && at < last) innerVerbs += 1 - this.roles.at(at).continuation;
    }
    this.put(this.size / 2);
    this.put(rarity / length / 4 - 2);
    this.put(this.rarityOf(words[first]) / 4 - 2);
    this.put(this.rarityOf(words[last]) / 4 - 2);
    this.put(Math.min(1.5, (positions.length * rarity) / this.heaviest));
    this.put(Math.log(positions.length) / 2);
    this.put(Math.log(mostCount) / 2);
    this.put(1 - positions.length / leastCount);
    this.put(1 - positions.length / counts[words[first].vertex]);
    this.put(1 - positions.length / counts[words[last].vertex]);
    this.put(inTitle / length);
    this.put(innerVerbs);
  }

  /** Whether it is in the title, and how early it comes. Past the opening, later is no worse. */
  private readPlaces({ length, positions }: Candidate): void {
    const { words, bodyStart } = this.passage;
    const first = positions[0];
    const inTitle = words[first].start < bodyStart;
    this.put(Number(inTitle));
    this.put(inTitle ? (1 - this.cutBefore(first)) * (1 - this.cutAfter(first + length)) : 0);
    this.put(Number(inTitle && words[positions[positions.length - 1]].start >= bodyStart));
    this.put(1 / (1 + first / 10));
    this.put(1 / (1 + first / 80));
  }

  /** Whether longer phrases go on from it, and whether it starts or ends with a verb. */
  private readBounds({ length, positions }: Candidate): void {
    let leastCutBefore = 1;
    let leastCutAfter = 1;
    let cutBefore = 0;
    let cutAfter = 0;
    let whole = 0;
    let verbFirst = 1;
    let verbLast = 1;
    for (const start of positions) {
      const before = this.cutBefore(start);
      const after = this.cutAfter(start + length);
      leastCutBefore = Math.min(leastCutBefore, before);
      leastCutAfter = Math.min(leastCutAfter, after);
      cutBefore += before;
      cutAfter += after;
      whole += (1 - before) * (1 - after);
      verbFirst = Math.min(verbFirst, this.roles.at(start).verb);
      verbLast = Math.min(verbLast, this.roles.at(start + length - 1).verb);
    }
    this.put(leastCutBefore);
    this.put(leastCutAfter);
    this.put(cutBefore / positions.length);
    this.put(cutAfter / positions.length);
    this.put(Math.log(1 + whole) / 2);
    this.put(this.sameNeighbour(positions, -1, 0));
    this.put(this.sameNeighbour(positions, length, length));
    this.put(verbFirst);
    this.put(verbLast);
  }

  /** The shares of its occurrences in quotes, in a list, beside "of" or 的, before a bracket or pause, after a number. */
  private readCompany({ length, positions }: Candidate): void {
    const { text, words } = this.passage;
    let quoted = 0;
    let listed = 0;
    let afterOf = 0;
    let beforeOf = 0;
    let beforeBracket = 0;
    let beforePause = 0;
    let afterPause = 0;
    let counted = 0;
    for (const start of positions) {
      const end = start + length;
      const from = words[start].start;
      const to = words[end - 1].end;
      const before = words[start].followsOn ? words[start - 1].term : "";
      const after = end < words.length && words[end].followsOn ? words[end].term : "";
      const opening = before || from === 0 ? " " : text[from - 1];
      const closing = after || to === text.length ? " " : text[to];
      if (!before && !after && OPENERS.includes(opening) && CLOSERS.includes(closing)) quoted++;
      if (opening === "、" || closing === "、" || isConjunction(before) || isConjunction(after)) listed++;
      if (isPossessive(before)) afterOf++;
      if (isPossessive(after)) beforeOf++;
      if (!after && (closing === "(" || closing === "（" || text.startsWith(" (", to))) beforeBracket++;
      if (!after) beforePause++;
      if (!before) afterPause++;
      else if (before.charCodeAt(0) <= 0x39) counted++;
    }
    const share = 1 / positions.length;
    this.put(Math.sqrt(quoted * share));
    this.put(listed * share);
    this.put(afterOf * share);
    this.put(beforeOf * share);
    this.put(beforeBracket * share);
    this.put(beforePause * share);
    this.put(afterPause * share);
    this.put(counted * share);
  }

  /** Its length in words and characters, and whether its last occurrence has a capital or a plural. */
  private readSpelling({ length, positions }: Candidate): void {
    const { text, words, bodyStart } = this.passage;
    const at = positions[positions.length - 1];
    const first = words[at];
    const last = words[at + length - 1];
    const initial = text.charCodeAt(first.start);
    const isChinese = initial >= 0x3400;
    this.put(Number(length === 1));
    this.put(Number(length === 3));
    this.put(Number(length === 4));
    this.put(Math.min(2, (last.end - first.start) / (isChinese ? 5 : 16)));
    this.put(Number(first.end - first.start === 1));
    this.put(Number(last.end - last.start === 1));
    this.put(Number(initial >= 0x41 && initial <= 0x5a && first.followsOn && first.start >= bodyStart));
    this.put(Number(text.charCodeAt(last.end - 1) === 0x73));
  }

  private cutBefore(start: number): number {
    return this.passage.words[start].followsOn ? this.roles.at(start - 1).continuation : 0;
  }

  private cutAfter(end: number): number {
    const { words } = this.passage;
    return end < words.length && words[end].followsOn ? this.roles.at(end).continuation : 0;
  }

  /** How nearly all of several occurrences have one same word joined to them, `offset` words from their start. */
  private sameNeighbour(positions: readonly number[], offset: number, joint: number): number {
    if (positions.length < 2) return 0;
    const { words } = this.passage;
    // The Boyer-Moore vote: the lead that is left is large only if one neighbour is in a clear majority.
    let leader = -1;
    let lead = 0;
    for (const start of positions) {
      const isJoined = start + joint < words.length && words[start + joint].followsOn;
      const neighbour =
        isJoined && this.roles.at(start + offset).continuation > 0 ? words[start + offset].vertex : -1;
      if (lead === 0) leader = neighbour;
      lead += neighbour === leader ? 1 : -1;
    }
    return leader < 0 ? 0 : lead / positions.length;
  }
}
