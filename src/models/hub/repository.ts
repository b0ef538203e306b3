import { posix } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { RunOptions } from "../../core/run.ts";
import { fileError } from "../../io/messages.ts";
import { isInside, WEIGHT_FILES } from "../paths.ts";
import { ModelCache } from "./cache.ts";
import { download } from "./download.ts";
import { hubClient, UnreachableError } from "./http.ts";
import { type Lookup, lookUp, unknownModel } from "./lookup.ts";
import { hubSettings } from "./settings.ts";

export interface HubName {
  readonly id: string;
  readonly revision: string;
}

export interface HubOptions extends RunOptions {
  /** Download nothing, as with HF_HUB_OFFLINE. */
  readonly offline?: boolean;
}

const HUB_NAME = /^(\w[\w.-]*(?:\/\w[\w.-]*)?)(?:@([\w./-]+))?$/;
const FILE_NAME = /\.(?:vec|txt|bin|gz|zip|jsonl?|csv|tsv|npy|safetensors|onnx|pth?|model|w2v)$/i;

/** Undefined for what can only be a path, so that a mistyped one is never sent to the network. */
export function parseHubName(name: string): HubName | undefined {
  const [, id, revision = "main"] = HUB_NAME.exec(name) ?? [];
  if (!id || FILE_NAME.test(id) || /--|\.\./.test(id) || !isInside(revision)) return undefined;
  return { id, revision };
}

/**
 * Returns a function that finds a hub model's files, asking the hub only about those that the cache has no record of.
 * A revision stays at the commit that it was first seen at, so a model never changes under its user.
 */
export async function openRepository(
  { id, revision }: HubName,
  run: HubOptions,
): Promise<(file: string) => Promise<string | undefined>> {
  const settings = hubSettings();
  const send = hubClient(settings, run.signal);
  const cache = new ModelCache(settings.cache, id);
  let unreachable =
    run.offline || settings.offline
      ? new UnreachableError(
          `The model ${id} is not wholly in ${settings.cache}, and HF_HUB_OFFLINE forbids downloads. ` +
            "Unset it for one run, or name a folder that holds the model.",
        )
      : undefined;
  const cannotWrite = (error: unknown) => {
    throw fileError(error, "write", cache.folder);
  };

  async function ask(at: string, file: string): Promise<Lookup> {
    if (unreachable) throw unreachable;
    return lookUp(send, id, at, file).catch((error) => {
      if (error instanceof UnreachableError) unreachable = error;
      throw error;
    });
  }

  async function resolveRevision(): Promise<string> {
    const { commit, file } = await ask(revision, "config.json");
    if (commit) {
      await cache.saveCommit(revision, commit).catch(cannotWrite);
      return commit;
    }
    if (!file) throw unknownModel(revision === "main" ? id : `${id}@${revision}`);
    throw new InputError(
      `${new URL(settings.endpoint).origin} does not answer as a model hub does. Check HF_ENDPOINT and any proxy.`,
    );
  }

  const commit = (await cache.commitOf(revision)) ?? (await resolveRevision());

  async function hasWeightsBeside(file: string): Promise<boolean> {
    const found = WEIGHT_FILES.map((weights) => cache.find(commit, posix.join(posix.dirname(file), weights)));
    return (await Promise.all(found)).some(Boolean);
  }

  async function fetchFile(file: string): Promise<string | undefined> {
    const { file: remote } = await ask(commit, file);
    if (!remote) {
      await cache.markAbsent(commit, file);
      return undefined;
    }
    const fill = (partial: string) => download({ send, remote, id, file, run }, partial);
    return cache.add(commit, file, remote.etag, fill, run.signal).catch(cannotWrite);
  }

  return async (file) => {
    const cached = await cache.find(commit, file);
    if (cached || (await cache.isAbsent(commit, file))) return cached;
    return fetchFile(file).catch(async (error) => {
      // A model that Python downloaded has no marks for the optional files that only we ask about. But to
      // guess that it has no modules would change its vectors.
      if (error === unreachable && file !== "modules.json" && (await hasWeightsBeside(file)))
        return undefined;
      throw error;
    });
  };
}
