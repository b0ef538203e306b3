import { hash } from "node:crypto";
import { scramble } from "../../core/random.ts";

/** The texts that a model has learnt from, by digest, so that learning them again changes nothing. */
export interface Memory {
  /** A folder of format 1 brings digests of its own kind. */
  readonly digest: keyof typeof DIGESTS;
  /** Two halves of 24 bits a text. */
  readonly digests: Int32Array;
  /** A profile of the topic that each text got, or -1. */
  readonly profiles: Int32Array;
  readonly confidences: Float32Array;
  /** 1 where the scorer could not tell that by itself: for a correction, or the answer of a method such as LDA. */
  readonly pinned: Int32Array;
}

export const NO_MEMORY: Memory = {
  digest: "letters",
  digests: new Int32Array(),
  profiles: new Int32Array(),
  confidences: new Float32Array(),
  pinned: new Int32Array(),
};

const HALF = 2 ** 24;

export const shortened = (sha256: Buffer) => sha256.readUIntBE(0, 6);

const DIGESTS = {
  sha256: (text: string) => shortened(hash("sha256", Buffer.from(text, "utf16le"), "buffer")),

  /** Several times quicker, and blind to spaces and full stops. */
  letters(text: string): number {
    let [high, low] = [1, 2];
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code <= 0x20 || code === 0x2e || code === 0x3002) continue;
      high = Math.imul(high ^ code, 0x01000193);
      low = Math.imul(low + code, 0x9e3779b1) ^ (low >>> 15);
    }
    return (scramble(high) >>> 8) * HALF + (scramble(low) >>> 8);
  },
};

export const digestOf = ({ digest }: Memory, text: string) => DIGESTS[digest](text);

type Added = Record<Exclude<keyof Memory, "digest">, ArrayLike<number>>;

/** A memory that also holds some more texts, given by their whole digests. */
export function remember(memory: Memory, added: Added): Memory {
  const halves = new Int32Array(2 * added.digests.length);
  for (let row = 0; row < added.digests.length; row++) {
    halves[2 * row] = added.digests[row] / HALF;
    halves[2 * row + 1] = added.digests[row] % HALF;
  }
  return {
    digest: memory.digest,
    digests: joined(Int32Array, memory.digests, halves),
    profiles: joined(Int32Array, memory.profiles, added.profiles),
    confidences: joined(Float32Array, memory.confidences, added.confidences),
    pinned: joined(Int32Array, memory.pinned, added.pinned),
  };
}

function joined<T extends Int32Array | Float32Array>(
  Type: new (length: number) => T,
  first: T,
  second: ArrayLike<number>,
): T {
  const all = new Type(first.length + second.length);
  all.set(first);
  all.set(second, first.length);
  return all;
}

/** Only saves time when a model assigns many batches. */
const pinnedCache = new WeakMap<Memory, Map<number, number>>();

/** Makes a function that gives a text's row in the memory, looking among all texts or only the pinned ones. */
export function finderIn(memory: Memory, among: "all" | "pinned"): (text: string) => number | undefined {
  const rows = among === "all" ? rowsOf(memory, true) : (pinnedCache.get(memory) ?? rowsOf(memory, false));
  if (among === "pinned") pinnedCache.set(memory, rows);
  return (text) => (rows.size > 0 ? rows.get(digestOf(memory, text)) : undefined);
}

function rowsOf({ digests, pinned }: Memory, takesAll: boolean): Map<number, number> {
  const rows = new Map<number, number>();
  for (let row = 0; row < pinned.length; row++)
    if (takesAll || pinned[row]) rows.set(digests[2 * row] * HALF + digests[2 * row + 1], row);
  return rows;
}
