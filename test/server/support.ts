import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, expect } from "vitest";
import { startServer } from "./start.js";

/** Starts servers that reach no hub. Once the file's tests are over they are stopped, and none may have logged a bug. */
export function serverStarter() {
  const started = [];
  afterAll(async () => {
    await Promise.all(started.map((server) => server.stop()));
    expect(started.map((server) => server.log()).join("")).not.toMatch(/Error|Warning/);
  });
  return async (data, flags = [], env = {}) => {
    started.push(await startServer(data, flags, { HF_HUB_OFFLINE: "1", ...env }));
    return started.at(-1);
  };
}

/** A request with headers that `fetch` will not send. `send` writes the body, and need not end it. */
export function rawCall(url, options, send = (outgoing) => outgoing.end()) {
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { agent: false, ...options }, async (incoming) => {
      resolve({ status: incoming.statusCode, body: JSON.parse(await text(incoming)) });
      outgoing.destroy();
    });
    send(outgoing.on("error", reject));
  });
}

export function formOf(files) {
  const form = new FormData();
  for (const [name, content] of files) form.append("files", new Blob([content]), name);
  return form;
}

export const refusal = (status, message) => ({
  status,
  body: { error: { message: expect.stringMatching(message) } },
});
