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
