import type { Executor } from "../compute/stream.ts";
import { OptionError } from "../core/options.ts";
import { columnCounts } from "../core/sparse.ts";
import { countAsides, noteTally, type Tally } from "../text/asides/tally.ts";
import { collect, type Documents, mapDocuments } from "../text/corpus/batches.ts";
import { analyzeCorpus, countTerms } from "../text/corpus/corpus.ts";
import { withBoilerplateOf } from "../text/corpus/learn.ts";
import { type Document, fullTexts, type Parts, partsOf } from "../text/document.ts";
import { UNKNOWN_RARITY } from "../text/words/rarity.ts";
import { jiebaKeywords } from "./jieba.ts";
import { type Keyword, keywordAt } from "./keyword.ts";
import { type KeywordOptions, type KeywordSettings, parseKeywordOptions } from "./options.ts";
import { joinParts, type Passage, readPassage, type Word } from "./passage.ts";
import { rankPhrases } from "./phrases/rank.ts";
import { rankByTextRank } from "./textrank.ts";
import { rankByTfidf } from "./tfidf.ts";

/** How rare each term is in the user's corpus. */
type Rarities = ReadonlyMap<string, number>;

interface Extracted extends Pick<Passage, "asides"> {
  readonly keywords: Keyword[];
}

/** A document's keywords, best first. */
export function keywords(document: Document, options: KeywordOptions = {}): Keyword[] {
  const settings = parseKeywordOptions(options);
  if (settings.corpusStatistics) throw new OptionError("corpusStatistics", "keywords.needsMany");
  settings.signal?.throwIfAborted();
  return extract(partsOf(document), settings).keywords;
}

/** The keywords of each of a stream of documents, in order, on all cores. */
export async function* keywordsOfEach<D extends Document>(
  documents: Documents<D>,
  options: KeywordOptions = {},
  executor?: Executor,
): AsyncGenerator<{ document: D; keywords: Keyword[] }> {
  const { signal, onProgress, onNote, ...given } = parseKeywordOptions(options);
  const run = { signal, onProgress, threads: given.threads };
  const held = given.corpusStatistics ? await collect(documents) : undefined;
  const settings = held ? { ...given, ...withBoilerplateOf(fullTexts(held), given) } : given;
  const raritiesOf = held && (await corpusRarities(held, { ...settings, ...run }));
  const taskFor = (parts: Parts[], first: number) => ({
    parts,
    settings,
    rarities: raritiesOf?.(first, first + parts.length),
  });
  const kernel = { module: import.meta.url, run: extractBatch };
  const results = mapDocuments(held ?? documents, kernel, taskFor, { ...run, executor });
  const tally: Tally = {};
  for await (const [document, { keywords, asides }] of results) {
    countAsides(tally, asides);
    yield { document, keywords };
  }
  noteTally(tally, { onNote });
}

export function extractBatch(task: {
  parts: Parts[];
  settings: KeywordSettings;
  rarities?: Rarities;
}): Extracted[] {
  return task.parts.map((parts) => extract(parts, task.settings, task.rarities));
}

function extract(parts: Parts, settings: KeywordSettings, corpus?: Rarities): Extracted {
  if (settings.method === "jieba")
    return { keywords: jiebaKeywords(joinParts(parts), settings.top, settings), asides: [] };
  const passage = readPassage(parts, settings);
  return { keywords: keywordsIn(passage, settings, corpus), asides: passage.asides };
}

/** The keywords of a passage that has been read, by any method but jieba's. */
export function keywordsIn(passage: Passage, settings: KeywordSettings, corpus?: Rarities): Keyword[] {
  const { method, top } = settings;
  const { words } = passage;
  const rarityOf = (word: Word) => corpus?.get(word.term) ?? word.entry?.rarity ?? 0;
  const scored =
    method === "phrases"
      ? rankPhrases(passage, rarityOf, top)
      : (method === "tfidf" ? rankByTfidf(passage, rarityOf) : rankByTextRank(passage, settings))
          .sort((a, b) => b.score - a.score)
          .slice(0, top);
  return scored.map(({ candidate: { positions, length }, score }) =>
    keywordAt(
      passage,
      positions.map((first) => [words[first].start, words[first + length - 1].end]),
      score,
    ),
  );
}

/** Makes a function that gives the inverse document frequencies, on the built-in scale, of some documents' terms. */
async function corpusRarities(documents: readonly Document[], settings: KeywordSettings) {
  const corpus = await analyzeCorpus(fullTexts(documents), settings, settings);
  const counts = countTerms(corpus);
  const holders = columnCounts(counts);
  const idf = (count: number) => Math.log((1 + documents.length) / count);
  return (first: number, end: number): Rarities => {
    const terms = counts.columns.subarray(counts.offsets[first], counts.offsets[end]);
    return new Map(
      Array.from(terms, (term) => [corpus.terms[term], (UNKNOWN_RARITY * idf(holders[term])) / idf(1)]),
    );
  };
}
