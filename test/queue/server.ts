import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "../support/processes.ts";

const PROGRAM = ["redis-server", "valkey-server"].find((name) => !spawnSync(name, ["--version"]).error);
if (!PROGRAM) throw new Error("These tests need redis-server or valkey-server on the PATH.");

export const PASSWORD = "open-sesame";

export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** A server of the test's own, on a loopback port. It keeps nothing across a restart. */
export async function startServer(start, port, settings = []) {
  const own = port ?? (await freePort());
  const server = start(
    PROGRAM,
    `--port ${own} --bind 127.0.0.1 --requirepass ${PASSWORD} --save`.split(" ").concat("", settings),
  );
  await until(() => server.output.stdout.includes("Ready to accept connections"));
  return { ...server, port: own, url: `redis://:${PASSWORD}@127.0.0.1:${own}` };
}
