/** Calls to a server that speaks OpenAI's protocol. The official client makes them and retries them. */
import { once } from "node:events";
import OpenAI, { APIConnectionError, APIError } from "openai";
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { InputError } from "../../core/errors.ts";
import { printable } from "../../core/messages/format.ts";
import { reasonOf } from "../../io/messages.ts";
import { waitAskedBy } from "../hub/http.ts";
import { isOnThisMachine, KEY_VARIABLES, keyFor, type ModelServer } from "./address.ts";

const RETRIES = 4;
/** Long enough for a server to load its model first. */
const TIMEOUT_SECONDS = 120;
const MOST_REPLY_BYTES = 1 << 26;
const LONGEST_REASON = 300;

/** The server would not take a request as it was, and might take a smaller or plainer one. */
export class RejectedRequest extends InputError {}

/** Makes one call. Every failure is an `InputError`, whose message never holds the key. */
export type Call = (send: (client: OpenAI) => Promise<unknown>, signal?: AbortSignal) => Promise<unknown>;

export function connect(server: ModelServer): Call {
  const { url, option } = server;
  const [key, variable] = [keyFor(server), KEY_VARIABLES[option]];
  const chosen = Number(process.env.WENMAI_SERVER_TIMEOUT);
  const seconds = chosen > 0 ? Math.min(chosen, 86_400) : TIMEOUT_SECONDS;
  const limits = { maxResponseSize: MOST_REPLY_BYTES, headersTimeout: 0, bodyTimeout: 0 };
  const dispatcher: Dispatcher = isOnThisMachine(server) ? new Agent(limits) : new EnvHttpProxyAgent(limits);

  /**
   * The client's own `fetch` would follow a redirect to another host, send headers from the environment that are meant
   * for OpenAI, and wait without end for a body or for a Retry-After.
   */
  async function fetchWithin(call: AbortController, address: string, init?: RequestInit): Promise<Response> {
    const giveUp = () => call.abort(new InputError("modelServer.timeout", { url, seconds }));
    const timer = setTimeout(giveUp, 1000 * seconds);
    try {
      const response = await request(address, {
        method: "POST",
        headers: {
          "content-type": "application/json",
          "user-agent": "wenmai",
          authorization: key && `Bearer ${key}`,
        },
        body: String(init?.body),
        dispatcher,
        signal: init?.signal,
      });
      const [text, waitMs] = [await response.body.text(), waitAskedBy(response)];
      const headers = {
        "content-type": "application/json",
        ...(waitMs > 0 && { "retry-after-ms": String(waitMs) }),
        ...((waitMs > 1000 * seconds || isTooLong(text)) && { "x-should-retry": "false" }),
      };
      return new Response(text || null, { status: response.statusCode, headers });
    } finally {
      clearTimeout(timer);
    }
  }

  function explain(error: unknown): InputError {
    const told = (text: string) => printable(key ? text.replaceAll(key, "…") : text).slice(0, LONGEST_REASON);
    if (error instanceof APIConnectionError) {
      const cause = error.cause instanceof AggregateError ? error.cause.errors[0] : (error.cause ?? error);
      return new InputError("modelServer.unreachable", { url, reason: told(reasonOf(cause)) });
    }
    const status = error instanceof APIError ? error.status : undefined;
    if (!status) return new InputError("modelServer.nonsense", { url });
    if (status === 401 || status === 403)
      return new InputError(key ? "modelServer.badKey" : "modelServer.keyNeeded", { url, variable });
    if (status < 400) return new InputError("modelServer.redirects", { url });
    const reason = told((error as APIError).message);
    const isRejected = [400, 413, 422].includes(status) || isTooLong(reason);
    return new (isRejected ? RejectedRequest : InputError)("modelServer.refused", { url, reason });
  }

  return async (send, outer) => {
    const call = new AbortController();
    const stop = () => call.abort(outer?.reason);
    outer?.throwIfAborted();
    outer?.addEventListener("abort", stop);
    const client = new OpenAI({
      baseURL: url,
      apiKey: "unused",
      maxRetries: RETRIES,
      timeout: 2 ** 31 - 1,
      logLevel: "off",
      fetch: (address, init) => fetchWithin(call, String(address), { ...init, signal: call.signal }),
    });
    try {
      // The client does not wake from its wait between two tries.
      return await Promise.race([send(client), once(call.signal, "abort").then(() => Promise.reject())]);
    } catch (error) {
      call.signal.throwIfAborted();
      throw explain(error);
    } finally {
      outer?.removeEventListener("abort", stop);
    }
  };
}

/** llama.cpp and Ollama report this as a fault of their own, with status 500. */
const isTooLong = (reason: string) => /too large to process|exceeds the context length/.test(reason);
