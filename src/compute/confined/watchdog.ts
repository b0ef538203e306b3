/** A thread that ends its process past a budget. The process's main thread may be in a loop that never yields. */
import { parentPort } from "node:worker_threads";
import type { Budget } from "./messages.ts";

const CHECK_EVERY_MS = 10;

const parent = process.ppid;
let most: Budget = { bytes: Infinity, seconds: Infinity };

parentPort?.on("message", (ceiling: Budget) => {
  most = ceiling;
});

setInterval(() => {
  const isOver = process.memoryUsage.rss() > most.bytes || process.cpuUsage().user / 1e6 > most.seconds;
  if (isOver || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
}, CHECK_EVERY_MS);

parentPort?.postMessage("loaded");
