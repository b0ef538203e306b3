import { createHash } from "node:crypto";
import { InputError } from "../../core/errors.ts";
import { headerOf, type Response, type Send, UnreachableError } from "./http.ts";

export interface RemoteFile {
  /** Its address below the hub's endpoint. */
  readonly path: string;
  /** Its name in the cache: the checksum, if the hub gave one. */
  readonly etag: string;
  /** Large files carry a SHA-256 and small ones Git's SHA-1. Some mirrors give neither. */
  readonly checksum: "sha256" | "sha1" | undefined;
  readonly size: number | undefined;
}

export interface Lookup {
  /** The commit that the revision stands for. An unknown model or revision has none. */
  readonly commit: string | undefined;
  readonly file: RemoteFile | undefined;
  /** Whether the hub itself said that there is no such file. A bare 404 may be a proxy's passing fault. */
  readonly isAbsent?: boolean;
}

const SHA_1 = /^[0-9a-f]{40}$/;
export const COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** Asks the hub about one file of a model without downloading it. */
export async function lookUp(send: Send, id: string, revision: string, file: string): Promise<Lookup> {
  const path = [id, "resolve", ...[revision, ...file.split("/")].map(encodeURIComponent)].join("/");
  let commit: string | undefined;
  const noteCommit = (response: Response) => {
    commit ??= headerOf(response, "x-repo-commit")?.match(COMMIT)?.[0];
  };
  const response = await send(path, {
    method: "HEAD",
    // A large file is described by the redirect to its store, whose own etag is no checksum.
    stopAt(redirect) {
      noteCommit(redirect);
      return headerOf(redirect, "x-linked-size") !== undefined;
    },
  });
  await response.body.dump();
  noteCommit(response);
  if (response.statusCode === 404) {
    const isAbsent = headerOf(response, "x-error-code") === "EntryNotFound" && commit !== undefined;
    return { commit, file: undefined, isAbsent };
  }
  if (response.statusCode >= 400) throw refusal(response, id);

  const described = (name: string) => headerOf(response, `x-linked-${name}`);
  const etag = (described("etag") ?? headerOf(response, "etag") ?? "").replace(/^W\/|"/g, "");
  const length = described("size") ?? headerOf(response, "content-length") ?? "";
  const size = /^\d+$/.test(length) ? Number(length) : undefined;
  const checksum = /^[0-9a-f]{64}$/.test(etag) ? "sha256" : SHA_1.test(etag) ? "sha1" : undefined;
  const name = checksum ? etag : createHash("sha256").update(`${path} ${etag}`).digest("hex");
  return { commit, file: { path, etag: name, checksum, size } };
}

export function refusal(response: Response, id: string): InputError {
  const status = response.statusCode;
  if (headerOf(response, "x-error-code") === "GatedRepo") {
    return new InputError("hub.gated", { model: id });
  }
  if (status === 401 && response.hadToken && headerOf(response, "x-error-code") !== "RepoNotFound")
    return new InputError("hub.badToken", { model: id });
  // The hub does not tell strangers whether a model is private or missing.
  if (status === 401 || status === 403) return unknownModel(id);
  return new UnreachableError("hub.status", { status, model: id });
}

export function unknownModel(name: string): InputError {
  return new InputError("hub.unknown", { model: name });
}
