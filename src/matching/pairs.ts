import { InputError } from "../core/errors.ts";
import { type Document, type Parts, partsOf } from "../text/document.ts";
import { type InteractionGraph, interactionGraph } from "./concepts/graph.ts";
import { poolOf } from "./concepts/pool.ts";
import { articleOf } from "./concepts/shelf.ts";
import type { Reader } from "./model/matcher.ts";
import type { Pair } from "./options.ts";

export type PairParts = readonly [Parts, Parts];

export const isBlank = ({ title, text }: Parts) => !/\S/.test(title) && !/\S/.test(text);

/** The titles and texts of a caller's pair. `index` is its place among many. */
export function partsOfPair(pair: Pair, index?: number): PairParts {
  const where = index === undefined ? "" : ` of pair ${index + 1}`;
  const [a, b] = (["a", "b"] as const).map((side) => {
    const document: Document | undefined = pair?.[side];
    if (typeof document !== "string" && document?.text === undefined)
      throw new InputError(`Article ${side}${where} is missing. Pass a string, or { text, title?, id? }.`);
    const parts = partsOf(document, index);
    if (!isBlank(parts)) return parts;
    const name =
      typeof document === "string" || document.id === undefined ? side : JSON.stringify(document.id);
    throw new InputError(
      `Article ${name}${where} is blank, so there is nothing to match. Give it a text or leave it out.`,
    );
  });
  return [a, b];
}

/** Sums depend on their order in the last bit, so a pair is always read in the order of its texts. */
export const isReversed = ([a, b]: PairParts) => (a.text === b.text ? a.title > b.title : a.text > b.text);

export function graphOf(pair: PairParts, reader: Reader): InteractionGraph {
  const articles = (isReversed(pair) ? pair.toReversed() : pair).map((parts) => articleOf(parts, reader));
  return interactionGraph(poolOf(articles), reader.design.communities ? "communities" : "keywords");
}
