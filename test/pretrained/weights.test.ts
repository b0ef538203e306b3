import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/core/errors.ts";
import { openModel } from "../../src/models/model-files.ts";
import { findCheckpoint, openCheckpoint, safetensorsBytes } from "../../src/models/weights.ts";
import { expectRefusal, fileOf, folderOf } from "../io/support.ts";

const fixture = (name: string) => readFileSync(new URL(`./fixtures/${name}`, import.meta.url));
const open = (content: Buffer | string) => openCheckpoint(fileOf("weights", content));
const expected: Record<string, { shape: number[]; data: number[] }> = JSON.parse(
  fixture("expected.json").toString(),
);

describe.each(["model.safetensors", "zip.bin", "legacy.bin"])("%s", (file) => {
  test("reads every type and layout as PyTorch does", async () => {
    const { names, read } = await open(fixture(file));
    expect(names.toSorted()).toEqual(Object.keys(expected).sort());
    for (const [name, { shape, data }] of Object.entries(expected)) {
      expect(read(name), name).toEqual({ shape, data: Float32Array.from(data) });
    }
  });

  test("hands out copies", async () => {
    const { read } = await open(fixture(file));
    read("f32").data.fill(0);
    expect([...read("f32").data]).toEqual(expected.f32.data);
    expect(() => read("other")).toThrow(/has no tensor "other"/);
  });

  test("is refused wherever it is cut", async () => {
    const bytes = fixture(file);
    for (let length = bytes.length - 1; length >= 0; length -= 97) {
      await expectRefusal(open(bytes.subarray(0, length)), /Download or save the model again/);
    }
  });

  test("is read or refused, whichever byte is damaged", async () => {
    const damage = fc.asyncProperty(fc.nat(fixture(file).length - 1), fc.nat(255), async (at, byte) => {
      try {
        const { names, read } = await open(fixture(file).fill(byte, at, at + 1));
        for (const name of names) read(name);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    });
    await fc.assert(damage, { numRuns: 300 });
  });
});

test.each(["zip.bin", "legacy.bin"])("%s is refused if it names another callable", (file) => {
  const other = fixture(file)
    .toString("latin1")
    .replace("collections\nOrderedDict", "subprocess\ncheck_output");
  return expectRefusal(open(Buffer.from(other, "latin1")), /"subprocess.check_output".*nothing was run/);
});

test.each([
  ["past its storage", "\x01"],
  ["by repeating one number", "\x00"],
])("a PyTorch tensor cannot grow huge %s", (_, stride) => {
  // In the pickle, the start, shape and stride of the tensor that comes before "permuted".
  const lie = fixture("legacy.bin")
    .toString("latin1")
    .replace(/K.K.(\x85q.)K.(?=.{0,40}permuted)/s, `K\x14J\xff\xff\xff\x7f$1K${stride}`);
  return expectRefusal(open(Buffer.from(lie, "latin1")), /shape of "offset" does not fit/);
});

test.each([
  [{ dtype: "F32", shape: [1e9], data_offsets: [0, 4] }, /does not fit/],
  [{ dtype: "F32", shape: [1e9], data_offsets: [0, 4e9] }, /cut short/],
  [{ dtype: "F32", shape: [-1], data_offsets: [0, 4] }, /description of "a"/],
  [{ dtype: "F8_E4M3", shape: [4], data_offsets: [0, 4] }, /holds "F8_E4M3" numbers/],
])("refuses the safetensors entry %j", (entry, message) => {
  const header = Buffer.from(JSON.stringify({ a: entry }));
  const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
  return expectRefusal(open(Buffer.concat([length, header, Buffer.alloc(4)])), message);
});

test("says what a file is instead of weights", async () => {
  await expectRefusal(open("version https://git-lfs.github.com/spec/v1\n"), /git lfs pull/);
  await expectRefusal(open("<!doctype html><title>Log in</title>"), /neither a safetensors nor a PyTorch/);
  await expectRefusal(open("99999999{}"), /header claims more than 16 MB/);
  await expectRefusal(openCheckpoint(join(folderOf(), "gone")), /no such file/);
});

test("notices a file that shrinks after it is opened", async () => {
  const path = fileOf("weights", fixture("model.safetensors"));
  const { read } = await openCheckpoint(path);
  truncateSync(path, 100);
  expect(() => read("f32")).toThrow(/cut short/);
});

test("reads back what it writes", async () => {
  const tensors = {
    权重: { shape: [2, 2], data: Float32Array.of(9, 1, 2, 3, 4).subarray(1) },
    bias: { shape: [1], data: Float32Array.of(-0.5) },
  };
  const pieces = safetensorsBytes(tensors);
  expect(pieces[0].length % 8).toBe(0);
  const { names, read } = await open(Buffer.concat(pieces));
  expect(Object.fromEntries(names.map((name) => [name, read(name)]))).toEqual(tensors);
});

test("prefers safetensors, in the folder asked for", async () => {
  const folder = folderOf({
    "model.safetensors": "",
    "pytorch_model.bin": "",
    "2_Dense/pytorch_model.bin": "",
  });
  const files = await openModel(folder);
  expect(await findCheckpoint(files)).toBe(join(folder, "model.safetensors"));
  expect(await findCheckpoint(files, "2_Dense")).toBe(join(folder, "2_Dense/pytorch_model.bin"));
  await expectRefusal(findCheckpoint(files, "3_Dense"), /neither 3_Dense\/model\.safetensors nor/);
});
