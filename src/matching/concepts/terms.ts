export interface Place {
  readonly start: number;
  readonly end: number;
}

export const KIND = { word: 0, name: 1, number: 2, day: 3, year: 4, weekday: 5 };

/** An article's distinct words, numbers and dates, as parallel arrays in order of first occurrence. */
export interface Terms {
  /** What a term shares with its other spellings, in any article. */
  readonly keys: readonly string[];
  readonly kinds: Uint8Array;
  /** By the built-in tables, so that no other article has a say. */
  readonly rarities: Float64Array;
  /** By TextRank; an average word has 1. */
  readonly ranks: Float64Array;
  /** Where it is first written. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

export class TermsBuilder {
  private readonly keys: string[] = [];
  private readonly kinds: number[] = [];
  private readonly rarities: number[] = [];
  private readonly ranks: number[] = [];
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  /** Returns the new term's number. */
  add(key: string, kind: number, rarity: number, rank: number, { start, end }: Place): number {
    this.kinds.push(kind);
    this.rarities.push(rarity);
    this.ranks.push(rank);
    this.starts.push(start);
    this.ends.push(end);
    return this.keys.push(key) - 1;
  }

  build(): Terms {
    return {
      keys: this.keys.slice(),
      kinds: new Uint8Array(this.kinds),
      rarities: new Float64Array(this.rarities),
      ranks: new Float64Array(this.ranks),
      starts: new Int32Array(this.starts),
      ends: new Int32Array(this.ends),
    };
  }
}
