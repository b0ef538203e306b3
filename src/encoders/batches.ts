import type { BatchOptions } from "../compute/stream.ts";
import { type Matrix, zeros } from "../core/matrix.ts";
import type { Message } from "../core/messages/wording.ts";
import { type NoteListener, notify, type RunOptions } from "../core/run.ts";
import type { Vectors } from "../core/vectors.ts";
import { type Documents, type Pace, runDocuments } from "../text/corpus/batches.ts";
import { type Document, fullTexts, idOf, type Parts } from "../text/document.ts";
import { CUT_IDS_SHOWN, type EncodeOptions, type Encoder } from "./encoder.ts";

/** Enough short texts for a transformer to fill its batches with ones of equal length, and seconds of long ones. */
const TRANSFORMER_PACE = { batch: 300_000, overhead: 30 };
/** Enough for an encoder that counts words to use several threads. */
const TABLE_PACE = { batch: 1_500_000, overhead: 300 };

export const paceOf = (encoder?: Encoder): Pace =>
  encoder && ("precision" in encoder || "fingerprint" in encoder) ? TRANSFORMER_PACE : TABLE_PACE;

interface EncodingTask {
  readonly model: Encoder<Matrix>;
  readonly texts: readonly string[];
  readonly role: EncodeOptions["role"];
}

export async function encodeTexts({ model, texts, role }: EncodingTask, run?: RunOptions) {
  const notes: Message[] = [];
  const onNote: NoteListener = (_, note) => note && notes.push(note);
  return { vectors: await model.encode(texts, { ...run, role, onNote }), notes };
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
    tally.add(notes, batch);
    yield { documents: batch, vectors };
  }
  tally.tell(run);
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

type Cut = { count: number; total: number; tokens: number; ids: string[] };

/** Makes one note of those that every batch repeats, and adds up those about cut texts. */
class NoteTally {
  private readonly distinct = new Map<string, Message>();
  private readonly cut: Cut = { count: 0, total: 0, tokens: 0, ids: [] };

  add(notes: readonly Message[], documents: readonly Document[]): void {
    const { cut } = this;
    for (const note of notes) {
      if (note.code === "transformer.cut") {
        const { count, tokens, ids: rows } = note.params as Cut;
        const ids = rows.map((row) => String(idOf(documents[+row], cut.total + +row)));
        Object.assign(cut, {
          count: cut.count + count,
          tokens,
          ids: [...cut.ids, ...ids].slice(0, CUT_IDS_SHOWN),
        });
      } else this.distinct.set(JSON.stringify(note), note);
    }
    cut.total += documents.length;
  }

  tell(run: RunOptions): void {
    if (this.cut.count > 0) notify(run, "transformer.cut", this.cut);
    for (const note of this.distinct.values()) notify(run, note);
  }
}
