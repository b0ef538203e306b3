import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const BIN = fileURLToPath(new URL("../../bin/wenmai.js", import.meta.url));

/** A folder for one test file, with ways to write files and run the built command line in it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "wenmai-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const wenmai = (args, input = "") =>
    spawnSync(process.execPath, [BIN, ...args], {
      cwd: folder,
      env: { ...process.env, WENMAI_CACHE: join(folder, ".cache"), HF_HUB_OFFLINE: "1" },
      input,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
  return {
    folder,
    wenmai,
    json: (args, input) => JSON.parse(wenmai([...args, "--format", "json"], input).stdout),
    write(name, content) {
      writeFileSync(join(folder, name), content);
      return name;
    },
  };
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
