/** An upload that is a saved analysis, as a folder or a zip of one. */
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Source } from "../../encoders/options.ts";
import { MANIFEST } from "../../encoders/saved.ts";
import { openZip } from "../../io/sources/zip.ts";
import type { Analysis } from "../../topics/analysis.ts";
import { loadAnalysis } from "../../topics/storage/load.ts";
import { refusal } from "../refusal.ts";

type File = readonly [path: string, bytes: Buffer];

/** The files of the saved folder that an upload is or holds in a zip, if it is one. */
export async function savedFiles(given: readonly File[]): Promise<File[] | undefined> {
  const [[name, bytes]] = given;
  const isSavedZip = given.length === 1 && /\.zip$/i.test(name) && bytes.includes(MANIFEST);
  const files = isSavedZip ? [...(await openZip(bytes, name))] : given;
  const manifests = files.flatMap(([path]) => (basename(path) === MANIFEST ? path : []));
  const root = manifests.sort((a, b) => a.length - b.length)[0]?.slice(0, -MANIFEST.length);
  if (root === undefined) return undefined;
  return files.flatMap(([path, content]) =>
    path.startsWith(root) ? [[path.slice(root.length), content]] : [],
  );
}

export async function openSaved(folder: string, encoder?: Source): Promise<Analysis> {
  try {
    for (const path of await readdir(folder, { recursive: true })) {
      if (basename(path) !== MANIFEST) continue;
      const { kind, base } = Object(JSON.parse(await readFile(join(folder, path), "utf8")));
      if (path === MANIFEST && kind !== "analysis") throw refusal(400, "server.notAnalysis");
      // Loading follows this name, and a request may not choose a file, a model or a URL.
      if (base && (!encoder || base.source?.name !== encoder.name)) throw refusal(400, "server.otherEncoder");
    }
    return await loadAnalysis(folder, {
      offline: true,
      encoder: encoder?.name,
      encoderModel: encoder?.encoderModel,
    });
  } catch (error) {
    // The library's message would name the server's folder.
    throw error instanceof InputError || error instanceof SyntaxError
      ? refusal(400, "server.damagedAnalysis")
      : error;
  }
}
