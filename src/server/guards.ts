import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { refusal } from "./refusal.ts";

export interface Access {
  readonly token: string;
  /** Whether calls that keep nothing may come without the token. Only this machine can then reach the server. */
  readonly isOpen: boolean;
}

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
export function checkSite({ headers: { host = "", origin } }: IncomingMessage, isGuarded: boolean): void {
  if (!isGuarded && !isLoopback(host.replace(/:\d+$/, ""))) throw refusal(403, "server.otherHost");
  if (origin !== undefined && origin.replace(/^https?:\/\//, "").toLowerCase() !== host.toLowerCase())
    throw refusal(403, "server.otherSite");
}

const digest = (text: string) => createHash("sha256").update(text).digest();

export function checkToken({ headers: { authorization = "" } }: IncomingMessage, token: string): void {
  const given = /^Bearer +(.*)$/i.exec(authorization)?.[1] ?? "";
  if (!timingSafeEqual(digest(given), digest(token))) throw refusal(401, "server.needsToken");
}
