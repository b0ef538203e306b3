import { rmSync } from "node:fs";
import { chmod, type FileHandle, open, readdir, rename, rm } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { errorCode } from "../messages.ts";

/** Fills a hidden file beside the target, and puts it in the target's place only once it is complete. */
export async function replaceFile(
  target: string,
  mode: number | undefined,
  fill: (file: FileHandle) => Promise<void>,
): Promise<void> {
  const folder = dirname(target);
  const prefix = `.wenmai-${encodeURIComponent(hostname())}+`;
  await removeAbandoned(folder, prefix).catch(() => {});

  const draft = join(folder, `${prefix}${process.pid}-${crypto.randomUUID()}.tmp`);
  const discard = () => rmSync(draft, { force: true });
  const file = await open(draft, "wx", mode);
  process.once("exit", discard);
  try {
    await fill(file).finally(() => file.close());
    if (mode !== undefined) await chmod(draft, mode);
    await rename(draft, target);
  } finally {
    process.off("exit", discard);
    discard();
  }
}

/** A run that is killed cannot remove its draft, which may take gigabytes. */
async function removeAbandoned(folder: string, prefix: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if (!name.startsWith(prefix) || !name.endsWith(".tmp")) continue;
    if (hasEnded(Number.parseInt(name.slice(prefix.length), 10))) await rm(join(folder, name));
  }
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return !process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}
