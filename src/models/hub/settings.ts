import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "../../core/errors.ts";

export interface HubSettings {
  readonly endpoint: string;
  readonly token: string | undefined;
  readonly offline: boolean;
  readonly cache: string;
  /** How long a server may stay silent. */
  readonly timeoutMs: number;
}

const HUB = "https://huggingface.co";

/** Reads the environment variables and the token file that Python's `huggingface_hub` reads. */
export function hubSettings(env = process.env): HubSettings {
  const endpoint = (env.HF_ENDPOINT || HUB).replace(/\/+$/, "");
  if (!/^https?:\/\//i.test(endpoint) || !URL.canParse(endpoint)) {
    throw new InputError("hub.badEndpoint");
  }
  const home = env.HF_HOME || join(env.XDG_CACHE_HOME || "~/.cache", "huggingface");
  const cache = env.HF_HUB_CACHE || env.HUGGINGFACE_HUB_CACHE || join(home, "hub");
  const seconds = Number(env.HF_HUB_DOWNLOAD_TIMEOUT);
  // The token of `hf auth login` was given for the hub itself, so a mirror never sees it.
  const usesLogin = endpoint === HUB && !isOn(env.HF_HUB_DISABLE_IMPLICIT_TOKEN);
  const tokenFile = expanded(env.HF_TOKEN_PATH || join(home, "token"));
  return {
    endpoint,
    token: env.HF_TOKEN?.trim() || (usesLogin && readToken(tokenFile)) || undefined,
    offline: isOn(env.HF_HUB_OFFLINE),
    cache: expanded(cache),
    timeoutMs: Math.ceil(1000 * (seconds > 0 ? Math.min(seconds, 86_400) : 60)),
  };
}

function isOn(value = ""): boolean {
  return /^(?:1|on|yes|true)$/i.test(value);
}

function expanded(path: string): string {
  return resolve(path.replace(/^~(?=$|[\\/])/, homedir));
}

/** A public model needs no token, so a missing or unreadable file is no error. */
function readToken(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8").trim();
  } catch {
    return undefined;
  }
}
