import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readVectors } from "../../src/io/npy.ts";
import { expectRefusal, fileOf } from "./support.ts";

function npy(dtype: string, shape: number[], values: ArrayBufferView, fortran = false): Buffer {
  const header = `{'descr': '${dtype}', 'fortran_order': ${fortran ? "True" : "False"}, 'shape': (${shape},), }`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\0\x76\0${header.padEnd(117)}\n`, "latin1"),
    Buffer.from(values.buffer),
  ]);
}

const values = [1, 2, 3, 4, 5, 6];
const floats = new Float32Array(values);
const load = (file: Buffer) => readVectors(fileOf("x.npy", file));

test.each([
  ["<f2", new Uint16Array([0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600])],
  ["<f4", floats],
  ["<f8", new Float64Array(values)],
  ["|i1", new Int8Array(values)],
  ["<u4", new Uint32Array(values)],
  ["<i8", new BigInt64Array(values.map(BigInt))],
])("reads %s", async (dtype, data) => {
  expect(await load(npy(dtype, [2, 3], data))).toEqual({ rows: 2, cols: 3, data: floats });
});

test("reads a large gzipped array in Fortran order", async () => {
  const [rows, cols] = [1001, 101];
  const byColumn = Float64Array.from(
    { length: rows * cols },
    (_, i) => (i % rows) * cols + Math.floor(i / rows),
  );
  const { data } = await load(gzipSync(npy("<f8", [rows, cols], byColumn, true)));
  expect(data.every((value, i) => value === i)).toBe(true);
});

test.each([
  [npy("<f4", [2, 3], new Float32Array([1, 2, 3, 4, Number.NaN, 6])), /Row 2 of .*x\.npy .* NaN/],
  [npy("<f8", [1, 1], new Float64Array([1e300])), /Row 1 .* Infinity/],
  [npy("<f4", [2, 3], floats).subarray(0, -8), /cut short: it has 4 of 2 x 3/],
  [npy("<f4", [2, 3], floats).subarray(0, -5), /cut short/],
  [npy("<f4", [1, 3], floats), /more data than its shape/],
  [npy("<f4", [6], floats), /shape \(6\)/],
  [npy("<f4", [1, 2, 3], floats), /shape \(1, 2, 3\)/],
  [npy("<f4", [1e9, 768], floats), /over the limit/],
  [npy("<c8", [1, 3], floats), /not real numbers/],
  [npy("|O", [2, 3], floats), /Unsupported dtype/],
  [Buffer.from("1,2,3\n4,5,6\n"), /as a \.npy file/],
  [Buffer.alloc(0), /cut short/],
])("refusal %#", (file, message) => expectRefusal(load(file), message));
