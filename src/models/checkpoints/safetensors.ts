import { z } from "zod";
import { LIMITS } from "../../core/limits.ts";
import { parseJson } from "../../io/tables/parse-json.ts";
import { DamageError, readRange } from "./file.ts";
import { NUMBER_TYPES } from "./number-types.ts";
import { countOf, rowMajorStrides, type StoredTensor, type Tensor } from "./tensor.ts";

// The file is the header's length in eight bytes, the header in JSON, and then the tensors' bytes.
const PREFIX = 8;

const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int().min(0)).max(32),
  data_offsets: z.tuple([z.int().min(0), z.int().min(0)]),
});

export function indexSafetensors(path: string): Map<string, StoredTensor> {
  const prefix = readRange(path, 0, PREFIX + 1);
  const length = Number(prefix.readBigUInt64LE());
  if (prefix.toString("latin1", PREFIX) !== "{") {
    throw new DamageError("weights.unknownFormat");
  }
  if (length > LIMITS.modelHeaderBytes) {
    throw new DamageError("weights.hugeHeader", { megabytes: LIMITS.modelHeaderBytes / 1e6 });
  }
  const { __metadata__, ...entries } = parseHeader(readRange(path, PREFIX, length));
  return new Map(
    Object.entries(entries).map(([name, entry]) => [name, locate(name, entry, PREFIX + length)]),
  );
}

function parseHeader(bytes: Buffer): Record<string, unknown> {
  try {
    return Object(parseJson(bytes.toString(), "The header"));
  } catch {
    throw new DamageError("weights.badHeader");
  }
}

function locate(name: string, entry: unknown, dataStart: number): StoredTensor {
  const { data } = entrySchema.safeParse(entry);
  if (!data) throw new DamageError("weights.badEntry", { tensor: name });
  const { dtype, shape } = data;
  if (!Object.hasOwn(NUMBER_TYPES, dtype)) {
    throw new DamageError("weights.badType", { tensor: name, type: dtype });
  }
  const type = NUMBER_TYPES[dtype as keyof typeof NUMBER_TYPES];
  const [start, end] = data.data_offsets.map((offset) => dataStart + offset);
  if (end - start !== countOf(shape) * type.bytes) {
    throw new DamageError("weights.badShape", { tensor: name });
  }
  return { type, shape, strides: rowMajorStrides(shape), start, end };
}

/** The pieces of a float32 safetensors file. All but the first are views of the tensors, not copies. */
export function safetensorsBytes(tensors: Readonly<Record<string, Tensor>>): Buffer[] {
  // Python's transformers refuses a file that does not name its framework.
  const header: Record<string, unknown> = { __metadata__: { format: "pt" } };
  let end = 0;
  const pieces = Object.entries(tensors).map(([name, { shape, data }]) => {
    if (data.length !== countOf(shape)) throw new Error(`${name} has ${data.length} numbers for [${shape}].`);
    header[name] = { dtype: "F32", shape, data_offsets: [end, end + data.byteLength] };
    end += data.byteLength;
    return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  });
  const json = JSON.stringify(header);
  // Spaces align the numbers for readers that map the file into memory.
  const length = Math.ceil(Buffer.byteLength(json) / PREFIX) * PREFIX;
  const head = Buffer.alloc(PREFIX + length, " ");
  head.writeBigUInt64LE(BigInt(length));
  head.write(json, PREFIX);
  return [head, ...pieces];
}
