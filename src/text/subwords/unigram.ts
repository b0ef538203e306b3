import type { ModelDefinition } from "./schema.ts";
import { NONE, Trie } from "./trie.ts";

/** How far below the rarest token SentencePiece scores an unknown character. */
const UNKNOWN_PENALTY = 10;

/** The most likely split of a word, by Viterbi's algorithm (Kudo, 2018). A run of unknown characters is one token. */
export function unigram({ vocab }: ModelDefinition<"Unigram">, unknownId = NONE) {
  const trie = new Trie(vocab.map(([token], id) => [token, id]));
  const scores = new Float64Array(vocab.map(([, score]) => score));
  const unknownScore = scores.reduce((least, score) => Math.min(least, score), Infinity) - UNKNOWN_PENALTY;
  const shared = lattice(1024);

  return (word: string, ids: number[]): void => {
    const { totals, starts, lastIds } =
      word.length < shared.totals.length ? shared : lattice(word.length + 1);
    totals.fill(-Infinity, 1, word.length + 1);

    function offer(start: number, end: number, id: number, score: number): void {
      if (totals[start] + score <= totals[end]) return;
      totals[end] = totals[start] + score;
      starts[end] = start;
      lastIds[end] = id;
    }

    for (let start = 0, next = 0; start < word.length; start = next) {
      next += (word.codePointAt(start) as number) > 0xffff ? 2 : 1;
      let known = false;
      for (let end = start, node = trie.root; end < word.length; ) {
        node = trie.step(node, word.charCodeAt(end++));
        if (node === NONE) break;
        const id = trie.idAt(node);
        if (id === NONE) continue;
        offer(start, end, id, scores[id]);
        known ||= end === next;
      }
      if (!known) offer(start, next, unknownId, unknownScore);
    }

    const backwards: number[] = [];
    for (let end = word.length; end > 0; end = starts[end]) {
      const id = lastIds[end];
      if (id !== NONE && (id !== unknownId || id !== backwards.at(-1))) backwards.push(id);
    }
    for (let i = backwards.length - 1; i >= 0; i--) ids.push(backwards[i]);
  };
}

/** For each prefix of a word: the score of its best split, and that split's last token and where it starts. */
function lattice(length: number) {
  return {
    totals: new Float64Array(length),
    starts: new Int32Array(length),
    lastIds: new Int32Array(length),
  };
}
