import { extname } from "node:path";
import { z } from "zod";
import { OptionError } from "../core/options.ts";
import type { Chunks } from "../io/writers/destination.ts";
import { writeText } from "../io/writers/output.ts";
import { type Results, type WriteContext, writeResults } from "../io/writers/results.ts";
import { textFlag } from "./flags.ts";

const format = z.enum(["table", "json", "jsonl", "csv", "xlsx"]);

export const outputFlags = z.strictObject({
  out: textFlag("file", "write here, not to standard output"),
  format: format
    .optional()
    .describe("by default from --out's extension; a table on a terminal, JSON in a pipe"),
});

export interface Output {
  readonly out?: string;
  readonly format: z.output<typeof format>;
}

/** A job's result, ready for any format. */
export interface Presentation extends Results {
  readonly forReading: () => Chunks<string>;
}

const EXTENSIONS: Readonly<Record<string, string>> = { txt: "table", ndjson: "jsonl" };

export function chooseOutput({ out, format: named }: z.output<typeof outputFlags>): Output {
  if (named) return { out, format: named };
  if (!out || out === "-") return { format: process.stdout.isTTY ? "table" : "json" };
  const extension = extname(out).slice(1).toLowerCase() || "json";
  const implied = format.safeParse(EXTENSIONS[extension] ?? extension);
  if (implied.success) return { out, format: implied.data };
  throw new OptionError("out", "commandLine.unknownExtension", { formats: format.options });
}

export function present(
  presentation: Presentation,
  { out, format }: Output,
  context: WriteContext,
): Promise<void> {
  return format === "table"
    ? writeText(presentation.forReading(), out)
    : writeResults(presentation, format, out, context);
}
