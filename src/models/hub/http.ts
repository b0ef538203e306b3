import { setTimeout } from "node:timers/promises";
import type { Dispatcher } from "undici";
import { InputError } from "../../core/errors.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import { errorCode, reasonOf } from "../../io/messages.ts";
import type { HubSettings } from "./settings.ts";

/** The hub could not or may not be asked, as opposed to refusing. */
export class UnreachableError extends InputError {}

export type Response = Dispatcher.ResponseData & { readonly hadToken: boolean };

export interface Request {
  readonly method: "HEAD" | "GET";
  readonly headers?: Readonly<Record<string, string>>;
  /** Hears of each redirect, and may return true to stop there. */
  readonly stopAt?: (redirect: Response) => boolean;
}

export type Send = (path: string, request: Request) => Promise<Response>;

const MOST_REDIRECTS = 10;
const RETRIES = 4;
const FIRST_WAIT_MS = 250;
/** The hub counts requests over five minutes. */
const LONGEST_WAIT_MS = 301_000;
const WORTH_A_NOTE_MS = 5000;
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];
/** A network that is simply not there fails at once, so that a cached model loads without delay. */
const PASSING_FAULTS = ["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"];

/** Sends requests to the hub, through the proxy that the environment names. It follows redirects, and retries. */
export function hubClient({ endpoint, timeoutMs, ...settings }: HubSettings, run: RunOptions): Send {
  const { origin } = new URL(endpoint);
  const { signal } = run;
  let agent: Dispatcher | undefined;
  let isTokenRefused = false;

  async function sendOnce(url: URL, { method, headers }: Request, token?: string): Promise<Response> {
    const { EnvHttpProxyAgent, request } = await import("undici");
    agent ??= new EnvHttpProxyAgent();
    const hadToken = token !== undefined && url.origin === origin;
    const response = await request(url, {
      method,
      headers: {
        ...headers,
        "user-agent": "wenmai",
        // Sizes and ranges must count the file's own bytes.
        "accept-encoding": "identity",
        authorization: hadToken ? `Bearer ${token}` : undefined,
      },
      dispatcher: agent,
      headersTimeout: timeoutMs,
      bodyTimeout: timeoutMs,
      signal,
    });
    return { ...response, hadToken };
  }

  async function sendPatiently(url: URL, request: Request, token?: string): Promise<Response> {
    for (let retries = 0; ; retries++) {
      let waitMs = FIRST_WAIT_MS * 2 ** retries;
      try {
        const response = await sendOnce(url, request, token);
        waitMs = Math.max(waitMs, waitAskedBy(response));
        const isPassing = PASSING_STATUSES.includes(response.statusCode) && waitMs <= LONGEST_WAIT_MS;
        if (!isPassing || retries === RETRIES) return response;
        await response.body.dump();
      } catch (error) {
        if (!PASSING_FAULTS.includes(errorCode(error)) || retries === RETRIES) throw error;
      }
      if (waitMs >= WORTH_A_NOTE_MS) notify(run, "hub.waiting", { seconds: Math.round(waitMs / 1000) });
      await setTimeout(waitMs, undefined, { signal });
    }
  }

  /** The hub refuses an expired token even for a public model. */
  async function sendAuthorized(url: URL, request: Request): Promise<Response> {
    const response = await sendPatiently(url, request, isTokenRefused ? undefined : settings.token);
    if (response.statusCode !== 401 || !response.hadToken) return response;
    await response.body.dump();
    const anonymous = await sendPatiently(url, request);
    if (anonymous.statusCode === 401 || anonymous.statusCode === 403) {
      await anonymous.body.dump();
      return response;
    }
    if (!isTokenRefused) notify(run, "hub.withoutToken");
    isTokenRefused = true;
    return anonymous;
  }

  return async (path, request) => {
    let url = new URL(`${endpoint}/${path}`);
    try {
      for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
        const response = await sendAuthorized(url, request);
        const location = headerOf(response, "location");
        const redirected = response.statusCode >= 300 && response.statusCode < 400;
        if (!redirected || !location || request.stopAt?.(response)) return response;
        await response.body.dump();
        url = new URL(location, url);
      }
      throw new Error("too many redirects");
    } catch (error) {
      signal?.throwIfAborted();
      throw new UnreachableError("hub.unreachable", {
        origin: url.origin,
        reason: reasonOf(error) || errorCode(error),
      }).causedBy(error);
    }
  };
}

export function headerOf({ headers }: Dispatcher.ResponseData, name: string): string | undefined {
  return [headers[name]].flat()[0];
}

/** By Retry-After, in seconds or as a date, or by the hub's RateLimit header. */
export function waitAskedBy(response: Dispatcher.ResponseData): number {
  const limit = response.statusCode === 429 ? headerOf(response, "ratelimit") : undefined;
  const asked = headerOf(response, "retry-after") ?? /\bt=(\d+)/.exec(limit ?? "")?.[1] ?? "0";
  return (/^[\d.]+$/.test(asked) ? 1000 * Number(asked) : Date.parse(asked) - Date.now()) || 0;
}
