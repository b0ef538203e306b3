import { mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { z } from "zod";
import { errorCode } from "../../io/messages.ts";
import { writeChunks } from "../../io/writers/destination.ts";
import { lock } from "../lock.ts";
import { statIfAny } from "../paths.ts";
import { renamePatiently } from "../rename.ts";
import { COMMIT } from "./lookup.ts";

const treeSchema = z.object({ format_version: z.literal(1), files: z.record(z.string(), z.unknown()) });

/** One model's part of the Hugging Face cache, laid out as Python's `huggingface_hub` does. */
export class ModelCache {
  readonly folder: string;
  private readonly locks: string;

  constructor(root: string, id: string) {
    const name = `models--${id.replace("/", "--")}`;
    this.folder = join(root, name);
    this.locks = join(root, ".locks", name);
  }

  async commitOf(revision: string): Promise<string | undefined> {
    if (COMMIT.test(revision)) return revision;
    const saved = await readFile(join(this.folder, "refs", revision), "utf8").catch(() => "");
    return saved.trim().match(COMMIT)?.[0];
  }

  async saveCommit(revision: string, commit: string): Promise<void> {
    await writeChunks([commit], await withFolder(join(this.folder, "refs", revision)));
  }

  async find(commit: string, file: string): Promise<string | undefined> {
    const path = join(this.folder, "snapshots", commit, file);
    return (await statIfAny(path))?.isFile() ? path : undefined;
  }

  async isAbsent(commit: string, file: string): Promise<boolean> {
    if (await statIfAny(join(this.folder, ".no_exist", commit, file))) return true;
    // When Python downloads a whole model, it keeps the list of its files.
    const tree = await readFile(join(this.folder, "trees", `${commit}.json`), "utf8")
      .then((text) => treeSchema.parse(JSON.parse(text)))
      .catch(() => undefined);
    return tree !== undefined && !Object.hasOwn(tree.files, file);
  }

  /** The mark only saves a request, so a read-only cache does without it. */
  async markAbsent(commit: string, file: string): Promise<void> {
    await withFolder(join(this.folder, ".no_exist", commit, file))
      .then((path) => writeFile(path, ""))
      .catch(() => {});
  }

  /** Adds a file to a snapshot. `download` is called, by one process at a time, only if its content is new. */
  async add(
    commit: string,
    file: string,
    etag: string,
    download: (partial: string) => Promise<void>,
    signal?: AbortSignal,
  ): Promise<string> {
    const blob = await withFolder(join(this.folder, "blobs", etag));
    const path = await withFolder(join(this.folder, "snapshots", commit, file));
    // Python locks by a call that Node lacks, so we keep clear of its lock and its partial file.
    const release = await lock(await withFolder(join(this.locks, `${etag}.wenmai`)), signal);
    try {
      if (await this.find(commit, file)) return path;
      if (!(await statIfAny(blob))) {
        const partial = `${blob}.wenmai.incomplete`;
        await download(partial);
        renamePatiently(partial, blob);
      }
      await symlink(relative(dirname(path), blob), path).catch((error) => {
        // Windows allows links only in developer mode.
        if (errorCode(error) !== "EEXIST") renamePatiently(blob, path);
      });
      return path;
    } finally {
      await release();
    }
  }
}

async function withFolder(path: string): Promise<string> {
  await mkdir(dirname(path), { recursive: true });
  return path;
}
