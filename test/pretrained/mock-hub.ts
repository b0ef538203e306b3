import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished, vi } from "vitest";
import { folderOf } from "../io/support.ts";

export const COMMIT = "c0ffee".padEnd(40, "0");
export const WEIGHTS = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 251));
export const WEIGHTS_ETAG = createHash("sha256").update(WEIGHTS).digest("hex");

const SMALL_FILES: Record<string, string> = { "config.json": '{"size":8}', "1_Pooling/config.json": "{}" };

/** A server on the loopback interface that lasts until the test ends. */
export async function serve(listener: RequestListener) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    listener(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  return { server, requests, stop, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** Answers a request for the weights from the byte `start` on. */
export type Sender = (response: ServerResponse, start: number) => void;

export const sendRest: Sender = (response, start) => {
  response.writeHead(start ? 206 : 200).end(WEIGHTS.subarray(start));
};

/**
 * Points the environment at an empty cache and at a hub with one model, "org/model". Like the real one,
 * it redirects small files within itself and large ones to a store at another origin.
 */
export async function mockHub(commit = COMMIT) {
  /** Each of `faults` answers one request in the hub's place. */
  const control = { send: sendRest, faults: [] as ((response: ServerResponse) => void)[] };
  const store = await serve(({ headers }, response) => {
    control.send(response, Number(headers.range?.match(/\d+/)?.[0] ?? 0));
  });
  const hub = await serve(({ url = "", headers }, response) => {
    const fault = control.faults.shift();
    if (fault) return fault(response);
    const answer = (status: number, headers = {}, body = "") =>
      void response.writeHead(status, headers).end(body);
    if (headers.authorization === "Bearer expired") return answer(401);
    if (url.startsWith("/small/")) {
      const body = SMALL_FILES[url.slice("/small/".length)];
      const etag = createHash("sha1").update(`blob ${body.length}\0${body}`).digest("hex");
      return answer(200, { etag: `W/"${etag}"`, "content-length": body.length }, body);
    }
    const [, id, revision, file] = /^\/(.+)\/resolve\/([^/]+)\/(.+)$/.exec(url) ?? [];
    if (id === "org/gated") return answer(403, { "x-error-code": "GatedRepo" });
    if (id === "org/busy") return answer(503);
    if (id === "org/portal") return answer(200, {}, "<title>Log in</title>");
    if (id !== "org/model") return answer(401, { "x-error-code": "RepoNotFound" });
    if (!["main", "refs%2Fpr%2F1", commit].includes(revision)) return answer(404);
    response.setHeader("x-repo-commit", commit);
    if (file in SMALL_FILES) return answer(307, { location: `/small/${file}` });
    if (file !== "model.safetensors") return answer(404, { "x-error-code": "EntryNotFound" });
    answer(302, {
      location: store.url,
      "x-linked-etag": `"${WEIGHTS_ETAG}"`,
      "x-linked-size": WEIGHTS.length,
    });
  });

  const cache = folderOf();
  for (const name of Object.keys(process.env)) {
    if (/^(?:HF_|HUGGINGFACE_)|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  }
  vi.stubEnv("HF_ENDPOINT", hub.url);
  vi.stubEnv("HF_HUB_CACHE", cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  return { hub, store, control, folder: `${cache}/models--org--model` };
}
