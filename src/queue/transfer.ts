/** Carries a model's files through the server, since a worker shares no disk with its coordinator. */
import { createHash } from "node:crypto";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Redis } from "ioredis";
import { InputError } from "../core/errors.ts";
import { digestOfRecipe, type Parcel, type Recipe, recipeSchema, relink } from "./models.ts";
import { KEEP_SECONDS } from "./protocol.ts";

export interface CarriedModel {
  readonly recipe: Recipe;
  readonly folder: string;
}

/** The server no longer has what a batch needs: it was restarted, or the run is over. */
export class GoneError extends Error {}

/** Writes a field, and never leaves the key without an expiry. */
export function put(redis: Redis, key: string, field: string | number, value: string | Buffer) {
  return Promise.all([redis.hset(key, field, value), redis.expire(key, KEEP_SECONDS)]);
}

/** Sends whichever parts of a model the server lacks. The recipe goes last. */
export async function upload(redis: Redis, key: string, { digest, recipe, contents }: Parcel): Promise<void> {
  const present = new Set(await redis.hkeys(key));
  for (const [file, { chunks }] of recipe.files.entries()) {
    const fields = Array.from({ length: chunks }, (_, chunk) => `${digest}:${file}:${chunk}`);
    if (fields.every((field) => present.has(field))) continue;
    let next = 0;
    for await (const chunk of contents[file]()) await put(redis, key, `${digest}:${file}:${next++}`, chunk);
  }
  await put(redis, key, digest, JSON.stringify(recipe));
}

/** Fetches a model into a new folder below `parent`, and checks every file against the digest that names it. */
export async function download(
  redis: Redis,
  key: string,
  digest: string,
  parent: string,
): Promise<CarriedModel> {
  async function fetch(field: string): Promise<Buffer> {
    const bytes = await redis.hgetBuffer(key, field);
    if (!bytes) throw new GoneError();
    return bytes;
  }
  function check(found: string, expected: string): void {
    if (found !== expected) throw new InputError("worker.otherModel");
  }

  const text = String(await fetch(digest));
  check(digestOfRecipe(text), digest);
  const recipe = recipeSchema.parse(JSON.parse(text));
  const folder = await mkdtemp(join(parent, "model-"));
  try {
    for (const [file, { path, sha256, chunks }] of recipe.files.entries()) {
      const hash = createHash("sha256");
      async function* content() {
        for (let chunk = 0; chunk < chunks; chunk++) {
          const bytes = await fetch(`${digest}:${file}:${chunk}`);
          hash.update(bytes);
          yield bytes;
        }
      }
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content());
      check(hash.digest("hex"), sha256);
    }
    await relink(recipe, folder);
    return { recipe, folder };
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw error;
  }
}
