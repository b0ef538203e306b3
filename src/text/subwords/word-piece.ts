import type { ModelDefinition } from "./schema.ts";
import { NONE, Trie } from "./trie.ts";

/** BERT's rule: take the longest token that fits, again and again. A word with a part that none fits is unknown. */
export function wordPiece(model: ModelDefinition<"WordPiece">, unknownId: number) {
  const trie = new Trie(Object.entries(model.vocab));
  const continuation = trie.walk(model.continuing_subword_prefix);
  const longest = model.max_input_chars_per_word;

  function split(word: string, ids: number[]): boolean {
    for (let start = 0; start < word.length; ) {
      let node = start === 0 ? trie.root : continuation;
      let best = NONE;
      for (let i = start; i < word.length && node !== NONE; i++) {
        node = trie.step(node, word.charCodeAt(i));
        if (node === NONE || trie.idAt(node) === NONE) continue;
        best = trie.idAt(node);
        start = i + 1;
      }
      if (best === NONE) return false;
      ids.push(best);
    }
    return true;
  }

  return (word: string, ids: number[]): void => {
    const length = ids.length;
    const tooLong = word.length > longest && (word.length > 2 * longest || [...word].length > longest);
    if (!tooLong && split(word, ids)) return;
    ids.length = length;
    ids.push(unknownId);
  };
}
