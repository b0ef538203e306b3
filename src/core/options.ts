import { z } from "zod";
import { InputError } from "./errors.ts";
import type { Progress } from "./run.ts";

const isFunction = (value: unknown) => typeof value === "function";

/** `RunOptions` for a job that leaves nothing to chance. Described options become command-line flags. */
export const unseededOptions = {
  threads: z.int().min(1).max(256).optional().describe("most threads to use (default: all cores)"),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<(progress: Progress) => void>(isFunction, "expected a function").optional(),
  onNote: z.custom<(message: string) => void>(isFunction, "expected a function").optional(),
};

/** The schema of `RunOptions`. */
export const runOptions = {
  seed: z.int().min(0).default(0).describe("seed of every random choice"),
  ...unseededOptions,
};

/** The schema of `TextOptions`. */
export const textOptions = {
  stopWords: z.array(z.string()).readonly().optional(),
  dictionary: z.array(z.string()).readonly().optional(),
};

/** An option's value was refused. Interfaces reword this with their own name for the option. */
export class OptionError extends InputError {
  readonly option: string;
  readonly problem: string;

  constructor(option: string, problem: string) {
    super(`Option "${option}" ${problem}`);
    this.option = option;
    this.problem = problem;
  }
}

/** Checks a caller's options and fills in the defaults. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> {
  const result = schema.safeParse(options, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue.code === "unrecognized_keys") {
    throw new OptionError(
      issue.keys[0],
      `does not exist. Choose from: ${Object.keys(schema.shape).join(", ")}.`,
    );
  }
  if (issue.path.length === 0) throw new InputError("The options must be an object.");
  if (issue.input === undefined) throw new OptionError(String(issue.path[0]), "is needed.");
  const shown = typeof issue.input === "object" ? "that" : String(issue.input);
  const reason = issue.message.replace(/^(?:Invalid \w+|Too \w+): /, "");
  throw new OptionError(String(issue.path[0]), `cannot be ${shown}: ${reason}.`);
}

/** Refuses anything but an array of strings. */
export function checkTexts(texts: readonly string[]): void {
  if (!Array.isArray(texts)) throw new InputError("Pass the texts as an array of strings.");
  const index = texts.findIndex((text) => typeof text !== "string");
  if (index >= 0)
    throw new InputError(`Text ${index} is ${typeof texts[index]}. Every text must be a string.`);
}
