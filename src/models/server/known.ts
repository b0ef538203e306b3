/**
 * A saved model names its server, but anyone may have written that folder. So texts and a key go there only if the
 * user has named the same server, with the same key, on this machine. An empty file, named by a digest, records that.
 */
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { statIfAny } from "../paths.ts";
import { cacheFolder, digest } from "../vector-cache.ts";
import { keyFor, type ModelServer } from "./address.ts";

const markOf = (server: ModelServer) =>
  join(dirname(cacheFolder()), "servers", digest(JSON.stringify([server.url, keyFor(server)])));

export const isKnown = async (server: ModelServer) => (await statIfAny(markOf(server))) !== undefined;

/** Where the mark cannot be written, the user names the server each time. */
export async function markKnown(server: ModelServer): Promise<void> {
  const mark = markOf(server);
  await mkdir(dirname(mark), { recursive: true, mode: 0o700 })
    .then(() => writeFile(mark, ""))
    .catch(() => {});
}
