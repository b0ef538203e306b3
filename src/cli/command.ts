import { existsSync } from "node:fs";
import { Command } from "commander";
import { z } from "zod";
import { parseOptions } from "../core/options.ts";
import type { RunOptions } from "../core/run.ts";
import { type ReadContext, type ReadOptions, readOptions, type Table } from "../io/documents.ts";
import { readWordList } from "../io/word-list.ts";
import { checkOutput } from "../io/writers/output.ts";
import type { TextOptions } from "../text/options.ts";
import { addFlags, type Flags, flagsFor } from "./flags.ts";
import { runInTerminal } from "./run.ts";

const wordListFlags = z.strictObject({
  stopWords: z.string().optional().meta({ title: "file", description: "words to ignore, one a line" }),
  dictionary: z.string().optional().meta({ title: "file", description: "terms to keep whole, one a line" }),
});

/** The flags that may name a file or folder to read. */
const FILE_FLAGS = [
  "stopWords",
  "dictionary",
  "vectors",
  "encoder",
  "model",
  "seedWords",
  "codebook",
  "dev",
  "docs",
  "pairs",
];

/** What a command gets from its flags. */
export interface Context<Options> {
  /** The folder named first, for a command that takes one. */
  readonly model: string;
  readonly inputs: readonly string[];
  /** Refuses a file that cannot be written, or is one of those read. Call it before the work starts. */
  checkFile(out: string | undefined): Promise<void>;
  readonly reading: ReadOptions & ReadContext;
  /** What `reading` has met so far, for the writers. */
  readonly read: { readonly tables: Table[]; workbook?: Uint8Array };
  readonly options: Options & TextOptions & RunOptions;
}

export interface Destination<Writing> {
  readonly writing: Writing;
  /** Call it before results go to the terminal. */
  closeProgress(): void;
}

interface Description<Schema extends z.ZodObject, Writing extends z.ZodObject> {
  readonly name: string;
  /** For a subcommand. The others are described in commands.ts. */
  readonly description?: string;
  readonly schema: Schema;
  readonly writing: Writing;
  /** For a command that takes a saved model first: what that is. Its own word lists then apply. */
  readonly model?: string;
  /** Whether --stop-words and --dictionary mean anything to it. By default they do, unless it takes a model. */
  readonly wordLists?: boolean;
  /** For a command that can do without documents: what it uses them for. */
  readonly optionalInput?: string;
  run(context: Context<z.input<Schema>>, destination: Destination<z.output<Writing>>): Promise<void>;
}

/** A command that reads documents, with the flags, progress bar and Ctrl-C handling that all of them share. */
export function documentCommand<Schema extends z.ZodObject, Writing extends z.ZodObject>(
  described: Description<Schema, Writing>,
): Command {
  const { name, description = "", schema, optionalInput } = described;
  const command = new Command(name).description(description);
  if (described.model) command.argument("<model>", described.model);
  command.argument(
    optionalInput ? "[input...]" : "<input...>",
    optionalInput ?? "files, folders, or - for standard input",
  );
  addFlags(command, "Options:", schema);
  if (described.wordLists ?? !described.model) addFlags(command, "Options:", wordListFlags);
  addFlags(command, "Reading:", readOptions);
  addFlags(command, "Writing:", described.writing);

  return command.action(async () => {
    const flags: Flags = command.opts();
    const [model, inputs]: [string, string[]] = [command.processedArgs[0], command.processedArgs.at(-1)];
    const parse = <Part extends z.ZodObject>(part: Part) => parseOptions(part, flagsFor(part, flags));
    parse(schema);
    const [reading, writing, lists] = [parse(readOptions), parse(described.writing), parse(wordListFlags)];
    const others = [described.model && model, ...FILE_FLAGS.map((flag) => flags[flag])].filter(exists);
    const checkFile = async (out?: string) => {
      if (!out) return;
      await checkOutput(out, inputs, reading);
      // With a format stated, every file of a model's folder counts.
      await checkOutput(out, others, { inputFormat: "text" });
    };
    await runInTerminal(async ({ signal, onNote, onProgress }, closeProgress) => {
      const options = {
        ...(flagsFor(schema, flags) as z.input<Schema>),
        stopWords: lists.stopWords === undefined ? undefined : await readWordList(lists.stopWords),
        dictionary: lists.dictionary === undefined ? undefined : await readWordList(lists.dictionary),
        signal,
        onNote,
        onProgress,
      };
      const read: Context<object>["read"] = { tables: [] };
      const onTable = (table: Table, workbook?: Uint8Array) => {
        read.workbook = read.tables.push(table) === 1 ? workbook : undefined;
      };
      const context = {
        model,
        inputs,
        checkFile,
        read,
        reading: { ...reading, signal, onNote, onTable },
        options,
      };
      await described.run(context, { writing, closeProgress });
    });
  });
}

function exists(path: unknown): path is string {
  return typeof path === "string" && existsSync(path);
}
