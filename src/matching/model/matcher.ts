import { z } from "zod";
import type { Weights } from "../../compute/gradients/network.ts";
import type { Matrix } from "../../core/matrix.ts";
import type { Encoder } from "../../encoders/encoder.ts";
import type { TextOptions } from "../../text/options.ts";

/** Which parts a matcher has. */
export const designOptions = z.object({
  communities: z.boolean().default(false).describe("make concepts of groups of keywords, not of single ones"),
  oneConcept: z.boolean().default(false).describe("give each sentence to its nearest concept alone"),
  graph: z.boolean().default(true).describe("leave out the concept graph"),
  terms: z.boolean().default(true).describe("leave out the five term similarities at each concept"),
  facts: z.boolean().default(true).describe("leave out the agreement of names, numbers and dates"),
  gcn: z.boolean().default(true).describe("pass nothing along the graph's edges"),
  whole: z.boolean().default(true).describe("leave out the features of the whole articles"),
  focus: z.boolean().default(true).describe("leave out the comparison of who and what the articles stress"),
  meaning: z
    .boolean()
    .default(true)
    .describe("leave out how near the words are, by the built-in vectors and by spelling"),
});

export type Design = z.output<typeof designOptions>;

/** What turns a pair of articles into the network's inputs. */
export interface Reader extends TextOptions {
  readonly design: Design;
  readonly wordVectors?: Encoder<Matrix>;
  readonly encoder?: Encoder<Matrix>;
}

/** A trained matcher. Without encoders it is plain data, and so can pass to another thread. */
export interface Matcher extends Reader {
  readonly weights: Weights;
}
