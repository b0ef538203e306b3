import pickleparser from "pickleparser";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { DamageError } from "./file.ts";
import { NUMBER_TYPES, type NumberType } from "./number-types.ts";
import type { StoredTensor } from "./tensor.ts";

const STORAGE_TYPES = new Map<string, NumberType>([
  ["torch.FloatStorage", NUMBER_TYPES.F32],
  ["torch.HalfStorage", NUMBER_TYPES.F16],
  ["torch.BFloat16Storage", NUMBER_TYPES.BF16],
  ["torch.DoubleStorage", NUMBER_TYPES.F64],
  ["torch.LongStorage", NUMBER_TYPES.I64],
  ["torch.IntStorage", NUMBER_TYPES.I32],
  ["torch.ShortStorage", NUMBER_TYPES.I16],
  ["torch.CharStorage", NUMBER_TYPES.I8],
  ["torch.ByteStorage", NUMBER_TYPES.U8],
  ["torch.BoolStorage", NUMBER_TYPES.BOOL],
]);

/** Stand-ins for the only callables that a file of weights needs. They gather their arguments and run nothing. */
const CALLABLES = new Map<string, (...args: never[]) => unknown>([
  ["collections.OrderedDict", (pairs?: unknown) => new Map(Array.isArray(pairs) ? pairs : [])],
  ["torch._utils._rebuild_tensor", asView],
  ["torch._utils._rebuild_tensor_v2", asView],
  ["torch._utils._rebuild_parameter", (tensor: unknown) => tensor],
]);

function asView(storage: unknown, offset: unknown, shape: unknown, strides: unknown): unknown {
  return { storage, offset, shape, strides };
}

const count = z.int().min(0);

/** A tensor is a view of a storage, whose numbers lie outside the pickle under a key. */
const viewSchema = z
  .object({
    storage: z.object({ key: z.string() }),
    offset: count,
    shape: z.array(count).max(32),
    strides: z.array(count),
  })
  .refine(({ shape, strides }) => shape.length === strides.length);

/** Reads the pickles that follow one another in a PyTorch file. */
export class TorchPickles {
  /** The type of each storage met so far, by key. */
  readonly storageTypes = new Map<string, NumberType>();
  private readonly reader: pickleparser.BufferReader;
  private readonly parser: pickleparser.Parser;

  constructor(bytes: Buffer, path: string) {
    this.reader = new pickleparser.BufferReader(bytes);
    this.parser = new pickleparser.Parser({
      unpicklingTypeOfDictionary: "Map",
      nameResolver: { resolve: (module, name) => allowed(`${module}.${name}`, path) },
      persistentResolver: { resolve: (id) => this.storage(id) },
    });
  }

  /** How many bytes have been read. */
  get position(): number {
    return this.reader.position;
  }

  next(): unknown {
    try {
      return this.parser.read(this.reader);
    } catch (error) {
      throw error instanceof InputError ? error : new DamageError("weights.badPickle");
    }
  }

  private storage(id: unknown): unknown {
    const [, typeName, key, , , slice] = id as [string, () => string, string, string, number, unknown];
    const type = STORAGE_TYPES.get(typeName());
    if (!type || slice) throw new Error("unknown storage");
    this.storageTypes.set(key, type);
    return { key };
  }
}

/** Each call makes a new function, because a pickle can set properties on what it is given. */
function allowed(name: string, path: string): (...args: never[]) => unknown {
  if (STORAGE_TYPES.has(name)) return () => name;
  const callable = CALLABLES.get(name);
  if (callable) return (...args) => callable(...args);
  throw new InputError("models.runsCode", { path, code: name });
}

export type Storage = Pick<StoredTensor, "type" | "start" | "end">;

/** Finds the tensors of an unpickled state dictionary in their storages. */
export function locateTensors(
  state: unknown,
  storages: ReadonlyMap<string, Storage>,
): Map<string, StoredTensor> {
  if (!(state instanceof Map)) throw new DamageError("weights.noTensors");
  const tensors = new Map<string, StoredTensor>();
  for (const [name, value] of state) {
    const view = viewSchema.safeParse(value).data;
    // Some models keep a version number or the like among their weights.
    if (typeof name !== "string" || !view) continue;
    const storage = storages.get(view.storage.key);
    if (!storage) throw new DamageError("weights.noData", { tensor: name });
    const start = storage.start + view.offset * storage.type.bytes;
    tensors.set(name, { ...storage, start, shape: view.shape, strides: view.strides });
  }
  if (tensors.size === 0) throw new DamageError("weights.noTensors");
  return tensors;
}
