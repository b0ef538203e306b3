import type { Command } from "commander";
import type { z } from "zod";
import { checkpoint } from "../core/run.ts";
import { type Context, documentCommand } from "./command.ts";
import { chooseOutput, type Output, outputFlags, type Presentation, present } from "./present.ts";

interface Job<Schema extends z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly model?: string;
  readonly schema: Schema;
  run(context: Context<z.input<Schema>> & Output): Promise<Presentation>;
}

/** A command that has a result for each document, and writes it in any of the usual formats. */
export function jobCommand<Schema extends z.ZodObject>(job: Job<Schema>): Command {
  return documentCommand({
    ...job,
    writing: outputFlags,
    async run(context, { writing, closeProgress }) {
      const output = chooseOutput(writing);
      await context.checkFile(output.out);
      const presentation = await job.run({ ...context, ...output });
      await checkpoint({ signal: context.options.signal }, "Writing", 0, 1);
      if (!output.out && process.stdout.isTTY) closeProgress();
      await present(presentation, output, context.reading);
    },
  });
}
