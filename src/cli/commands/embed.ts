import { z } from "zod";
import { type Matrix, rowOf } from "../../core/matrix.ts";
import { OptionError, runOptions } from "../../core/options.ts";
import { type RunOptions, runOf } from "../../core/run.ts";
import type { EncodeOptions, Encoder } from "../../encoders/encoder.ts";
import { type InputDocument, streamDocuments } from "../../io/documents.ts";
import { writeVectors } from "../../io/npy.ts";
import { fullTexts } from "../../text/document.ts";
import { documentCommand } from "../command.ts";
import { encoderFlags, fixedEncoder, sampleOf } from "../encoder-flags.ts";
import { outputFlags, present } from "../present.ts";

/** Enough for a transformer to fill its batches with texts of one length. */
const DOCUMENTS_AT_A_TIME = 4096;

export const embedCommand = documentCommand({
  name: "embed",
  description: "turn each document into a vector",
  schema: z.strictObject({
    ...encoderFlags(),
    role: z
      .enum(["document", "query"])
      .optional()
      .describe("which of the model's prompts to use (default: document)"),
    threads: runOptions.threads,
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
      throw new OptionError("out", "must end in .npy, .jsonl or .json, unless --format says what to write.");
    }
    if (format === "npy" && !out && process.stdout.isTTY)
      throw new OptionError("out", "is needed: a terminal cannot show npy.");
    await checkFile(out);

    const [sample, documents] = await sampleOf(streamDocuments(inputs, { ...reading, corpus: true }));
    const encoder = await fixedEncoder(options, sample);
    if (!out && process.stdout.isTTY) closeProgress();
    const parts = encodeInParts(documents, encoder, { ...runOf(options), role: options.role });
    if (format !== "npy")
      return present({ results: rowsOf(parts), forReading: () => [] }, { out, format }, reading);
    const matrices: Matrix[] = [];
    for await (const { vectors } of parts) matrices.push(vectors);
    return writeVectors(matrices, out);
  },
});

async function* encodeInParts(
  stream: AsyncIterable<InputDocument>,
  encoder: Encoder<Matrix>,
  options: EncodeOptions,
) {
  let documents: InputDocument[] = [];
  let before = 0;
  const encode = async () => {
    const [part, done] = [documents, before];
    const onProgress: RunOptions["onProgress"] = (progress) =>
      options.onProgress?.({ ...progress, done: done + progress.done, total: Infinity });
    [documents, before] = [[], before + part.length];
    return { documents: part, vectors: await encoder.encode(fullTexts(part), { ...options, onProgress }) };
  };
  for await (const document of stream) if (documents.push(document) === DOCUMENTS_AT_A_TIME) yield encode();
  if (documents.length > 0) yield encode();
}

async function* rowsOf(parts: ReturnType<typeof encodeInParts>) {
  for await (const { documents, vectors } of parts) {
    for (const [row, document] of documents.entries()) {
      // Nine digits give every float32 back exactly.
      const data = { vector: Array.from(rowOf(vectors, row), (value) => Number(value.toPrecision(9))) };
      yield { document, data, cells: data };
    }
  }
}
