import lockfile from "proper-lockfile";
import { errorCode } from "../io/messages.ts";
import { lock } from "../models/lock.ts";

interface Line {
  last: Promise<unknown>;
  controller: AbortController;
}

/** Lets one piece of work at a time change a folder: in order within this server, and by a lock among servers. */
export class Turns {
  private readonly lines = new Map<string, Line>();

  take<Result>(folder: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const line = this.lines.get(folder) ?? { last: Promise.resolve(), controller: new AbortController() };
    const { signal } = line.controller;
    const result = line.last.then(async () => {
      const release = await lock(folder, signal);
      return work(signal).finally(release);
    });
    const last: Promise<unknown> = result
      .catch(() => {})
      .then(() => line.last === last && this.lines.delete(folder));
    line.last = last;
    this.lines.set(folder, line);
    return result;
  }

  /** Stops this server's work on a folder, and resolves once none of it can write. Later turns go ahead. */
  async halt(folder: string, reason: string): Promise<void> {
    const line = this.lines.get(folder);
    if (!line) return;
    line.controller.abort(new DOMException(reason, "AbortError"));
    line.controller = new AbortController();
    await line.last;
  }

  /** A lock outlasts a killed server by some seconds, and its process id is soon another's, so both must hold. */
  async isHeldBy(folder: string, server: number): Promise<boolean> {
    return server !== process.pid && isRunning(server) && lockfile.check(folder, { realpath: false });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    if (["ESRCH", "EPERM"].includes(errorCode(error))) return false;
    throw error;
  }
}
