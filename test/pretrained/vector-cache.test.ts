import { readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { digest, VectorCache } from "../../src/models/vector-cache.ts";
import { workspace } from "../support/cli.ts";

const { folder } = workspace();

test("keeps within its size by dropping what was used least recently", async () => {
  const open = () => new VectorCache("model", 5000, folder, 80_000);
  const held = async (texts) =>
    [...(await open().read(texts.map(digest))).values()].map((vector) => vector[0]);
  for (const number of [1, 2, 3, 4, 5]) {
    await open().write(new Map([[digest(`${number}`), new Float32Array(5000).fill(number)]]));
    await held(["1"]);
    for (const file of readdirSync(folder).map((name) => join(folder, name))) {
      const earlier = new Date(statSync(file).mtimeMs - 60_000);
      utimesSync(file, earlier, earlier);
    }
  }
  expect(await held(["1", "2", "3", "4", "5"])).toEqual([1, 4, 5]);
});
