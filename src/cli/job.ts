import { statSync } from "node:fs";
import { Command } from "commander";
import { z } from "zod";
import { parseOptions } from "../core/options.ts";
import type { RunOptions } from "../core/run.ts";
import { type ReadContext, type ReadOptions, readOptions } from "../io/documents.ts";
import { checkOutput } from "../io/output.ts";
import { readWordList } from "../io/word-list.ts";
import type { TextOptions } from "../text/analyzer.ts";
import { INTERRUPTED } from "./exit.ts";
import { addFlags, type Flags, flagsFor } from "./flags.ts";
import { chooseOutput, outputFlags, type Presentation, present } from "./present.ts";
import { ProgressBar } from "./progress.ts";
import { tell } from "./terminal.ts";

const wordListFlags = z.strictObject({
  stopWords: z.string().optional().meta({ title: "file", description: "words to ignore, one a line" }),
  dictionary: z.string().optional().meta({ title: "file", description: "terms to keep whole, one a line" }),
});

/** What a command gets from the flags that all of them share. */
export interface JobContext<Options> {
  readonly inputs: readonly string[];
  readonly reading: ReadOptions & ReadContext;
  readonly options: Options & TextOptions & RunOptions;
}

export interface Job<Schema extends z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly schema: Schema;
  /** The options that name a file which the job reads. */
  readonly fileOptions?: readonly string[];
  run(context: JobContext<z.input<Schema>>): Promise<Presentation>;
}

/** A command that reads documents, does a job on them and writes the result. */
export function jobCommand<Schema extends z.ZodObject>(job: Job<Schema>): Command {
  const command = new Command(job.name)
    .description(job.description)
    .argument("<input...>", "files, folders, or - for standard input");
  addFlags(command, "Options:", job.schema);
  addFlags(command, "Options:", wordListFlags);
  addFlags(command, "Reading:", readOptions);
  addFlags(command, "Writing:", outputFlags);

  return command.action(async (inputs: string[], flags: Flags) => {
    const own = flagsFor(job.schema, flags) as z.input<Schema>;
    parseOptions(job.schema, own);
    const reading = parseOptions(readOptions, flagsFor(readOptions, flags));
    const output = chooseOutput(parseOptions(outputFlags, flagsFor(outputFlags, flags)));
    const lists = parseOptions(wordListFlags, flagsFor(wordListFlags, flags));
    const otherFiles = [...Object.values(lists), ...(job.fileOptions ?? []).map((name) => flags[name])];
    if (output.out) {
      await checkOutput(output.out, [...inputs, ...otherFiles.filter(isFile)], reading);
    }

    const bar = new ProgressBar();
    const signal = abortOnInterrupt();
    const onNote = (message: string) => {
      bar.hide();
      tell(message);
    };
    const options = {
      ...own,
      stopWords: lists.stopWords === undefined ? undefined : await readWordList(lists.stopWords),
      dictionary: lists.dictionary === undefined ? undefined : await readWordList(lists.dictionary),
      signal,
      onProgress: bar.show.bind(bar),
    };
    try {
      const presentation = await job.run({ inputs, reading: { ...reading, signal, onNote }, options });
      if (!output.out && process.stdout.isTTY) bar.close();
      await present(presentation, output, { signal, onNote });
    } finally {
      bar.close();
    }
  });
}

function isFile(path: unknown): path is string {
  return typeof path === "string" && statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}

/** The first Ctrl-C lets running tasks end and unfinished output be removed. The second exits at once. */
function abortOnInterrupt(): AbortSignal {
  const controller = new AbortController();
  process.on("SIGINT", () => (controller.signal.aborted ? process.exit(INTERRUPTED) : controller.abort()));
  return controller.signal;
}
