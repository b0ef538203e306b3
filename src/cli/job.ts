import type { Command } from "commander";
import type { z } from "zod";
import type { Executor } from "../compute/stream.ts";
import { checkpoint, runOf } from "../core/run.ts";
import { type Context, documentCommand } from "./command.ts";
import { executorFlags, withExecutor } from "./executor.ts";
import { chooseOutput, type Output, outputFlags, type Presentation, present } from "./present.ts";

interface Job<Schema extends z.ZodObject, Extra = object> {
  readonly name: string;
  readonly model?: string;
  readonly optionalInput?: string;
  readonly schema: Schema;
  run(context: Context<z.input<Schema>> & Output & Extra): Promise<Presentation>;
}

/** A command that has a result for each document, and writes it in any of the usual formats. */
export function jobCommand<Schema extends z.ZodObject>(job: Job<Schema>): Command {
  return documentCommand({
    ...job,
    writing: outputFlags,
    async run(context, { writing, closeProgress }) {
      const output = chooseOutput(writing);
      await context.checkFile(output.out);
      await finish(await job.run({ ...context, ...output }), { ...context, ...output }, closeProgress);
    },
  });
}

/** The same for a job that gives its batches to `executor`, and so can use a queue and resume. */
export function batchCommand<Schema extends z.ZodObject>(job: Job<Schema, { executor: Executor }>): Command {
  return documentCommand({
    ...job,
    schema: job.schema.extend(executorFlags.shape) as z.ZodObject,
    writing: outputFlags,
    async run({ options: { queue, resume, ...options }, ...rest }, { writing, closeProgress }) {
      const context = {
        ...rest,
        ...chooseOutput(writing),
        options: options as Context<z.input<Schema>>["options"],
      };
      await context.checkFile(context.out);
      await withExecutor(
        { ...context, ...executorFlags.parse({ queue, resume }), name: job.name },
        async (executor) => finish(await job.run({ ...context, executor }), context, closeProgress),
      );
    },
  });
}

async function finish(
  presentation: Presentation,
  context: Context<object> & Output,
  closeProgress: () => void,
) {
  await checkpoint({ signal: context.options.signal }, "Writing", 0, 1);
  if (!context.out && process.stdout.isTTY) closeProgress();
  await present(presentation, context, Object.assign(context.read, runOf(context.options)));
}
