import { z } from "zod";
import { type Matrix, rowOf } from "../../core/matrix.ts";
import { OptionError, runOptions } from "../../core/options.ts";
import { runOf } from "../../core/run.ts";
import { encodeInBatches } from "../../encoders/batches.ts";
import { type InputDocument, streamDocuments } from "../../io/documents.ts";
import { writeVectors } from "../../io/npy.ts";
import { documentCommand } from "../command.ts";
import { encoderFlags, fixedEncoder, sampleOf } from "../encoder-flags.ts";
import { executorFlags, withExecutor } from "../executor.ts";
import { outputFlags, present } from "../present.ts";

export const embedCommand = documentCommand({
  name: "embed",
  schema: z.strictObject({
    ...encoderFlags(),
    role: z
      .enum(["document", "query"])
      .optional()
      .describe("which of the model's prompts to use (default: document)"),
    threads: runOptions.threads,
    ...executorFlags.shape,
  }),
  writing: outputFlags.extend({
    format: z
      .enum(["npy", "jsonl", "json"])
      .optional()
      .describe("by default from --out's extension, or else jsonl"),
  }),
  async run({ inputs, reading, options, checkFile }, { writing: { out, format: named }, closeProgress }) {
    const format =
      named ?? (["npy", "json"] as const).find((name) => out?.toLowerCase().endsWith(`.${name}`)) ?? "jsonl";
    if (!named && format === "jsonl" && out && !/(?:^-|^\/dev\/.*|\.(?:jsonl|ndjson))$/i.test(out)) {
      throw new OptionError("out", "embed.badExtension");
    }
    if (format === "npy" && !out && process.stdout.isTTY) throw new OptionError("out", "embed.npyOnTerminal");
    await checkFile(out);

    const { queue, resume, role } = options;
    await withExecutor({ name: "embed", inputs, out, queue, resume, options }, async (executor) => {
      const [sample, documents] = await sampleOf(streamDocuments(inputs, { ...reading, corpus: true }));
      const encoder = await fixedEncoder(options, sample);
      if (!out && process.stdout.isTTY) closeProgress();
      const parts = encodeInBatches(documents, encoder, { ...runOf(options), role, executor });
      if (format === "npy") return writeVectors(vectorsOf(parts), out);
      return present({ results: rowsOf(parts), forReading: () => [] }, { out, format }, reading);
    });
  },
});

type Parts = AsyncIterable<{ documents: readonly InputDocument[]; vectors: Matrix }>;

async function* vectorsOf(parts: Parts): AsyncGenerator<Matrix> {
  for await (const { vectors } of parts) yield vectors;
}

async function* rowsOf(parts: Parts) {
  for await (const { documents, vectors } of parts) {
    for (const [row, document] of documents.entries()) {
      // Nine digits give every float32 back exactly.
      const data = { vector: Array.from(rowOf(vectors, row), (value) => Number(value.toPrecision(9))) };
      yield { document, data, cells: data };
    }
  }
}
