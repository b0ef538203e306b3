import { expect, test } from "vitest";
import { range, sum } from "../../src/core/arrays.ts";
import { analyzeCorpus } from "../../src/text/corpus/corpus.ts";
import { Lexicon } from "../../src/text/words/lexicon.ts";

test("a stream of encoded data does not pile up in the lexicon", async () => {
  for (const row of range(30)) await analyzeCorpus([`${"af".repeat(500_000)}${row}`], {}, { threads: 1 });
  expect(sum(Lexicon.for({}).analyzer.spellings.map(({ length }) => length))).toBeLessThan(10_000_000);
});

test("a long list of stop words leaves a lexicon its room", () => {
  const options = { stopWords: range(210_000).map((number) => `w${number}`) };
  const first = Lexicon.for(options);
  expect(Lexicon.for(options) === first).toBe(true);
});
