import type { BatchOptions } from "../compute/stream.ts";
import { type Matrix, zeros } from "../core/matrix.ts";
import type { RunOptions } from "../core/run.ts";
import type { Vectors } from "../core/vectors.ts";
import { type Documents, type Pace, runDocuments } from "../text/corpus/batches.ts";
import { type Document, fullTexts, type Parts } from "../text/document.ts";
import type { EncodeOptions, Encoder } from "./encoder.ts";

/** Enough short texts for a transformer to fill its batches with ones of equal length, and seconds of long ones. */
const TRANSFORMER_PACE = { batch: 300_000, overhead: 30 };
/** Enough for an encoder that counts words to use several threads. */
const TABLE_PACE = { batch: 1_500_000, overhead: 300 };

export const paceOf = (encoder?: Encoder): Pace =>
  encoder && "precision" in encoder ? TRANSFORMER_PACE : TABLE_PACE;

interface EncodingTask {
  readonly model: Encoder<Matrix>;
  readonly texts: readonly string[];
  readonly role: EncodeOptions["role"];
}

export async function encodeTexts({ model, texts, role }: EncodingTask, run?: RunOptions) {
  const notes: string[] = [];
  return { vectors: await model.encode(texts, { ...run, role, onNote: (note) => notes.push(note) }), notes };
}

/** Encodes a stream of documents with a fixed encoder, and yields each batch of them with its vectors, in order. */
export async function* encodeInBatches<D extends Document>(
  documents: Documents<D>,
  model: Encoder<Matrix>,
  { role, ...run }: EncodeOptions & BatchOptions,
): AsyncGenerator<{ documents: readonly D[]; vectors: Matrix }> {
  const job = {
    kernel: { module: import.meta.url, run: encodeTexts, isResident: true },
    taskFor: (parts: Parts[]) => ({ model, texts: fullTexts(parts), role }),
    pace: paceOf(model),
  };
  const tally = new NoteTally();
  for await (const [batch, { vectors, notes }] of runDocuments(documents, job, "Encoding", run)) {
    tally.add(notes, batch.length);
    yield { documents: batch, vectors };
  }
  for (const note of tally.notes()) run.onNote?.(note);
}

/** Encodes texts with any encoder. Only one that was loaded by name can be known again elsewhere, or by a later run. */
export async function encodeAll(
  texts: readonly string[],
  encoder: Encoder,
  { executor, ...run }: EncodeOptions & BatchOptions,
): Promise<Vectors> {
  if (!executor || !("source" in encoder)) return encoder.encode(texts, run);
  const all = zeros(texts.length, encoder.dimensions);
  let filled = 0;
  for await (const { vectors } of encodeInBatches(texts, encoder as Encoder as Encoder<Matrix>, {
    ...run,
    executor,
  })) {
    all.data.set(vectors.data, filled);
    filled += vectors.data.length;
  }
  return all;
}

/** Makes one note of those that every batch repeats, adding up their "3 of 40 texts". */
class NoteTally {
  private static readonly SHARE = /(\d+) of \d+ texts/;
  private readonly counts = new Map<string, number>();
  private texts = 0;

  add(notes: readonly string[], texts: number): void {
    this.texts += texts;
    for (const note of notes) {
      const form = note.replace(NoteTally.SHARE, "0 of 0 texts");
      this.counts.set(form, (this.counts.get(form) ?? 0) + Number(NoteTally.SHARE.exec(note)?.[1] ?? 0));
    }
  }

  notes(): string[] {
    return [...this.counts].map(([form, count]) =>
      form.replace(NoteTally.SHARE, `${count} of ${this.texts} texts`),
    );
  }
}
