/** What a confined process runs: one generator at a time, a batch of its items for each order. */
import { Worker } from "node:worker_threads";
import { lengthOf } from "./length.ts";
import type { Budget, Order, Reply, Start } from "./messages.ts";

const BATCH_LENGTH = 1_000_000;

const watchdog = new Worker(new URL("./watchdog.js", import.meta.url));
// On Windows a folder cannot be removed while a process is in it, and this one outlives its work.
// The watchdog must have loaded first, since it looks in that folder for what NODE_OPTIONS imports.
watchdog.once("message", () => process.chdir("/"));
let generator: AsyncIterator<unknown>;

async function start({ module, name, task, budget }: Start): Promise<void> {
  watchdog.postMessage({
    bytes: process.memoryUsage.rss() + budget.bytes,
    seconds: process.cpuUsage().user / 1e6 + budget.seconds,
  } satisfies Budget);
  generator = (await import(module))[name](task);
}

async function answer(order: Order): Promise<Reply> {
  try {
    if (order !== "more") await start(order);
    const items: unknown[] = [];
    for (let length = 0; length < BATCH_LENGTH; length += lengthOf(items.at(-1))) {
      const { done, value } = await generator.next();
      if (done) return { items, done };
      items.push(value);
    }
    return { items, done: false };
  } catch (error) {
    const { errorData } = await import("../../core/error-data.ts");
    return { error: errorData(error) ?? (error instanceof Error ? error.message : String(error)) };
  }
}

process.on("message", async (order: Order) => process.send?.(await answer(order)));
process.on("disconnect", () => process.exit());
// Ctrl-C reaches every process of the terminal, and what it means is for the parent to say.
process.on("SIGINT", () => {});
