import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const tinyModel = (name) => join(import.meta.dirname, "..", "fixtures", "models", name);

/** Copies a tiny model, with changes to one of its JSON files. */
export function alteredModel(name, folder, changes = {}, file = "config.json") {
  cpSync(tinyModel(name), folder, { recursive: true });
  const path = join(folder, file);
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...changes }));
  return folder;
}
