import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { type Content, fileOf } from "./support.ts";

const script = fileURLToPath(new URL("./copy-documents.ts", import.meta.url));
const rows = '{"id":1,"text":"春雨"}\n{"id":2,"text":"rain"}\n';

/** Runs a shell command in which `copy` prints the documents of its arguments, and $FILE has the content. */
function shell(command: string, content: Content) {
  const env = { ...process.env, NODE: process.execPath, SCRIPT: script, FILE: fileOf("input", content) };
  const prelude = 'set -o pipefail; copy() { "$NODE" --import tsx "$SCRIPT" "$@"; }';
  return spawnSync("bash", ["-c", `${prelude}; ${command}`], { env, encoding: "utf8" });
}

describe.runIf(process.platform === "linux")("pipes", () => {
  test.each([
    ['cat "$FILE" | copy -', gzipSync(rows)],
    ['cat "$FILE" | copy /dev/stdin', "label,内容\na,春雨\nb,rain\n"],
    ['copy <(cat "$FILE")', "春雨\nrain\n"],
  ])("%s", (command, content) => {
    expect(shell(command, content)).toMatchObject({ status: 0, stdout: rows });
  });

  test("a closed pipe ends quietly", () => {
    expect(shell('copy "$FILE" | head -n 2', rows.repeat(10_000))).toMatchObject({
      status: 0,
      stdout: rows,
      stderr: "",
    });
  });

  test("a full disk is an input error", () => {
    expect(shell('copy "$FILE" > /dev/full', rows).stderr).toMatch(
      /InputError: Cannot write standard output: the disk is full/,
    );
  });
});
