import { InputError } from "../../core/errors.ts";
import { savedBase } from "../../encoders/base.ts";
import { type Contents, tensorContents } from "../../encoders/saved.ts";
import type { Table } from "../../io/tables/table.ts";
import type { Tensor } from "../../models/weights.ts";
import { writeModelFolder } from "../../models/write-folder.ts";
import type { Analysis } from "../analysis.ts";
import { encoderOf } from "../assign/encoder-handle.ts";
import type { TopicModel } from "../model.ts";
import { analysisOf, modelOf, type Topics } from "../source.ts";
import { pack } from "./packing.ts";
import { withoutRareWords } from "./privacy.ts";
import { packTables, TABLES } from "./tables.ts";

export const FORMAT = 2;
export const DOCUMENTS = "documents.jsonl";
export const ANALYSIS = "analysis.json";
const LINES_PER_CHUNK = 1000;

/** Writes a model, or that of an analysis, to a folder that appears whole or not at all. It holds no sentence. */
export async function saveTopics(source: Topics, folder: string): Promise<void> {
  const model = modelOf(source);
  if (model.topics.length === 0) throw new InputError("topics.noTopics");
  await writeModelFolder(folder, await modelContents(withoutRareWords(model)));
}

/** Writes a whole analysis, with its documents and its edits, to such a folder. */
export const saveAnalysis = (source: Analysis, folder: string) => saveWithTables(source, [], folder);

/** The same, for an analysis that was read from these tables. */
export async function saveWithTables(
  source: Analysis,
  tables: readonly Table[],
  folder: string,
): Promise<void> {
  const { model, inputs, documents: _, ...rest } = analysisOf(source);
  const tensors: Record<string, Tensor> = {};
  const analysis = pack(rest, "analysis", tensors);
  const chunks: Buffer[] = [];
  for (let start = 0; start < inputs.length; start += LINES_PER_CHUNK) {
    const lines = inputs.slice(start, start + LINES_PER_CHUNK).map((input) => `${JSON.stringify(input)}\n`);
    chunks.push(Buffer.from(lines.join("")));
  }
  const files = await modelContents(model, "analysis", tensors);
  await writeModelFolder(folder, {
    ...files,
    [ANALYSIS]: analysis,
    [DOCUMENTS]: chunks,
    ...(tables.length > 0 && { [TABLES]: packTables(tables) }),
  });
}

/** The files of a model just as it is. */
export async function modelContents(
  { encoder, ...model }: TopicModel,
  kind = "topics",
  tensors: Record<string, Tensor> = {},
): Promise<Contents> {
  const base = encoder && (await savedBase(await encoderOf(encoder)));
  const packed = JSON.parse(pack({ ...model, encoder: encoder && {} }, "model", tensors));
  return {
    ...tensorContents(kind, { format: FORMAT, ...base?.settings, model: packed }, tensors),
    ...base?.files,
  };
}
