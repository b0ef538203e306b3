import { groupsOf } from "../../core/arrays.ts";
import { toneOf } from "../../summary/tone.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { coreOf, isNegated } from "../../text/words/terms.ts";

/** A topic takes a side only if this share of its texts take one. */
const OUTSPOKEN = 0.2;

/**
 * 1 for each text that says the opposite of most of its topic: it praises where they complain, or says "arrived" where
 * they say "not arrived", or the reverse. A centre cannot tell these apart, since both sides use the same other words.
 */
export function dissentsOf({ terms, offsets, tokens }: Corpus, labels: Int32Array): Uint8Array {
  const tones = Float32Array.from(terms, toneOf);
  const opposites = oppositesOf(terms);
  const dissents = new Uint8Array(labels.length);
  for (const members of groupsOf(labels)) {
    const uses = new Map<number, number>();
    const sides = members.map((row) => {
      let tone = 0;
      for (let at = offsets[row]; at < offsets[row + 1]; at++) {
        tone += tones[tokens[at]];
        if (opposites[tokens[at]] >= 0) uses.set(tokens[at], 1 + (uses.get(tokens[at]) ?? 0));
      }
      return Math.sign(tone);
    });
    const enough = OUTSPOKEN * members.length;
    const [praise, complaints] = [1, -1].map((side) => sides.filter((own) => own === side).length);
    const usualSide = praise + complaints >= enough ? Math.sign(praise - complaints) : 0;
    const outvoted = new Set<number>();
    for (const [term, count] of uses)
      if (count >= enough && count > (uses.get(opposites[term]) ?? 0)) outvoted.add(opposites[term]);
    for (const [at, row] of members.entries()) {
      const own = tokens.subarray(offsets[row], offsets[row + 1]);
      dissents[row] = Number(
        sides[at] * usualSide < 0 || (outvoted.size > 0 && own.some((term) => outvoted.has(term))),
      );
    }
  }
  return dissents;
}

/** For each term, the one that denies it or that it denies, or -1. */
function oppositesOf(terms: readonly string[]): Int32Array {
  const denials = new Map<string | undefined, number>();
  for (const [id, term] of terms.entries()) if (isNegated(term)) denials.set(coreOf(term), id);
  const opposites = new Int32Array(terms.length).fill(-1);
  for (const [id, term] of terms.entries()) {
    const denial = denials.get(term);
    if (denial !== undefined) [opposites[id], opposites[denial]] = [denial, id];
  }
  return opposites;
}
