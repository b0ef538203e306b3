/** A stretch of a text, by UTF-16 offsets. */
export interface Span {
  /** Exactly `original.slice(start, end)`. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}
