import { InputError } from "../core/errors.ts";
import { type Document, type Parts, partsOf } from "../text/document.ts";
import { type Article, bodyOf, titleOf } from "./concepts/article.ts";
import { type InteractionGraph, interactionGraph } from "./concepts/graph.ts";
import { poolOf } from "./concepts/pool.ts";
import { articleOf } from "./concepts/shelf.ts";
import type { Reader } from "./model/matcher.ts";
import type { Pair } from "./options.ts";

export type PairParts = readonly [Parts, Parts];
export type ArticlePair = readonly [Article, Article];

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

export const readPair = ([a, b]: PairParts, reader: Reader): ArticlePair => [
  articleOf(a, reader),
  articleOf(b, reader),
];

/** Sums depend on their order in the last bit, so a pair is always taken in the order of its texts. */
export const isReversed = ([a, b]: ArticlePair) =>
  bodyOf(a) === bodyOf(b) ? titleOf(a) > titleOf(b) : bodyOf(a) > bodyOf(b);

export function graphOf(pair: ArticlePair, { design }: Reader): InteractionGraph {
  const pool = poolOf(isReversed(pair) ? pair.toReversed() : pair);
  return interactionGraph(pool, design.communities ? "communities" : "keywords");
}
