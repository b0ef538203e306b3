import { basename, isAbsolute } from "node:path";
import { setImmediate } from "node:timers/promises";
import { range, sum } from "../../core/arrays.ts";
import { type Matrix, rowOf, sliceRows } from "../../core/matrix.ts";
import type { Encoder } from "../../encoders/encoder.ts";
import type { Source } from "../../encoders/options.ts";
import { jsonBytes, parseBody } from "../api/parse.ts";
import { embeddingsRequest } from "../api/requests.ts";
import { refusal } from "../refusal.ts";
import { type Call, needEncoder, serverEncoder } from "./encoder.ts";

type Role = "document" | "query";

/** Clients are not told where a model lies on the server. */
export const publicName = ({ name, encoderModel }: Source) =>
  encoderModel ?? (isAbsolute(name) ? basename(name) : name);

export async function embed({ body, encoder: source }: Call) {
  const { input, encoding_format: format, dimensions, role } = parseBody(embeddingsRequest, body);
  const encoder = await serverEncoder(source);
  if (typeof dimensions === "number" && dimensions !== encoder.dimensions)
    throw refusal(400, "server.otherDimensions", { own: encoder.dimensions, given: dimensions }).of(
      "dimensions",
    );

  const texts = [input].flat();
  const vectors = await encodeTogether(encoder, texts, role);
  const data = range(texts.length).map((index) => {
    const row = rowOf(vectors, index);
    const embedding =
      format === "base64"
        ? Buffer.from(row.buffer, row.byteOffset, row.byteLength).toString("base64")
        : [...row];
    return { object: "embedding", index, embedding };
  });
  const tokens = sum(texts.map((text) => text.match(/\p{sc=Han}|[^\s\p{sc=Han}]+/gu)?.length ?? 0));
  const usage = { prompt_tokens: tokens, total_tokens: tokens };
  return jsonBytes({ object: "list", model: publicName(needEncoder(source)), data, usage });
}

const gathering = new Map<Role, { texts: string[]; vectors: Promise<Matrix> }>();

/** Requests that reach the worker together share one call of the encoder. No vector depends on its batch. */
async function encodeTogether(
  encoder: Encoder<Matrix>,
  texts: readonly string[],
  role: Role,
): Promise<Matrix> {
  let batch = gathering.get(role);
  if (!batch) {
    const gathered: string[] = [];
    const vectors = setImmediate().then(() => {
      gathering.delete(role);
      return encoder.encode(gathered, { role });
    });
    batch = { texts: gathered, vectors };
    gathering.set(role, batch);
  }
  const end = batch.texts.push(...texts);
  return sliceRows(await batch.vectors, end - texts.length, end);
}

export const embedding = { module: import.meta.url, run: embed };
