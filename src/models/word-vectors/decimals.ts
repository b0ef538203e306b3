export const TAB = 0x09;
export const LF = 0x0a;
const CR = 0x0d;
export const SPACE = 0x20;
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_E = 0x65;
const UPPER_E = 0x45;

const MOST_PLACES = 64;
const SCALES = Float64Array.from({ length: MOST_PLACES + 1 }, (_, places) => Number(`1e-${places}`));
const LARGEST = 3.4e38;

/**
 * Fills `row` from the numbers between `start` and the next line feed, which must exist. No strings are made,
 * and double precision leaves each value within one float32 step of exact.
 * Returns false for a line that is faulty or merely unusual, which the caller then reads the slow way.
 */
export function parseDecimals(bytes: Uint8Array, start: number, row: Float32Array): boolean {
  let at = start;
  let byte = bytes[at];
  for (let i = 0; i < row.length; i++) {
    if (byte !== SPACE && byte !== TAB) return false;
    // Signs are as good as random, so a branch on them would be mispredicted half the time.
    const negative = +(bytes[++at] === MINUS);
    at += negative;

    const first = at;
    let digits = 0;
    let places = 0;
    for (byte = bytes[at]; isDigit(byte); byte = bytes[++at]) digits = digits * 10 + (byte - ZERO);
    if (at === first) return false;
    if (byte === POINT) {
      const point = at;
      for (byte = bytes[++at]; isDigit(byte); byte = bytes[++at]) digits = digits * 10 + (byte - ZERO);
      places = at - point - 1;
    }
    if (byte === LOWER_E || byte === UPPER_E) {
      const sign = bytes[++at];
      if (sign === MINUS || sign === PLUS) at++;
      if (!isDigit(bytes[at])) return false;
      let exponent = 0;
      for (byte = bytes[at]; isDigit(byte); byte = bytes[++at]) exponent = exponent * 10 + (byte - ZERO);
      places += sign === MINUS ? exponent : -exponent;
    }

    if (places < 0 || places > MOST_PLACES) return false;
    const size = digits * SCALES[places];
    if (size > LARGEST) return false;
    row[i] = size * (1 - 2 * negative);
  }
  while (byte === SPACE || byte === TAB || byte === CR) byte = bytes[++at];
  return byte === LF;
}

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 < 10;
}
