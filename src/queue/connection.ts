import { setTimeout } from "node:timers/promises";
import { Redis } from "ioredis";
import { InputError } from "../core/errors.ts";
import { message } from "../core/messages/message.ts";
import { OptionError } from "../core/options.ts";
import { reasonOf } from "../io/messages.ts";

const CONNECT_MS = 4000;
const RETRY_MS = 250;
/** A connection that stays silent this long while a command waits is made anew. */
const SILENCE_MS = 30_000;

/** The server's host and port, which is all of the URL that may be shown: the rest can hold a password. */
export function addressOf(url: string): string {
  const { hostname, port } = parse(url);
  return `${hostname}:${port || 6379}`;
}

function parse(url: string): URL {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // An unescaped "/", "?" or "#" in a password would put its start where the host belongs.
  if (
    parsed?.hostname &&
    /^rediss?:$/.test(parsed.protocol) &&
    /^(?:\/\d*)?$/.test(parsed.pathname + parsed.search + parsed.hash) &&
    [parsed.username, parsed.password].every(canDecode)
  )
    return parsed;
  throw new OptionError("queue", "queue.badUrl");
}

function canDecode(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

/** Connects, or fails promptly. From then on commands wait while a lost connection is made again. */
export async function connect(url: string): Promise<Redis> {
  const [address, parsed] = [addressOf(url), parse(url)];
  parsed.password ||= encodeURIComponent(process.env.REDISCLI_AUTH ?? "");
  // Not the URL as typed: ioredis would take "REDISS://" for a server without TLS.
  const redis = new Redis(parsed.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    socketTimeout: SILENCE_MS,
    disconnectTimeout: 0,
    retryStrategy: () => RETRY_MS,
  });
  // The error that `connect` rejects with hides the cause, which only the event has.
  const refusal = new Promise<string>((resolve) => redis.on("error", (error) => resolve(causeOf(error))));
  const fault = await Promise.race([
    refusal,
    redis.connect().then(() => undefined, causeOf),
    setTimeout(CONNECT_MS, message("queue.silent"), { ref: false }),
  ]);
  if (fault === undefined && !(await isCluster(redis))) return redis;
  redis.disconnect();
  throw fault === undefined
    ? new InputError("queue.cluster", { address })
    : new InputError("queue.unreachable", { address, reason: fault });
}

/** A cluster refuses BullMQ's scripts, whose keys lie on different nodes. */
async function isCluster(redis: Redis): Promise<boolean> {
  return (await redis.info("cluster").catch(() => "")).includes("cluster_enabled:1");
}

/** A server's complaint about a command may quote the arguments, which for the first command hold the password. */
export function causeOf(error: unknown): string {
  return reasonOf(error instanceof AggregateError ? error.errors[0] : error).replace(/,? with args .*/, "");
}

/** Calls back when the connection is lost and when it is there again, once for each outage. */
export function watchOutages(redis: Redis, onLost: () => void, onBack: () => void): void {
  redis.once("reconnecting", () => {
    onLost();
    redis.once("ready", () => {
      onBack();
      watchOutages(redis, onLost, onBack);
    });
  });
}
