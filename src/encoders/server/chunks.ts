/** A server does not say how it counts tokens or how many it reads, so both are guessed on the safe side. */
import { sum } from "../../core/arrays.ts";
import { addScaled } from "../../core/matrix.ts";
import { sentences } from "../../text/sentences/sentences.ts";

/** A token holds about four Latin letters, and as little as one character of any other script or of a number. */
export function tokensIn(text: string): number {
  const dear = text.replace(/[a-z\s]+/gi, "").length;
  return dear + (text.length - dear) / 4;
}

/** Consecutive stretches of at most about `most` tokens. They end where sentences do, or else words. */
export function chunksOf(text: string, most: number): string[] {
  const tokens = tokensIn(text);
  if (tokens <= most) return text.trim() ? [text] : [];
  const starts = [
    0,
    ...sentences(text)
      .slice(1)
      .map(({ start }) => start),
  ];
  const pieces = starts.flatMap((start, at) => piecesOf(text.slice(start, starts[at + 1]), most));
  // An even share keeps the last chunk from being a scrap.
  const share = tokens / Math.ceil(tokens / most);
  return groupsWithin(pieces, (group, next) => group < share && group + next <= most)
    .map((group) => group.join("").trim())
    .filter(Boolean);
}

function piecesOf(sentence: string, most: number): string[] {
  if (tokensIn(sentence) <= most) return [sentence];
  return sentence.match(new RegExp(`\\S{1,${Math.ceil(most / 8)}}\\s?|\\s`, "gu")) ?? [];
}

/** Groups consecutive texts. `hasRoom` gets the tokens of a group so far, those of the next text, and the group's size. */
export function groupsWithin(
  texts: readonly string[],
  hasRoom: (tokens: number, next: number, size: number) => boolean,
): string[][] {
  const groups: string[][] = [];
  let filled = 0;
  for (const text of texts) {
    const [last, tokens] = [groups.at(-1), tokensIn(text)];
    const joins = last !== undefined && hasRoom(filled, tokens, last.length);
    if (joins) last.push(text);
    else groups.push([text]);
    filled = tokens + (joins ? filled : 0);
  }
  return groups;
}

/** The mean of some chunks' vectors, weighted by their lengths. */
export function meanOf(chunks: readonly string[], vectors: readonly Float32Array[], dimensions: number) {
  const total = sum(chunks.map(tokensIn));
  const mean = new Float32Array(dimensions);
  for (const [at, chunk] of chunks.entries()) addScaled(mean, vectors[at], tokensIn(chunk) / total);
  return mean;
}
