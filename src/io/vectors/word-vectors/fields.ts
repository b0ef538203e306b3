const NUMBER = /^[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf|infinity)$/i;

/**
 * Splits a line into its word and the fields after it. The word runs up to the first number, since GloVe has
 * words such as ". . .". Only ASCII blanks separate: U+3000 and the no-break space are words like any other.
 */
export function splitEntry(line: string): { word: string; numbers: string[] } {
  const fields = [...line.matchAll(/^[^ \t]*|[^ \t\r]+/g)];
  const found = fields.findIndex(([field], i) => i > 0 && NUMBER.test(field));
  const first = found < 0 ? fields.length : found;
  const last = fields[first - 1];
  return {
    word: line.slice(0, last.index + last[0].length),
    numbers: fields.slice(first).map(([field]) => field),
  };
}

/** NaN for anything but a decimal number. */
export function toNumber(field: string): number {
  return NUMBER.test(field) ? Number(field) : Number.NaN;
}
