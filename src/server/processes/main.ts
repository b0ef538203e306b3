/** What a worker process runs: one batch at a time, until the server ends it. */
import type { Progress } from "../../core/run.ts";
import { faultOf } from "../refusal.ts";
import type { Batch, Handler, Outcome, Reply } from "./protocol.ts";

const PROGRESS_GAP_MS = 50;

// Exiting would wait for threads, and abort if one is inside ONNX Runtime.
const die = () => process.kill(process.pid, "SIGKILL");
const reply = (message: Reply) => process.send?.(message, (error: Error | null) => error && die());
const modules = new Map<string, Record<string, Handler<unknown, unknown>["run"]>>();

let last = { stage: "", time: 0 };
function onProgress(progress: Progress): void {
  if (progress.stage === last.stage && performance.now() < last.time + PROGRESS_GAP_MS) return;
  last = { stage: progress.stage, time: performance.now() };
  reply({ progress });
}

process.on("message", async ({ module, name, tasks }: Batch) => {
  const exports = modules.get(module) ?? (await import(module));
  modules.set(module, exports);
  const attempt = async (task: unknown): Promise<Outcome> => {
    try {
      return { result: await exports[name](task, onProgress) };
    } catch (error) {
      return { fault: faultOf(error) };
    }
  };
  reply({ outcomes: await Promise.all(tasks.map(attempt)) });
});
process.on("disconnect", die);
// Ctrl-C reaches every process of the terminal, and the server wants its last answers first.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
