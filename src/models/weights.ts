import { stat } from "node:fs/promises";
import { posix } from "node:path";
import { InputError } from "../core/errors.ts";
import { fileError } from "../io/messages.ts";
import { DamageError, readRange } from "./checkpoints/file.ts";
import { indexSafetensors } from "./checkpoints/safetensors.ts";
import { checkExtent, readTensor, type StoredTensor, type Tensor } from "./checkpoints/tensor.ts";
import { indexTorchLegacy, LEGACY_SIGNATURE } from "./checkpoints/torch-legacy.ts";
import { indexTorchZip } from "./checkpoints/torch-zip.ts";
import type { ModelFiles } from "./model-files.ts";
import { WEIGHT_FILES } from "./paths.ts";

export { safetensorsBytes } from "./checkpoints/safetensors.ts";
export type { Tensor };

export interface Checkpoint {
  readonly names: readonly string[];
  /** Reads a tensor from the disk into a fresh, row-major float32 array, which threads may share. */
  read(name: string, isShared?: boolean): Tensor;
}

/** Opens a safetensors or PyTorch file, told apart by content. Only its index is read. */
export async function openCheckpoint(path: string): Promise<Checkpoint> {
  const tensors = await indexFile(path).catch((error) => {
    throw reworded(error, path);
  });
  return {
    names: [...tensors.keys()],
    read(name, isShared) {
      const tensor = tensors.get(name);
      if (!tensor) {
        throw new InputError("models.noTensor", { path, tensor: name });
      }
      try {
        return readTensor(path, tensor, isShared);
      } catch (error) {
        throw reworded(error, path);
      }
    },
  };
}

/** The path of the weights of a model, or of the module in one of its subfolders. */
export async function findCheckpoint(files: ModelFiles, folder = ""): Promise<string> {
  const candidates = WEIGHT_FILES.map((file) => posix.join(folder, file));
  for (const file of candidates) {
    const path = await files.find(file);
    if (path) return path;
  }
  throw new InputError("models.noWeights", { model: files.name, files: candidates });
}

async function indexFile(path: string): Promise<Map<string, StoredTensor>> {
  const { size } = await stat(path);
  const head = readRange(path, 0, Math.min(size, 32)).toString("latin1");
  if (head.startsWith("version https://git-lfs")) {
    throw new InputError("models.lfsPointer", { path });
  }
  const index = head.startsWith("PK\x03\x04")
    ? indexTorchZip
    : head.startsWith(LEGACY_SIGNATURE, 2)
      ? indexTorchLegacy
      : indexSafetensors;
  const tensors = await index(path, size);
  for (const [name, tensor] of tensors) checkExtent(name, tensor, size);
  return tensors;
}

function reworded(error: unknown, path: string): unknown {
  if (!(error instanceof DamageError)) return fileError(error, "read", path);
  return new InputError("weights.unreadable", { path, reason: error.data });
}
