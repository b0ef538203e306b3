import { grouped } from "../format.ts";
import type { Wordings } from "../wording.ts";

export const commandLine = {
  "commandLine.heapFull": ({ count, megabytes }: { count: number; megabytes: number }) =>
    `The first ${grouped(count)} documents fill Node's ${megabytes} MB of heap. Give it more with NODE_OPTIONS=--max-old-space-size=${4 * megabytes}, or work on a part of them: \`wenmai assign\` gives any number of documents the topics of a saved model.`,
  "commandLine.unknownExtension": ({ formats }: { formats: readonly string[] }, option) =>
    `has an extension that names no format. Use one of ${formats.join(", ")} with ${option("format")}.`,
} satisfies Wordings;
