import { z } from "zod";
import { InputError } from "./errors.ts";
import { type Coded, message } from "./messages/message.ts";
import type { Message } from "./messages/wording.ts";
import type { NoteListener, Progress } from "./run.ts";

const isFunction = (value: unknown) => typeof value === "function";

/** `RunOptions` for a job that leaves nothing to chance. Described options become command-line flags. */
export const unseededOptions = {
  threads: z.int().min(1).max(256).optional().describe("most threads to use (default: all cores)"),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<(progress: Progress) => void>(isFunction, "expected a function").optional(),
  onNote: z.custom<NoteListener>(isFunction, "expected a function").optional(),
};

/** The schema of `RunOptions`. */
export const runOptions = {
  seed: z.int().min(0).default(0).describe("seed of every random choice"),
  ...unseededOptions,
};

export const wordListOptions = {
  stopWords: z.array(z.string()).readonly().optional(),
  dictionary: z.array(z.string()).readonly().optional(),
};

/** The schema of `TextOptions`. */
export const textOptions = {
  ...wordListOptions,
  keepBoilerplate: z
    .boolean()
    .optional()
    .describe("read handles, quoted replies, signatures, ids, bylines and non-answers as content"),
  learned: z
    .object({
      words: z.array(z.string()).readonly(),
      boilerplate: z.array(z.int()).readonly(),
      plainWords: z.boolean(),
    })
    .partial()
    .optional(),
};

type TextOptions = z.output<z.ZodObject<typeof textOptions>>;

/** Only the options of the text analysis, from among a job's. */
export function textOptionsOf({ stopWords, dictionary, keepBoilerplate, learned }: TextOptions): TextOptions {
  return { stopWords, dictionary, keepBoilerplate, learned };
}

/** An option's value was refused. Interfaces reword this with their own name for the option. */
export class OptionError extends InputError {
  readonly option: string;
  readonly problem: string;

  constructor(option: string, ...given: Coded | [Message]) {
    super(...given);
    this.option = option;
    this.problem = this.message;
    this.message = `Option "${option}" ${this.problem}`;
  }
}

/** Checks a caller's options and fills in the defaults. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> {
  const result = schema.safeParse(options, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue.code === "unrecognized_keys")
    throw new OptionError(issue.keys[0], "options.unknown", { known: Object.keys(schema.shape) });
  if (issue.path.length === 0) throw new InputError("options.notObject");
  const option = String(issue.path[0]);
  if (issue.input === undefined) throw new OptionError(option, "options.needed");
  const value = typeof issue.input === "object" ? undefined : String(issue.input);
  throw new OptionError(option, "options.invalid", { value, reason: reasonFor(issue) });
}

function reasonFor(issue: z.core.$ZodIssue): Message {
  const isBound = "inclusive" in issue && issue.inclusive && "origin" in issue && issue.origin === "number";
  if (isBound && issue.code === "too_small")
    return message("options.atLeast", { least: Number(issue.minimum) });
  if (isBound && issue.code === "too_big") return message("options.atMost", { most: Number(issue.maximum) });
  return message("options.expected", { expected: issue.message.replace(/^(?:Invalid \w+|Too \w+): /, "") });
}

/** Refuses anything but an array of strings. */
export function checkTexts(texts: readonly string[]): void {
  if (!Array.isArray(texts)) throw new InputError("options.notTexts");
  const index = texts.findIndex((text) => typeof text !== "string");
  if (index >= 0) throw new InputError("options.notText", { index, type: typeof texts[index] });
}
