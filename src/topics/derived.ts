/** What can be worked out again from an analysis, and so is no part of it. */
import type { BatchOptions } from "../compute/stream.ts";
import type { RunOptions } from "../core/run.ts";
import { unitRows } from "../core/vectors.ts";
import { encodeAll } from "../encoders/batches.ts";
import type { EncodeOptions } from "../encoders/encoder.ts";
import { contentOf } from "../text/asides/asides.ts";
import { analyzeCorpus, analyzeHere, type Corpus } from "../text/corpus/corpus.ts";
import { fullTexts, partsOf } from "../text/document.ts";
import type { Analysis } from "./analysis.ts";
import { encoderOf } from "./assign/encoder-handle.ts";
import type { Evidence } from "./assign/evidence.ts";
import { evidenceIn, fitSpace } from "./assign/space.ts";
import { textOfCode } from "./coding/codebook.ts";
import type { TopicModel } from "./model.ts";

/** The part of an analysis that no edit changes. */
export interface Basis extends Pick<Analysis, "inputs" | "excluded" | "passages" | "vectors" | "settings"> {
  readonly model: Pick<TopicModel, "textOptions" | "space" | "encoder" | "codebook">;
}

interface Derived {
  corpus?: Corpus;
  evidence?: Evidence;
  layout?: Evidence;
  codes?: Evidence;
}

/** Only saves time. Edits share their `inputs`, and a copy or a loaded analysis works the same things out anew. */
const cache = new WeakMap<Basis["inputs"], Derived>();

export function derivedOf({ inputs }: Pick<Basis, "inputs">): Derived {
  const derived = cache.get(inputs) ?? {};
  cache.set(inputs, derived);
  return derived;
}

/** The texts that get topics: each passage, or else each document, blank if it is left out. */
export function textsOf({
  inputs,
  excluded = [],
  passages,
}: Pick<Basis, "inputs" | "excluded" | "passages">) {
  if (passages)
    return passages.map(({ document, field, start, end }) =>
      partsOf(inputs[document])[field ?? "text"].slice(start, end),
    );
  const texts = fullTexts(inputs);
  for (const row of excluded) texts[row] = "";
  return texts;
}

/** The words of those texts, read on this thread if they are not at hand. */
export function corpusOf(basis: Basis): Corpus {
  const derived = derivedOf(basis);
  if (derived.corpus) return derived.corpus;
  const texts = textsOf(basis);
  derived.corpus = analyzeHere(texts, basis.model.textOptions);
  return derived.corpus;
}

async function corpusOnThreads(basis: Basis, run: RunOptions): Promise<Corpus> {
  const derived = derivedOf(basis);
  derived.corpus ??= await analyzeCorpus(textsOf(basis), basis.model.textOptions, {
    ...run,
    onNote: undefined,
  });
  return derived.corpus;
}

/** What the scorer sees of each text. */
export async function evidenceOf(basis: Basis, run: RunOptions = {}): Promise<Evidence> {
  const { vectors, model } = basis;
  const [derived, corpus] = [derivedOf(basis), await corpusOnThreads(basis, run)];
  derived.evidence ??= await evidenceIn(model.space, corpus, run, model.encoder && vectors);
  return derived.evidence;
}

/** What a model's scorer sees of some texts. */
export async function evidenceFor(
  model: Basis["model"],
  texts: readonly string[],
  run: EncodeOptions & BatchOptions,
): Promise<Evidence> {
  const corpus = await analyzeCorpus(texts, model.textOptions, run);
  return evidenceIn(model.space, corpus, run, await encodedBy(model, texts, run));
}

/** The vectors of some texts, if the model has an encoder. */
export async function encodedBy(
  { encoder, textOptions }: Basis["model"],
  texts: readonly string[],
  run: EncodeOptions & BatchOptions,
) {
  if (!encoder) return undefined;
  const contents = texts.map((text) => contentOf(text, textOptions));
  return unitRows(await encodeAll(contents, await encoderOf(encoder), run));
}

/** What the scorer sees of each code's own words. */
export async function codeEvidenceOf(basis: Basis, run: RunOptions): Promise<Evidence> {
  const [derived, texts] = [derivedOf(basis), (basis.model.codebook ?? []).map(textOfCode)];
  derived.codes ??= await evidenceFor(basis.model, texts, { signal: run.signal, threads: run.threads });
  return derived.codes;
}

/** What lays the texts out, for the tree, the map and splitting. Its vectors always have columns, if any word does. */
export async function layoutOf(basis: Basis, run: RunOptions = {}): Promise<Evidence> {
  const { vectors, model, settings } = basis;
  if (model.encoder || model.space.kind !== "words") return evidenceOf(basis, run);
  if (vectors) return { vectors };
  const [derived, corpus] = [derivedOf(basis), await corpusOnThreads(basis, run)];
  derived.layout ??= (await fitSpace(corpus, { kind: "blend" }, { ...run, seed: settings.seed })).evidence;
  return derived.layout;
}
