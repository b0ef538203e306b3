import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Refusal } from "./refusal.ts";

/** Whether a host's name or address can only mean this machine. */
export const isLoopback = (host: string) => /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

export const SAFETY_HEADERS = new Map([
  [
    "Content-Security-Policy",
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["X-Content-Type-Options", "nosniff"],
  ["Cache-Control", "no-store"],
]);

/** Keeps out other sites' pages: one that posts here, and one whose own name has been pointed at this machine. */
export function checkSite({ headers: { host = "", origin } }: IncomingMessage, hasToken: boolean): void {
  if (!hasToken && !isLoopback(host.replace(/:\d+$/, "")))
    throw new Refusal(
      403,
      "This server answers only to localhost. To use another name, start it with a token.",
    );
  if (origin !== undefined && origin.replace(/^https?:\/\//, "").toLowerCase() !== host.toLowerCase())
    throw new Refusal(403, "Pages of other sites may not call this server.");
}

const digest = (text: string) => createHash("sha256").update(text).digest();

export function checkToken({ headers: { authorization = "" } }: IncomingMessage, token: string): void {
  const given = /^Bearer +(.*)$/i.exec(authorization)?.[1] ?? "";
  if (!timingSafeEqual(digest(given), digest(token)))
    throw new Refusal(401, "Send this server's token, as in `Authorization: Bearer TOKEN`.");
}
