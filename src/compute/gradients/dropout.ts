import { randomSource, scramble } from "../../core/random.ts";
import type { TensorGraph, Value } from "../graph.ts";

const PATTERNS = 4093;
const PATTERN_LENGTH = 64;
/** Squares below it fit in 64 bits. */
const PRIME = 2 ** 31 - 1;

/**
 * Makes dropout masks that depend only on `seed`, an integer input, so that a resumed run draws the same ones.
 * ONNX Runtime's own keeps its state, and draws each number on one thread. These are copied in pieces from a bank.
 */
export function dropoutMasks(graph: TensorGraph, seed: Value, rate: number): (like: Value) => Value {
  const random = randomSource(0);
  const patterns = new Float32Array(PATTERNS * PATTERN_LENGTH).map(() =>
    random() < rate ? 0 : 1 / (1 - rate),
  );
  const bank = graph.constant(patterns, [PATTERNS, PATTERN_LENGTH]);
  const integer = (value: number) => graph.constant(BigInt64Array.of(BigInt(value)), []);
  const apply = (type: string, ...inputs: Value[]) => graph.apply(type, inputs);

  return (like) => {
    const size = apply("Size", like);
    const pieces = apply("Div", apply("Add", size, integer(PATTERN_LENGTH - 1)), integer(PATTERN_LENGTH));
    const site = scramble(graph.operations.length) >>> 2;
    // Rounds of squaring hash each piece's number.
    let hash = apply("Range", integer(0), pieces, integer(1));
    for (const key of [seed, integer(site), seed]) {
      const keyed = apply("Mod", apply("Add", hash, key), integer(PRIME));
      hash = apply("Mod", apply("Mul", keyed, keyed), integer(PRIME));
    }
    const flat = graph.integers(-1);
    const drawn = apply("Reshape", apply("Gather", bank, apply("Mod", hash, integer(PATTERNS))), flat);
    return apply(
      "Reshape",
      apply("Slice", drawn, graph.integers(0), apply("Reshape", size, flat)),
      apply("Shape", like),
    );
  };
}
