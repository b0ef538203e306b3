/** A value as JSON with its typed arrays set apart, as tensors. */
import type { Tensor } from "../../models/weights.ts";

const REFERENCE = "$tensor";
/** A tensor holds float32, so an array with larger whole numbers than this stays in the JSON. */
const EXACT = 2 ** 24;

export function pack(value: unknown, prefix: string, tensors: Record<string, Tensor>): string {
  const names = new Map<unknown, string>();
  return JSON.stringify(value, (key, part) => {
    if (!(part instanceof Float32Array || part instanceof Int32Array)) return part;
    if (part instanceof Int32Array && part.some((number) => number > EXACT)) return [...part];
    if (!names.has(part)) {
      const name = `${prefix}.${names.size}.${key}`;
      names.set(part, name);
      tensors[name] = {
        shape: [part.length],
        data: part instanceof Float32Array ? part : new Float32Array(part),
      };
    }
    return { [REFERENCE]: names.get(part) };
  });
}

/** Every tensor comes back as a `Float32Array`. The schema knows which held whole numbers. */
export function unpack(value: unknown, read: (name: string) => Float32Array): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((part) => unpack(part, read));
  if (REFERENCE in value) return read(String(value[REFERENCE]));
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, unpack(part, read)]));
}
