import { createHash } from "node:crypto";
import { constants, createReadStream } from "node:fs";
import { type FileHandle, open, rm } from "node:fs/promises";
import { InputError } from "../../core/errors.ts";
import type { RunOptions } from "../../core/run.ts";
import { statIfAny } from "../paths.ts";
import type { Response, Send } from "./http.ts";
import { type RemoteFile, refusal } from "./lookup.ts";

export interface Download {
  readonly send: Send;
  readonly remote: RemoteFile;
  /** What messages call the model and the file. */
  readonly id: string;
  readonly file: string;
  readonly run: RunOptions;
}

/** Broken connections in a row that a download survives without getting any further. */
const RETRIES = 4;

/** Completes the file `partial`, from wherever an earlier try stopped, and checks it. */
export async function download(job: Download, partial: string): Promise<void> {
  const { remote, id, file, run } = job;
  const resumed = await statIfAny(partial);
  const output = await open(partial, constants.O_WRONLY | constants.O_CREAT);
  try {
    for (let [retries, farthest] = [0, resumed?.size ?? 0]; !(await fetchRest(job, output)); ) {
      const { size } = await output.stat();
      retries = size > farthest ? 0 : retries + 1;
      farthest = Math.max(farthest, size);
      if (retries <= RETRIES) continue;
      throw new InputError("hub.cutShort", { file, model: id });
    }
  } finally {
    await output.close();
  }
  if (await isIntact(partial, remote, run.signal)) return;
  await rm(partial);
  // The fault may lie in what the earlier try left.
  if (resumed) return download(job, partial);
  throw new InputError("hub.badChecksum", { file, model: id });
}

/** Makes one request, and says whether it reached the end of the file. */
async function fetchRest({ send, remote, id, file, run }: Download, output: FileHandle): Promise<boolean> {
  const { size = Number.POSITIVE_INFINITY } = remote;
  let done = remote.size === undefined ? 0 : (await output.stat()).size;
  if (done >= size) return true;

  const response = await send(remote.path, {
    method: "GET",
    headers: done ? { range: `bytes=${done}-` } : {},
  });
  if (response.statusCode !== 200 && response.statusCode !== 206) {
    await response.body.dump();
    throw refusal(response, id);
  }
  // A server may ignore the range and send it all.
  if (response.statusCode === 200) done = 0;
  for await (const chunk of untilBroken(response)) {
    run.signal?.throwIfAborted();
    if (chunk === undefined) return false;
    done += (await output.writev([chunk], done)).bytesWritten;
    if (done > size) break;
    run.onProgress?.({ stage: `Downloading ${file}`, done, total: remote.size ?? done });
  }
  return remote.size === undefined || done >= size;
}

/** The body's chunks, then undefined if the connection broke. This keeps the network's faults apart from the disk's. */
async function* untilBroken({ body }: Response): AsyncGenerator<Buffer | undefined> {
  try {
    yield* body;
  } catch {
    yield undefined;
  }
}

async function isIntact(path: string, remote: RemoteFile, signal?: AbortSignal): Promise<boolean> {
  const size = (await statIfAny(path))?.size;
  if (size !== (remote.size ?? size)) return false;
  if (!remote.checksum) return true;
  const hash = createHash(remote.checksum);
  if (remote.checksum === "sha1") hash.update(`blob ${size}\0`);
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) {
    signal?.throwIfAborted();
    hash.update(chunk);
  }
  return hash.digest("hex") === remote.etag;
}
