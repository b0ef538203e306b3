import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { MANIFEST } from "../../encoders/saved.ts";
import { isServerUrl } from "../../models/server/address.ts";

/** Options that reopen a job's folder with no download. An encoder on a server downloads nothing, and must stay in reach. */
export async function withoutDownloads(folder: string): Promise<{ offline: boolean }> {
  const { base } = JSON.parse(await readFile(join(folder, MANIFEST), "utf8"));
  return { offline: !isServerUrl(base?.source?.name ?? "") };
}
