import { LIMITS } from "../../core/limits.ts";
import { reasonOf } from "../../io/messages.ts";
import { DamageError, readRange } from "./file.ts";
import type { StoredTensor } from "./tensor.ts";
import { locateTensors, type Storage, TorchPickles } from "./torch-pickle.ts";

type Extent = Pick<Storage, "start" | "end">;

/** What `torch.save` has written since PyTorch 1.6: an uncompressed zip of one pickle and a file for each storage. */
export async function indexTorchZip(path: string): Promise<Map<string, StoredTensor>> {
  const members = await listMembers(path).catch((error) => {
    throw new DamageError("weights.badZip", { reason: reasonOf(error) });
  });
  const pickle = members.get("data.pkl");
  if (!pickle) throw new DamageError("weights.foreignZip");
  const length = Math.min(pickle.end - pickle.start, LIMITS.modelHeaderBytes);
  const pickles = new TorchPickles(readRange(path, pickle.start, length), path);
  const state = pickles.next();

  const storages = new Map<string, Storage>();
  for (const [key, type] of pickles.storageTypes) {
    const extent = typeof key === "string" && members.get(`data/${key}`);
    if (extent) storages.set(key, { type, ...extent });
  }
  return locateTensors(state, storages);
}

/** Where each uncompressed member lies, by its name below the archive's one folder. */
async function listMembers(path: string): Promise<Map<string, Extent>> {
  const { openPromise } = await import("yauzl");
  const zip = await openPromise(path, { autoClose: false });
  const members = new Map<string, Extent>();
  try {
    for await (const entry of zip.eachEntry()) {
      if (entry.compressionMethod !== 0) continue;
      const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      members.set(entry.fileName.replace(/^[^/]*\//, ""), { start, end: start + entry.compressedSize });
    }
    return members;
  } finally {
    zip.close();
  }
}
