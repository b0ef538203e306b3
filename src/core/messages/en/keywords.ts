import type { Wordings } from "../wording.ts";

export const keywords = {
  "keywords.needsTextRank": () => 'needs the method "textrank".',
  "keywords.needsRarity": () => 'needs the method "phrases" or "tfidf".',
  "keywords.needsMany": () => "needs many documents. Use keywordsOfEach.",

  "summary.twoLengths": ({ length }: { length: string }, _name) =>
    `cannot be used with a length in ${length}. Choose one.`,
  "summary.withEncoder": () => "cannot be used with an encoder. Choose one.",
  "summary.notArray": () => "Pass the documents as an array.",
  "summary.queueTogether": (_: unknown, name) =>
    `has no use with ${name("together")}, which is one piece of work.`,

  "graph.shape": () => "A graph is { vertices, sources, targets }: a count, and two lists of equal length.",
  "graph.badEdge": ({
    edge,
    source,
    target,
    last,
  }: {
    edge: number;
    source: string;
    target: string;
    last: number;
  }) => `Edge ${edge} joins ${source} and ${target}. Number vertices from 0 to ${last}.`,
  "graph.weightCount": ({ got, wanted }: { got: number; wanted: number }) =>
    `Got ${got} values in weights, not ${wanted}. Pass one for each edge.`,
  "graph.personalizationCount": ({ got, wanted }: { got: number; wanted: number }) =>
    `Got ${got} values in personalization, not ${wanted}. Pass one for each vertex.`,
  "graph.badWeight": ({ list, at, value }: { list: string; at: number; value: string }) =>
    `${list}[${at}] is ${value}. Every value must be finite and not negative.`,
  "graph.allZeros": () => "The personalization is all zeros. Give some vertex a positive value.",
} satisfies Wordings;
