import type { ChildProcess } from "node:child_process";
import { startChild } from "../../compute/child.ts";
import type { Progress } from "../../core/run.ts";
import { refusal } from "../refusal.ts";
import type { Batch, Outcome, Reply } from "./protocol.ts";

/**
 * A process that does heavy work for the server. Unlike a thread it can be stopped at any moment, even inside
 * ONNX Runtime, and it can run out of memory alone.
 */
export class WorkerProcess {
  /** Settles once the process is gone, and so can write nothing more. */
  readonly ended: Promise<void>;
  private readonly child: ChildProcess;
  private listener?: (reply?: Reply) => void;

  constructor() {
    this.child = startChild(new URL("./main.js", import.meta.url), {
      stdio: ["ignore", "inherit", "inherit", "ipc"],
    });
    this.child.on("message", (reply: Reply) => this.listener?.(reply));
    this.ended = new Promise((resolve) => {
      const end = () => {
        resolve();
        this.listener?.();
      };
      this.child.on("exit", end).on("error", end);
    });
  }

  get isAlive(): boolean {
    return this.child.connected && !this.child.killed;
  }

  run(batch: Batch, onProgress?: (progress: Progress) => void): Promise<readonly Outcome[]> {
    return new Promise((resolve, reject) => {
      this.listener = (reply) => {
        if (reply && "progress" in reply) return onProgress?.(reply.progress);
        this.listener = undefined;
        if (reply) resolve(reply.outcomes);
        else reject(refusal(503, "server.workDied"));
      };
      this.child.send(batch);
    });
  }

  stop(): Promise<void> {
    this.child.kill("SIGKILL");
    return this.ended;
  }
}
