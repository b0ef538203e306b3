import { mkdir, readdir, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { LIMITS } from "../core/limits.ts";
import { isId, newId, removeFolder } from "./folders.ts";
import { Refusal } from "./refusal.ts";

/** Folders for large requests while they arrive and are checked, and for uploads until they become jobs. */
export class Drafts {
  private readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  /** Fills a new folder, which is removed if that fails. `spare` is how many may be made beyond the limit. */
  async create<Result>(fill: (folder: string, id: string) => Promise<Result>, spare = 0): Promise<Result> {
    const id = newId();
    const folder = join(this.root, id);
    await mkdir(folder);
    try {
      if ((await this.sweep()) > LIMITS.uploads + spare)
        throw new Refusal(
          429,
          `The limit is ${LIMITS.uploads} unused uploads. Delete one, or wait until it expires.`,
        );
      return await fill(folder, id);
    } catch (error) {
      await removeFolder(folder);
      throw error;
    }
  }

  /** The folder of an upload, which now counts as used. */
  async find(id: string): Promise<string> {
    const missing = new Refusal(404, "There is no such upload. It may have expired, or gone into a job.");
    if (!isId(id)) throw missing;
    const folder = join(this.root, id);
    await utimes(folder, new Date(), new Date()).catch(() => Promise.reject(missing));
    return folder;
  }

  remove(id: string): Promise<void> {
    return removeFolder(join(this.root, id));
  }

  /** Removes those that have expired, and counts the rest. */
  async sweep(): Promise<number> {
    let left = 0;
    for (const id of (await readdir(this.root)).filter(isId)) {
      const used = await stat(join(this.root, id)).catch(() => undefined);
      if (used && Date.now() - used.mtimeMs < 60_000 * LIMITS.uploadMinutes) left++;
      else await this.remove(id);
    }
    return left;
  }
}
