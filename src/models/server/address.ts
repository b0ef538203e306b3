/** Where a model server is, and which key belongs to it. */
import { OptionError } from "../../core/options.ts";

export interface ModelServer {
  /** The base of the API, such as http://localhost:11434/v1. It holds no secret. */
  readonly url: string;
  readonly model: string;
  /** The option that names it. */
  readonly option: keyof typeof KEY_VARIABLES;
}

export const KEY_VARIABLES = { encoder: "WENMAI_ENCODER_KEY", llm: "WENMAI_LLM_KEY" } as const;

const OPENAI = "https://api.openai.com";

export const isServerUrl = (name: unknown) => typeof name === "string" && /^https?:\/\//i.test(name);

/** Takes a server's bare address, the base of its API, or the address of one call. */
export function serverAt(option: ModelServer["option"], given: string, model?: string): ModelServer {
  if (!isServerUrl(given) || !URL.canParse(given)) throw new OptionError(option, "modelServer.badUrl");
  const { origin, pathname, username, password, search } = new URL(given);
  // The URL is printed and saved.
  if (username || password || search)
    throw new OptionError(option, "modelServer.secretInUrl", { variable: KEY_VARIABLES[option] });
  if (!model) throw new OptionError(`${option}Model`, "modelServer.modelNeeded");
  const path = pathname.replace(/(?:\/embeddings|\/chat\/completions)?\/*$/, "");
  return { url: origin + (pathname === "/" ? "/v1" : path || "/"), model, option };
}

/** OPENAI_API_KEY is set on many machines, so it goes only where OpenAI's own client would take it. */
export function keyFor({ url, option }: ModelServer, env = process.env): string | undefined {
  const home = env.OPENAI_BASE_URL || OPENAI;
  const isHome = URL.canParse(home) && new URL(home).origin === new URL(url).origin;
  const key = env[KEY_VARIABLES[option]] || (isHome && env.OPENAI_API_KEY);
  return (key || "").trim() || undefined;
}

export function isOnThisMachine({ url }: ModelServer): boolean {
  return /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?])$/.test(new URL(url).hostname);
}
