const STEP_BITS = 10;
const REST_BITS = 23 - STEP_BITS;

const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);
const logs = Float64Array.from({ length: 2 ** STEP_BITS + 1 }, (_, step) =>
  Math.log1p(step / 2 ** STEP_BITS),
);

/**
 * The natural logarithm of a positive float32, to within 2e-7 and several times as fast as `Math.log`:
 * its exponent, plus a straight line between two entries of a table for its mantissa.
 */
export function quickLog(value: number): number {
  float[0] = value;
  const step = (bits[0] >> REST_BITS) & ((1 << STEP_BITS) - 1);
  const rest = (bits[0] & ((1 << REST_BITS) - 1)) / (1 << REST_BITS);
  return ((bits[0] >> 23) - 127) * Math.LN2 + logs[step] + rest * (logs[step + 1] - logs[step]);
}
