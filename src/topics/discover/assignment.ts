/** The topic of each text, as a method finds it. */
export interface Assignment {
  readonly labels: Int32Array;
  readonly confidences: Float32Array;
  /** Each topic's, from 0 to 1, if the method can tell. */
  readonly stabilities?: readonly number[];
}
