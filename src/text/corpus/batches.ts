import type { Kernel } from "../../compute/kernel.ts";
import { type Batch, type BatchOptions, onThreads } from "../../compute/stream.ts";
import { InputError } from "../../core/errors.ts";
import { type Document, idOf, type Parts, partsOf } from "../document.ts";

export type Documents<D extends Document = Document> = Iterable<D> | AsyncIterable<D>;

/** How a job cuts its documents into batches. Both are in characters. */
export interface Pace {
  readonly batch: number;
  /** What a document costs however short it is. */
  readonly overhead: number;
}

/** That of a job which looks closely at every sentence. */
const CLOSE_READING: Pace = { batch: 60_000, overhead: 50 };

export interface DocumentJob<Task, Result> {
  readonly kernel: Kernel<Task, Result>;
  taskFor(parts: Parts[], firstIndex: number): Task;
  readonly pace: Pace;
}

/** Runs a kernel over a stream of documents in flat memory, and yields each batch of them with its result, in order. */
export async function* runDocuments<D extends Document, Task, Result>(
  documents: Documents<D>,
  job: DocumentJob<Task, Result>,
  stage: string,
  { executor = onThreads, ...run }: BatchOptions,
): AsyncGenerator<[readonly D[], Result]> {
  if (
    typeof documents !== "object" ||
    !(Symbol.iterator in Object(documents) || Symbol.asyncIterator in Object(documents))
  ) {
    throw new InputError("text.notIterable");
  }
  const total = Array.isArray(documents) ? documents.length : Infinity;
  let done = 0;
  for await (const [{ items }, result] of executor(job.kernel, inBatches(documents, job), run)) {
    yield [items, result];
    done += items.length;
    run.onProgress?.({ stage, done, total });
  }
}

/** The same for a kernel that has a result for each document. */
export async function* mapDocuments<D extends Document, Task, Result>(
  documents: Documents<D>,
  kernel: Kernel<Task, Result[]>,
  taskFor: (parts: Parts[], firstIndex: number) => Task,
  run: BatchOptions,
  pace = CLOSE_READING,
): AsyncGenerator<[D, Result]> {
  for await (const [batch, results] of runDocuments(documents, { kernel, taskFor, pace }, "Documents", run))
    for (const [index, document] of batch.entries()) yield [document, results[index]];
}

async function* inBatches<D extends Document, Task>(
  documents: Documents<D>,
  { taskFor, pace }: Pick<DocumentJob<Task, unknown>, "taskFor" | "pace">,
): AsyncGenerator<Batch<D, Task>> {
  let [items, parts, size, index]: [D[], Parts[], number, number] = [[], [], 0, 0];
  const batch = (own: D[], first: number) => ({
    items: own,
    task: taskFor(parts, first),
    ids: () => own.map((document, at) => idOf(document, first + at)),
  });
  for await (const document of documents) {
    const part = partsOf(document, index++);
    items.push(document);
    parts.push(part);
    size += part.title.length + part.text.length + pace.overhead;
    if (size < pace.batch) continue;
    yield batch(items, index - items.length);
    [items, parts, size] = [[], [], 0];
  }
  if (items.length > 0) yield batch(items, index - items.length);
}

export async function collect<T>(stream: Iterable<T> | AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of stream) all.push(item);
  return all;
}
