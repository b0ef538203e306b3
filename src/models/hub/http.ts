import type { Dispatcher } from "undici";
import { InputError } from "../../core/errors.ts";
import { errorCode, reasonOf } from "../../io/messages.ts";
import type { HubSettings } from "./settings.ts";

/** The hub gave no answer, as opposed to a refusal. */
export class UnreachableError extends InputError {}

export type Response = Dispatcher.ResponseData;

export interface Request {
  readonly method: "HEAD" | "GET";
  readonly headers?: Readonly<Record<string, string>>;
  /** Hears of each redirect, and may return true to stop there. */
  readonly stopAt?: (redirect: Response) => boolean;
}

export type Send = (path: string, request: Request) => Promise<Response>;

const MOST_REDIRECTS = 10;

/** Sends requests to the hub, through the proxy that the environment names, and follows redirects. */
export function hubClient({ endpoint, token, timeoutMs }: HubSettings, signal?: AbortSignal): Send {
  const { origin } = new URL(endpoint);
  let agent: Dispatcher | undefined;

  async function sendOnce(url: URL, { method, headers }: Request): Promise<Response> {
    const { EnvHttpProxyAgent, request } = await import("undici");
    agent ??= new EnvHttpProxyAgent();
    return request(url, {
      method,
      headers: {
        ...headers,
        "user-agent": "wenmai",
        // Sizes and ranges must count the file's own bytes.
        "accept-encoding": "identity",
        authorization: token && url.origin === origin ? `Bearer ${token}` : undefined,
      },
      dispatcher: agent,
      headersTimeout: timeoutMs,
      bodyTimeout: timeoutMs,
      signal,
    });
  }

  return async (path, request) => {
    let url = new URL(`${endpoint}/${path}`);
    try {
      for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
        const response = await sendOnce(url, request);
        const location = headerOf(response, "location");
        const redirected = response.statusCode >= 300 && response.statusCode < 400;
        if (!redirected || !location || request.stopAt?.(response)) return response;
        await response.body.dump();
        url = new URL(location, url);
      }
      throw new Error("too many redirects");
    } catch (error) {
      signal?.throwIfAborted();
      throw new UnreachableError(
        `Cannot reach ${url.origin} (${reasonOf(error) || errorCode(error)}). Check the network, ` +
          "set HTTPS_PROXY to a proxy or HF_ENDPOINT to a mirror, or name a folder that holds the model.",
      ).causedBy(error);
    }
  };
}

export function headerOf({ headers }: Response, name: string): string | undefined {
  return [headers[name]].flat()[0];
}
