import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../../bin/wenmai.js", import.meta.url));

/** Runs the built `wenmai serve` on a free port of loopback, with ways to call it and to stop it. */
export async function startServer(data, flags = [], env = {}) {
  const child = spawn(process.execPath, [BIN, "serve", "--port", "0", "--data", data, ...flags], {
    env: { ...process.env, WENMAI_TOKEN: "", ...env },
  });
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  // Workers share the server's pipes, so this also waits for the last of them.
  const closed = once(child, "close");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  if (typeof line !== "string") throw new Error(log);
  const address = line.split(" ").at(-1);
  const { origin: url, searchParams } = new URL(address);
  const headers = { Authorization: `Bearer ${searchParams.get("token") ?? env.WENMAI_TOKEN}` };

  /** A body that is a plain object goes as JSON, and an answer that is JSON comes back parsed. */
  async function call(path, body, { method = body === undefined ? "GET" : "POST", ...init } = {}) {
    const sent = body?.constructor === Object ? JSON.stringify(body) : body;
    const response = await fetch(url + path, { method, body: sent, headers, ...init });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    const answer = isJson ? await response.json() : Buffer.from(await response.arrayBuffer());
    return { status: response.status, headers: response.headers, body: answer };
  }

  /** Polls a job until it has one of some statuses; by default, until it has ended. */
  async function until(id, statuses = ["done", "failed", "cancelled", "interrupted"]) {
    for (;;) {
      const { body: job } = await call(`/v1/jobs/${id}`);
      if (statuses.includes(job.status)) return job;
      if (!["queued", "running"].includes(job.status)) throw new Error(JSON.stringify(job));
      await setTimeout(20);
    }
  }

  async function stop(signal = "SIGTERM") {
    child.kill(signal);
    return (await closed)[0];
  }
  return { address, url, headers, pid: child.pid, call, until, stop, log: () => log };
}
