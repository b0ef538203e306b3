import { LIMITS } from "../../core/limits.ts";
import { DamageError, readRange } from "./file.ts";
import type { StoredTensor } from "./tensor.ts";
import { locateTensors, type Storage, TorchPickles } from "./torch-pickle.ts";

/** A pickled magic number, which follows the two bytes that name the pickle protocol. */
export const LEGACY_SIGNATURE = "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19.";

/** What `torch.save` wrote before PyTorch 1.6: five pickles, then each storage after its length in eight bytes. */
export function indexTorchLegacy(path: string, size: number): Map<string, StoredTensor> {
  const skipped = 2 + LEGACY_SIGNATURE.length;
  const pickles = new TorchPickles(
    readRange(path, skipped, Math.min(size - skipped, LIMITS.modelHeaderBytes)),
    path,
  );
  const [_version, _system, state, keys] = Array.from({ length: 4 }, () => pickles.next());
  if (!Array.isArray(keys)) throw new DamageError("weights.badStorages");

  const storages = new Map<string, Storage>();
  let end = skipped + pickles.position;
  for (const key of keys) {
    const type = pickles.storageTypes.get(key);
    if (!type) throw new DamageError("weights.badStorages");
    const start = end + 8;
    end = start + Number(readRange(path, end, 8).readBigUInt64LE()) * type.bytes;
    if (end > size) throw new DamageError("weights.cutShort");
    storages.set(key, { type, start, end });
  }
  return locateTensors(state, storages);
}
