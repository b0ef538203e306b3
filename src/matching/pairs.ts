import { InputError } from "../core/errors.ts";
import { type Document, type Parts, partsOf } from "../text/document.ts";
import { type Article, bodyOf, titleOf } from "./articles/article.ts";
import { bridged } from "./articles/bridge.ts";
import { articleOf } from "./articles/shelf.ts";
import { type Grouping, type InteractionGraph, interactionGraph } from "./concepts/graph.ts";
import { poolOf } from "./concepts/pool.ts";
import type { Reader } from "./model/matcher.ts";
import type { Pair } from "./options.ts";

export type PairParts = readonly [Parts, Parts];
export type ArticlePair = readonly [Article, Article];

export const isBlank = ({ title, text }: Parts) => !/\S/.test(title) && !/\S/.test(text);

/** The titles and texts of a caller's pair. `index` is its place among many. */
export function partsOfPair(pair: Pair, index?: number): PairParts {
  const number = index === undefined ? undefined : index + 1;
  const [a, b] = (["a", "b"] as const).map((side) => {
    const document: Document | undefined = pair?.[side];
    if (typeof document !== "string" && document?.text === undefined)
      throw new InputError("match.missing", { article: side, pair: number });
    const parts = partsOf(document, index);
    if (!isBlank(parts)) return parts;
    const name =
      typeof document === "string" || document.id === undefined ? side : JSON.stringify(document.id);
    throw new InputError("match.blank", { article: name, pair: number });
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

export const inOrder = (pair: ArticlePair): ArticlePair => (isReversed(pair) ? [pair[1], pair[0]] : pair);

/** A pair as the matcher compares it. */
export const comparable = (pair: ArticlePair): ArticlePair => bridged(inOrder(pair));

export const graphOf = (pair: ArticlePair, grouping: Grouping): InteractionGraph =>
  interactionGraph(poolOf(inOrder(pair)), grouping);
