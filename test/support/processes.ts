import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { afterAll, vi } from "vitest";
import { BIN } from "./cli.ts";

export const until = (condition) => vi.waitUntil(condition, { timeout: 40_000, interval: 20 });

/** Starts programs in the background, and kills those that outlive the test file. */
export function background() {
  const running = new Set();
  afterAll(() => Promise.all([...running].map((each) => each.kill())));

  function start(program, args, options = {}) {
    const child = spawn(program, args, options);
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    child.stdin.on("error", () => {});
    const ended = once(child, "close").then(([status]) => ({ status, ...output }));
    const started = { child, output, ended, kill: (signal = "SIGKILL") => child.kill(signal) && ended };
    running.add(started);
    return started;
  }

  const wenmai = (folder, args, env = {}) =>
    start(process.execPath, [BIN, ...args], {
      cwd: folder,
      env: { ...process.env, WENMAI_CACHE: join(folder, ".cache"), HF_HUB_OFFLINE: "1", ...env },
    });
  return { start, wenmai };
}
