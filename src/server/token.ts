import { randomBytes } from "node:crypto";
import { chmod, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../core/errors.ts";
import { errorCode, fileError } from "../io/messages.ts";
import { lock } from "../models/lock.ts";

const SHORTEST = 16;

const isValid = (token: string) => token.length >= SHORTEST && !/[^!-~]/.test(token);

export function checkGivenToken(token: string): void {
  if (!isValid(token)) throw new InputError("server.badToken", { least: SHORTEST });
}

/** The data folder's token. The first server to use the folder makes it, so an address outlasts a restart. */
export async function keptToken(data: string): Promise<string> {
  const path = join(data, "token");
  let release: (() => Promise<void>) | undefined;
  try {
    release = await lock(path);
    await writeFile(path, randomBytes(24).toString("hex"), { flag: "wx", mode: 0o600, flush: true }).catch(
      (error) => (errorCode(error) === "EEXIST" ? chmod(path, 0o600) : Promise.reject(error)),
    );
    const token = (await readFile(path, "utf8")).trim();
    if (isValid(token)) return token;
    throw new InputError("server.badTokenFile", { path });
  } catch (error) {
    throw fileError(error, "write", path);
  } finally {
    await release?.();
  }
}
