import { type ChildProcess, type ForkOptions, fork } from "node:child_process";

/** Runs a module of ours in a process of its own, whose messages may hold typed arrays. */
export function startChild(module: URL, options: ForkOptions): ChildProcess {
  // `node --watch` sets this, and a child would then send the name of each file that it loads among its replies.
  const env = { ...process.env, WATCH_REPORT_DEPENDENCIES: undefined };
  return fork(module, { ...options, env, serialization: "advanced" });
}
