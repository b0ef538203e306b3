import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "../../../core/errors.ts";

export interface HubSettings {
  readonly endpoint: string;
  readonly token: string | undefined;
  readonly offline: boolean;
  readonly cache: string;
  /** How long a server may stay silent. */
  readonly timeoutMs: number;
}

/** Reads the environment variables that Python's `huggingface_hub` reads. */
export function hubSettings(env = process.env): HubSettings {
  const endpoint = (env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  if (!/^https?:\/\//i.test(endpoint) || !URL.canParse(endpoint)) {
    throw new InputError("HF_ENDPOINT is not a web address. Set it to one such as https://hf-mirror.com.");
  }
  const home = env.HF_HOME || join(env.XDG_CACHE_HOME || "~/.cache", "huggingface");
  const cache = env.HF_HUB_CACHE || env.HUGGINGFACE_HUB_CACHE || join(home, "hub");
  const seconds = Number(env.HF_HUB_DOWNLOAD_TIMEOUT);
  return {
    endpoint,
    token: env.HF_TOKEN?.trim() || undefined,
    offline: /^(?:1|on|yes|true)$/i.test(env.HF_HUB_OFFLINE ?? ""),
    cache: resolve(cache.replace(/^~(?=$|[\\/])/, homedir)),
    timeoutMs: Math.ceil(1000 * (seconds > 0 ? Math.min(seconds, 86_400) : 60)),
  };
}
