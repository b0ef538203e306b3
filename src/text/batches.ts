import { type Batch, mapBatches } from "../compute/stream.ts";
import type { Kernel } from "../compute/workers.ts";
import { InputError } from "../core/errors.ts";
import type { RunOptions } from "../core/run.ts";
import { type Document, type Parts, partsOf } from "./document.ts";

export type Documents<D extends Document = Document> = Iterable<D> | AsyncIterable<D>;

const BATCH_CHARACTERS = 60_000;
/** What a document costs however short it is, in characters. */
const DOCUMENT_OVERHEAD = 50;
const CHARACTERS_PER_MS = 3000;

/** Runs a kernel over a stream of documents on all cores, in flat memory. Results keep the documents' order. */
export async function* mapDocuments<D extends Document, Task, Result>(
  documents: Documents<D>,
  kernel: Kernel<Task, Result[]>,
  taskFor: (parts: Parts[], firstIndex: number) => Task,
  run: RunOptions,
): AsyncGenerator<[D, Result]> {
  if (
    typeof documents !== "object" ||
    !(Symbol.iterator in Object(documents) || Symbol.asyncIterator in Object(documents))
  ) {
    throw new InputError("Pass the documents as an array or another iterable.");
  }
  const total = Array.isArray(documents) ? documents.length : Infinity;
  let done = 0;
  for await (const pair of mapBatches(kernel, inBatches(documents, taskFor), run)) {
    yield pair;
    done++;
    run.onProgress?.({ stage: "Documents", done, total });
  }
}

async function* inBatches<D extends Document, Task>(
  documents: Documents<D>,
  taskFor: (parts: Parts[], firstIndex: number) => Task,
): AsyncGenerator<Batch<D, Task>> {
  let [items, parts, size, index]: [D[], Parts[], number, number] = [[], [], 0, 0];
  const batch = () => ({
    items,
    task: taskFor(parts, index - items.length),
    estimatedMs: size / CHARACTERS_PER_MS,
  });
  for await (const document of documents) {
    const { title, text } = partsOf(document, index++);
    items.push(document);
    parts.push({ title, text });
    size += title.length + text.length + DOCUMENT_OVERHEAD;
    if (size < BATCH_CHARACTERS) continue;
    yield batch();
    [items, parts, size] = [[], [], 0];
  }
  if (items.length > 0) yield batch();
}

export async function collect<D extends Document>(documents: Documents<D>): Promise<D[]> {
  const all: D[] = [];
  for await (const document of documents) all.push(document);
  return all;
}
