import { mkdir, readdir, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { LIMITS } from "../core/limits.ts";
import { isId, newId, removeFolder } from "./folders.ts";
import { refusal } from "./refusal.ts";

/** Folders for large requests while they arrive and are checked, and for uploads until they become jobs. */
export class Drafts {
  private readonly root: string;
  private readonly filling = new Set<string>();

  constructor(root: string) {
    this.root = root;
  }

  /** Fills a new folder, which is removed if that fails. `spare` is how many may be made beyond the limit. */
  async create<Result>(fill: (folder: string, id: string) => Promise<Result>, spare = 0): Promise<Result> {
    const most = LIMITS.uploads + spare;
    if (this.filling.size >= most) throw refusal(429, "server.tooManyUploads", { most });
    const id = newId();
    const folder = join(this.root, id);
    this.filling.add(id);
    try {
      await mkdir(folder);
      const result = await fill(folder, id);
      await this.sweep(most);
      return result;
    } catch (error) {
      await removeFolder(folder);
      throw error;
    } finally {
      this.filling.delete(id);
    }
  }

  /** The folder of an upload, which now counts as used. */
  async find(id: string): Promise<string> {
    const missing = refusal(404, "server.noUpload");
    if (!isId(id)) throw missing;
    const folder = join(this.root, id);
    await utimes(folder, new Date(), new Date()).catch(() => Promise.reject(missing));
    return folder;
  }

  remove(id: string): Promise<void> {
    return removeFolder(join(this.root, id));
  }

  /** Removes those that have expired, and past `most`, those that were used longest ago. */
  async sweep(most = Infinity): Promise<void> {
    const drafts = [];
    for (const id of (await readdir(this.root)).filter(isId))
      drafts.push({ id, used: (await stat(join(this.root, id)).catch(() => undefined))?.mtimeMs ?? 0 });
    for (const [rank, { id, used }] of drafts.sort((a, b) => b.used - a.used).entries()) {
      const isSpent = rank >= most || Date.now() - used > 60_000 * LIMITS.uploadMinutes;
      if (isSpent && !this.filling.has(id)) await this.remove(id);
    }
  }
}
