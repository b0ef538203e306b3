import { grouped } from "../format.ts";
import type { Wordings } from "../wording.ts";

export const discovery = {
  "discovery.sampled": ({ sample, all }: { sample: number; all: number }) =>
    `Found the topics in a sample of ${grouped(sample)} documents. All ${grouped(all)} distinct ones now settle among them.`,
  "discovery.presetHasFewer": ({ wanted, found }: { wanted: number; found: number }) =>
    `cannot be ${wanted}: the preset finds ${found} clusters here. Ask for no more, or leave the preset out.`,
  "discovery.tooFewWords": ({ wanted, words }: { wanted: number; words: number }) =>
    `cannot be ${wanted}: there are only ${words} words to cluster.`,
  "discovery.needsDenseVectors": ({ method }: { method: string }) =>
    `gives sparse vectors, such as those of tfidf, which the method ${method} cannot use. Choose a dense one.`,
} satisfies Wordings;
