import TinyQueue from "tinyqueue";
import { InputError } from "../../core/errors.ts";
import type { ModelDefinition } from "./schema.ts";

const GONE = -1;

/** A candidate merge is queued as one number, which sorts by rank and then by position. */
const POSITIONS = 2 ** 30;

/** Byte-pair encoding (Sennrich et al., 2016): merge the pair learnt earliest until none is left. */
export function bpe(model: ModelDefinition<"BPE">, unknownId: number | undefined) {
  const vocab = new Map(Object.entries(model.vocab));
  const { rankOf, mergedIds } = readMerges(model.merges, vocab);

  function spell(word: string): number[] {
    const symbols: number[] = [];
    for (const character of word) {
      const id = vocab.get(character) ?? unknownId;
      if (id !== undefined && !(model.fuse_unk && id === unknownId && id === symbols.at(-1)))
        symbols.push(id);
    }
    return symbols;
  }

  return (word: string, ids: number[]): void => {
    const whole = model.ignore_merges ? vocab.get(word) : undefined;
    const symbols = whole === undefined ? spell(word) : [whole];
    // A linked list and a queue keep a long word from taking quadratic time.
    const next = symbols.map((_, at) => at + 1);
    const previous = symbols.map((_, at) => at - 1);
    const queue = new TinyQueue<number>();
    const rankAt = (at: number) =>
      at >= 0 && next[at] < symbols.length ? rankOf(symbols[at], symbols[next[at]]) : undefined;
    const consider = (at: number) => {
      const rank = rankAt(at);
      if (rank !== undefined) queue.push(rank * POSITIONS + at);
    };

    for (let at = 0; at < symbols.length; at++) consider(at);
    for (let merge = queue.pop(); merge !== undefined; merge = queue.pop()) {
      const rank = Math.floor(merge / POSITIONS);
      const at = merge - rank * POSITIONS;
      if (rankAt(at) !== rank) continue;
      symbols[at] = mergedIds[rank];
      symbols[next[at]] = GONE;
      next[at] = next[next[at]];
      if (next[at] < symbols.length) previous[next[at]] = at;
      consider(previous[at]);
      consider(at);
    }
    for (const id of symbols) if (id !== GONE) ids.push(id);
  };
}

function readMerges(merges: ModelDefinition<"BPE">["merges"], vocab: ReadonlyMap<string, number>) {
  const idOf = (token: string) => {
    const id = vocab.get(token);
    if (id !== undefined) return id;
    throw new InputError("text.tokenizerMerges");
  };
  const ranks = new Map<number, Map<number, number>>();
  const mergedIds = merges.map((merge, rank) => {
    const [left, right] = typeof merge === "string" ? merge.split(" ") : merge;
    const followers = ranks.get(idOf(left)) ?? new Map<number, number>();
    ranks.set(idOf(left), followers.set(idOf(right), rank));
    return idOf(left + right);
  });
  return { mergedIds, rankOf: (left: number, right: number) => ranks.get(left)?.get(right) };
}
