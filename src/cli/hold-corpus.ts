import { getHeapStatistics } from "node:v8";
import { InputError } from "../core/errors.ts";
import { type InputDocument, type ReadContext, type ReadOptions, streamDocuments } from "../io/documents.ts";

/** The rest of the heap is for the job and its result. */
const HEAP_SHARE = 0.6;
/** The limit includes the space for new objects, where documents cannot stay. */
const YOUNG_BYTES = 48 * 2 ** 20;
const CHECK_EVERY = 256;

/** Reads the documents of a job that needs them all at once, or says that they will not fit, before Node would crash. */
export async function holdCorpus(
  inputs: readonly string[],
  reading: ReadOptions & ReadContext,
): Promise<InputDocument[]> {
  const documents: InputDocument[] = [];
  for await (const document of streamDocuments(inputs, { ...reading, corpus: true })) {
    if (documents.push(document) % CHECK_EVERY !== 0) continue;
    const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
    if (used < HEAP_SHARE * (limit - YOUNG_BYTES)) continue;
    throw new InputError("commandLine.heapFull", {
      count: documents.length,
      megabytes: Math.round(limit / 2 ** 20),
    });
  }
  return documents;
}
