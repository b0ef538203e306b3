import type { Executor } from "../compute/stream.ts";
import { InputError } from "../core/errors.ts";
import { forEachWithBreaks, type RunOptions } from "../core/run.ts";
import { loadIfFixed } from "../encoders/choice.ts";
import type { Encoder } from "../encoders/encoder.ts";
import { isNonAnswer } from "../text/asides/asides.ts";
import { addUp, countAsides, noteTally, type Tally } from "../text/asides/tally.ts";
import { type Documents, mapDocuments } from "../text/corpus/batches.ts";
import { withBoilerplateOf } from "../text/corpus/learn.ts";
import { type Document, fullTexts, idOf, type Parts, partsOf } from "../text/document.ts";
import { Lexicon } from "../text/words/lexicon.ts";
import { type KeySentence, keySentences } from "./key-sentences.ts";
import { parseSummaryOptions, type SummaryOptions, type SummarySettings } from "./options.ts";
import { Pool } from "./pool.ts";

export interface SourcedSentence extends KeySentence {
  /** The index and the id of the document that it comes from. */
  readonly document: number;
  readonly id: string | number;
}

interface Summary<Sentence> {
  readonly sentences: Sentence[];
  /** What was set aside. */
  readonly tally: Tally;
}

/** A document's key sentences, in their original order. */
export async function summarize(document: Document, options: SummaryOptions = {}): Promise<KeySentence[]> {
  const [{ sentences }] = await summarizeBatch({
    parts: [partsOf(document)],
    settings: parseSummaryOptions(options),
  });
  return sentences;
}

/** The key sentences of each of a stream of documents, in order, on all cores. */
export async function* summarizeEach<D extends Document>(
  documents: Documents<D>,
  options: SummaryOptions = {},
  executor?: Executor,
): AsyncGenerator<{ document: D; sentences: KeySentence[] }> {
  const all = parseSummaryOptions(options);
  const { signal, onProgress, onNote, ...settings } = all;
  const encoder =
    all.encoder &&
    (await loadIfFixed(all.encoder, Array.isArray(documents) ? fullTexts(documents) : [], all));
  const [name, model] = typeof encoder === "object" ? [undefined, encoder] : [encoder];
  const taskFor = (parts: Parts[]) => ({ parts, settings: { ...settings, encoder: name }, model });
  // An encoder cannot pass to another thread, and spreads its own work.
  const kernel = { module: import.meta.url, run: summarizeBatch, isResident: encoder !== undefined };
  const run = { signal, onProgress, onNote, threads: settings.threads, executor };
  let total: Tally = {};
  for await (const [document, { sentences, tally }] of mapDocuments(documents, kernel, taskFor, run)) {
    total = addUp([total, tally]);
    yield { document, sentences };
  }
  noteTally(total, run);
}

/** One summary of many documents, with each sentence's source. */
export async function summarizeTogether(
  documents: readonly Document[],
  options: SummaryOptions = {},
): Promise<SourcedSentence[]> {
  if (!Array.isArray(documents)) throw new InputError("summary.notArray");
  const settings = parseSummaryOptions(options);
  const { sentences, tally } = await summarizeParts(Array.from(documents, partsOf), settings);
  noteTally(tally, settings);
  return sentences.map((sentence) => ({
    ...sentence,
    id: idOf(documents[sentence.document], sentence.document),
  }));
}

export async function summarizeBatch(
  task: { parts: Parts[]; settings: SummarySettings; model?: Encoder },
  run?: RunOptions,
): Promise<Summary<KeySentence>[]> {
  const settings = { ...task.settings, ...run, encoder: task.model ?? task.settings.encoder };
  const summaries: Summary<KeySentence>[] = [];
  for (const parts of task.parts) {
    const { sentences, tally } = await summarizeParts([parts], settings);
    summaries.push({ sentences: sentences.map(({ document: _, ...sentence }) => sentence), tally });
  }
  return summaries;
}

async function summarizeParts(documents: readonly Parts[], settings: SummarySettings) {
  const options = documents.length > 1 ? withBoilerplateOf(fullTexts(documents), settings) : settings;
  const { analyzer } = Lexicon.for(options);
  const termsOf = (text = "") => (text ? [...analyzer.analyze(text).terms] : []);
  const pool = new Pool(analyzer.terms);
  const tally: Tally = {};
  const isOnlyTitle = ({ text }: Parts) => !/\S/.test(text);
  await forEachWithBreaks(documents, settings, "Reading sentences", (parts) => {
    const whole = isOnlyTitle(parts) ? parts.title : parts.text;
    const isLeftOut = documents.length > 1 && isNonAnswer(whole, options);
    if (isLeftOut) tally.placeholder = (tally.placeholder ?? 0) + 1;
    const text = isLeftOut ? "" : whole;
    pool.add({ text, titleTerms: termsOf(parts.title), ...analyzer.analyze(text), asides: analyzer.asides });
    countAsides(tally, analyzer.asides);
  });
  const summary = await keySentences(pool, termsOf(settings.query), settings);
  const sentences = summary.map((sentence) =>
    isOnlyTitle(documents[sentence.document]) ? { ...sentence, inTitle: true as const } : sentence,
  );
  return { sentences, tally };
}
