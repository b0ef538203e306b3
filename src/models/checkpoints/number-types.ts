import { lazy } from "../../core/lazy.ts";

export interface NumberType {
  readonly bytes: number;
  toFloats(data: ArrayBufferLike): Float32Array;
}

/** By their names in safetensors. Files are little-endian, as is every machine that we run on. */
export const NUMBER_TYPES = {
  F32: { bytes: 4, toFloats: (data) => new Float32Array(data) },
  F16: { bytes: 2, toFloats: fromHalves },
  BF16: { bytes: 2, toFloats: fromBrainFloats },
  F64: { bytes: 8, toFloats: (data) => new Float32Array(new Float64Array(data)) },
  I64: { bytes: 8, toFloats: (data) => Float32Array.from(new BigInt64Array(data), Number) },
  I32: { bytes: 4, toFloats: (data) => new Float32Array(new Int32Array(data)) },
  I16: { bytes: 2, toFloats: (data) => new Float32Array(new Int16Array(data)) },
  I8: { bytes: 1, toFloats: (data) => new Float32Array(new Int8Array(data)) },
  U8: { bytes: 1, toFloats: (data) => new Float32Array(new Uint8Array(data)) },
  BOOL: { bytes: 1, toFloats: (data) => new Float32Array(new Uint8Array(data)) },
} as const satisfies Record<string, NumberType>;

const everyHalf = lazy(() =>
  Float32Array.from({ length: 1 << 16 }, (_, bits) => {
    const sign = bits >> 15 ? -1 : 1;
    const exponent = (bits >> 10) & 31;
    const fraction = (bits & 1023) / 1024;
    if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
    return exponent ? sign * (1 + fraction) * 2 ** (exponent - 15) : sign * fraction * 2 ** -14;
  }),
);

function fromHalves(data: ArrayBufferLike): Float32Array {
  const table = everyHalf();
  const halves = new Uint16Array(data);
  const floats = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) floats[i] = table[halves[i]];
  return floats;
}

/** A bfloat16 is the upper half of a float32. */
function fromBrainFloats(data: ArrayBufferLike): Float32Array {
  const bits = new Uint32Array(new Uint16Array(data));
  for (let i = 0; i < bits.length; i++) bits[i] <<= 16;
  return new Float32Array(bits.buffer);
}
