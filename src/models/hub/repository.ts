import { posix } from "node:path";
import { InputError } from "../../core/errors.ts";
import { notify, type RunOptions } from "../../core/run.ts";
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

const SENTENCE_FILES = [
  "sentence_bert_config.json",
  "config_sentence_transformers.json",
  "1_Pooling/config.json",
];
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
  const send = hubClient(settings, run);
  const cache = new ModelCache(settings.cache, id);
  let unreachable =
    run.offline || settings.offline
      ? new UnreachableError(run.offline ? "hub.notDownloaded" : "hub.offline", {
          model: id,
          cache: settings.cache,
        })
      : undefined;
  const cannotWrite = (error: unknown) => {
    throw fileError(error, "write", cache.folder);
  };

  async function ask(at: string, file: string): Promise<Lookup> {
    if (unreachable) throw unreachable;
    try {
      const found = await lookUp(send, id, at, file);
      // Some mirrors only ever give a bare 404, so a second one is believed, for this run.
      return found.file || found.isAbsent ? found : await lookUp(send, id, at, file);
    } catch (error) {
      if (error instanceof UnreachableError) unreachable = error;
      throw error;
    }
  }

  async function resolveRevision(): Promise<string> {
    const { commit, file } = await ask(revision, "config.json");
    if (commit) {
      await cache.saveCommit(revision, commit).catch(cannotWrite);
      return commit;
    }
    if (!file) throw unknownModel(revision === "main" ? id : `${id}@${revision}`);
    throw new InputError("hub.notHub", { origin: new URL(settings.endpoint).origin });
  }

  const commit = (await cache.commitOf(revision)) ?? (await resolveRevision());

  const hasAny = async (files: readonly string[]) =>
    (await Promise.all(files.map((file) => cache.find(commit, file)))).some(Boolean);

  /** A download may leave no mark for a file that the model lacks. One that has reached the weights is taken as whole. */
  async function seemsAbsent(file: string): Promise<boolean> {
    if (!(await hasAny(WEIGHT_FILES.map((weights) => posix.join(posix.dirname(file), weights)))))
      return false;
    if (file !== "modules.json") return true;
    if (await hasAny(SENTENCE_FILES)) return false;
    notify(run, "hub.modulesUnknown", { model: id });
    return true;
  }

  async function fetchFile(file: string): Promise<string | undefined> {
    const { file: remote, isAbsent } = await ask(commit, file);
    if (isAbsent) await cache.markAbsent(commit, file);
    if (!remote) return undefined;
    const fill = (partial: string) => download({ send, remote, id, file, run }, partial);
    return cache.add(commit, file, remote.etag, fill, run.signal).catch(cannotWrite);
  }

  async function find(file: string): Promise<string | undefined> {
    const cached = await cache.find(commit, file);
    if (cached || (await cache.isAbsent(commit, file))) return cached;
    return fetchFile(file).catch(async (error) => {
      if (error === unreachable && (await seemsAbsent(file))) return undefined;
      throw error;
    });
  }

  const found = new Map<string, string | undefined>();
  return async (file) => {
    if (!found.has(file)) found.set(file, await find(file));
    return found.get(file);
  };
}
