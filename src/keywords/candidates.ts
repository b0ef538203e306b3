import { STOP } from "../text/analyzer.ts";
import type { Entry } from "../text/words/lexicon.ts";
import type { Passage, Word } from "./passage.ts";

/** A word or phrase, with every place where it stands, in any inflection. */
export interface Candidate {
  /** In words. */
  readonly length: number;
  /** The index of its first word at each occurrence. */
  readonly positions: number[];
}

export interface Scored {
  readonly candidate: Candidate;
  readonly score: number;
}

/** Gathers runs of words into candidates by their terms. */
export class Candidates {
  readonly all: Candidate[] = [];
  private readonly passage: Passage;
  /** A trie, keyed by a prefix's node and the next term. Node 0 is the empty prefix, and each term alone comes next. */
  private readonly nodes = new Map<number, number>();
  private readonly candidateOfNode: (Candidate | undefined)[];

  constructor(passage: Passage) {
    this.passage = passage;
    this.candidateOfNode = new Array(1 + passage.counts.length).fill(undefined);
  }

  /** Records an occurrence of the words from `first` up to `end`. */
  add(first: number, end: number): Candidate {
    const { words, counts } = this.passage;
    let node = 0;
    for (let at = first; at < end; at++) {
      const key = node * counts.length + words[at].vertex;
      node = node === 0 ? 1 + key : (this.nodes.get(key) ?? this.addNode(key));
    }
    let candidate = this.candidateOfNode[node];
    if (candidate) candidate.positions.push(first);
    else {
      candidate = { length: end - first, positions: [first] };
      this.candidateOfNode[node] = candidate;
      this.all.push(candidate);
    }
    return candidate;
  }

  private addNode(key: number): number {
    this.nodes.set(key, this.candidateOfNode.length);
    return this.candidateOfNode.push(undefined) - 1;
  }
}

/** A content word that is not a lone Chinese character. */
export function standsAlone({ entry, start, end }: Word): boolean {
  return entry !== undefined && !(entry.isChinese && end - start === 1);
}

const MAX_WORDS = 4;
const MAX_CHINESE_LENGTH = 12;

/** Every run of a few words that could be a phrase: it holds no stop word, adverb or the like. */
export function phraseCandidates(passage: Passage): Candidate[] {
  const { words } = passage;
  const candidates = new Candidates(passage);
  const fits = words.map(fitsInPhrase);
  for (let first = 0; first < words.length; first++) {
    if (!fits[first] || words[first].isGlue) continue;
    if (standsAlone(words[first])) candidates.add(first, first + 1);
    const limit = Math.min(words.length, first + MAX_WORDS);
    for (let last = first + 1; last < limit && fits[last] && words[last].followsOn; last++) {
      const { entry, end } = words[last];
      if (entry?.isChinese && words[first].entry?.isChinese && end - words[first].start > MAX_CHINESE_LENGTH)
        break;
      if ((entry || words[first].entry) && words[last].term !== "of") candidates.add(first, last + 1);
    }
  }
  // A verb of one character at either end is part of a term only if the text says so twice.
  const isShortVerb = ({ entry, start, end }: Word) => entry?.wordClass === "verb" && end - start === 1;
  return candidates.all.filter(
    ({ positions, length }) =>
      positions.length > 1 ||
      !(isShortVerb(words[positions[0]]) || isShortVerb(words[positions[0] + length - 1])),
  );
}

/** Lone letters fit, as in "vitamin C" and B超; numbers mostly count things, and do not. */
export function fitsInPhrase({ entry, kind, term }: Word): boolean {
  if (term === "a.m" || term === "p.m") return false;
  if (entry) return !entry.isChinese || !(entry.wordClass === "adverb" || isLightVerb(entry));
  return kind !== STOP && term.length <= 2 && /^\p{L}$/u.test(term);
}

/** Verbs as common as 成为, 得到 and 走 are part of no term. */
function isLightVerb({ wordClass, rarity }: Entry): boolean {
  return wordClass === "verb" && rarity < 4.8;
}
