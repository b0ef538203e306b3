import type { ChildProcess } from "node:child_process";
import { errorFrom } from "../../core/error-data.ts";
import { InputError } from "../../core/errors.ts";
import type { Message } from "../../core/messages/wording.ts";
import { startChild } from "../child.ts";
import type { Budget, Order, Reply } from "./messages.ts";

/** A generator of plain data: `run` is exported under its own name by the file at `module`. */
export interface Decoder<Task, Item> {
  readonly module: string;
  readonly run: (task: Task) => AsyncIterable<Item>;
}

export interface Terms extends Budget {
  /** The message for work that goes past the budget. */
  readonly refusal: Message;
  readonly signal?: AbortSignal;
}

const MAIN = new URL("./main.js", import.meta.url);
const SPARE_LIFE_MS = 2000;

/** A folder of files shares a process, and so loads its decoder once. */
let spare: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;
/** Work starts in turn, so that a thousand files opened at once do not make a thousand processes. */
let turn: Promise<unknown> = Promise.resolve();

/**
 * Runs a decoder that a small input could make expand without end. It gets a process of its own, since a thread's
 * limits leave out typed arrays, and an array that grows too long ends every thread.
 */
export async function* confine<Task, Item>(
  { module, run }: Decoder<Task, Item>,
  task: Task,
  { bytes, seconds, refusal, signal }: Terms,
): AsyncGenerator<Item> {
  let child: ChildProcess | undefined;
  async function ask(order: Order) {
    signal?.throwIfAborted();
    child ??= takeProcess();
    const reply = await exchange(child, order, signal);
    signal?.throwIfAborted();
    if (!reply) {
      // Work past its budget ends by a signal, except on Windows, which has none.
      if (!child.exitCode || process.platform === "win32") throw new InputError(refusal);
      throw new Error(`its decoder ended with code ${child.exitCode}, which NODE_OPTIONS may also cause`);
    }
    if ("error" in reply)
      throw typeof reply.error === "string" ? new Error(reply.error) : errorFrom(reply.error);
    if (reply.done) {
      keepSpare(child);
      child = undefined;
    }
    return reply;
  }

  let next: ReturnType<typeof ask> | undefined = turn.then(() =>
    ask({ module, name: run.name, task, budget: { bytes, seconds } }),
  );
  turn = next.then(ignore, ignore);
  try {
    while (next) {
      const { items, done }: Awaited<typeof next> = await next;
      // The next batch is decoded while this one is used. A fault in it waits until then.
      next = done ? undefined : ask("more");
      next?.catch(ignore);
      yield* items as Item[];
    }
  } finally {
    child?.kill("SIGKILL");
  }
}

function ignore(): void {}

function takeProcess(): ChildProcess {
  const kept = spare;
  spare = undefined;
  clearTimeout(kept?.timer);
  if (kept?.child.connected && !kept.child.killed) return kept.child;
  // The caller's own flags, such as --eval and --inspect-brk, are not meant for it.
  const child = startChild(MAIN, { execArgv: [], stdio: "ignore" });
  child.channel?.unref();
  return child;
}

function keepSpare(child: ChildProcess): void {
  spare?.child.kill();
  spare = { child, timer: setTimeout(() => child.kill(), SPARE_LIFE_MS).unref() };
}

/** Gives nothing if the process ends or the caller aborts. Only this wait keeps the caller's process alive. */
function exchange(child: ChildProcess, order: Order, signal?: AbortSignal): Promise<Reply | undefined> {
  return new Promise((resolve, reject) => {
    const finish = (reply?: Reply) => {
      child.off("message", finish).off("exit", giveUp).off("error", reject).unref();
      signal?.removeEventListener("abort", giveUp);
      resolve(reply);
    };
    const giveUp = () => finish();
    signal?.addEventListener("abort", giveUp);
    child.on("message", finish).on("exit", giveUp).on("error", reject).ref();
    child.send(order, (error) => error && giveUp());
  });
}
