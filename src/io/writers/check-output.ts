import { type BigIntStats, constants, fstatSync } from "node:fs";
import { access, realpath, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "../../core/errors.ts";
import { fileError } from "../messages.ts";
import type { ReadOptions } from "../options.ts";
import { isStdin } from "../sources/bytes.ts";
import { listFiles } from "../sources/inputs.ts";
import { isStdout } from "./destination.ts";

/**
 * Refuses, before the work starts, an output that cannot be written or would destroy an input.
 * The options decide which files of an input folder are documents.
 */
export async function checkOutput(
  out: string,
  inputs: readonly string[],
  options: ReadOptions = {},
): Promise<void> {
  if (isStdout(out)) return;
  const existing = await identify(out);
  if (existing?.isDirectory() || /[\\/]$|^$/.test(out))
    throw new InputError("files.outIsFolder", { name: out });
  if (existing && !existing.isFile()) return;

  if (existing) {
    for (const path of await listFiles(inputs, options)) {
      const input = isStdin(path) ? fstatSync(0, { bigint: true }) : await identify(path);
      if (input?.dev !== existing.dev || input.ino !== existing.ino) continue;
      throw new InputError("files.outIsInput", { name: out });
    }
  }
  try {
    if (existing) await access(out, constants.W_OK);
    // The trailing slash makes a file in place of the folder an error.
    await access(`${dirname(existing ? await realpath(out) : out)}/`, constants.W_OK);
  } catch (error) {
    throw fileError(error, "write", out);
  }
}

/** Inode numbers see through links and case-insensitive names. On Windows they overflow a double. */
function identify(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}
