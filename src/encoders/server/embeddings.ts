import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { ModelServer } from "../../models/server/address.ts";
import { connect, RejectedRequest } from "../../models/server/client.ts";
import { chunksOf, meanOf, tokensIn } from "./chunks.ts";

/** A text that is refused though it is this short is not refused for its length. */
const FEWEST_TOKENS = 32;

const replySchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.float32()).min(1) })),
});

export type Embed = (
  texts: readonly string[],
  prompt: string,
  signal?: AbortSignal,
) => Promise<Float32Array[]>;

/** Gets a vector for each text. Servers limit a request in ways that they do not tell, so a rejected one is halved. */
export function embedder(server: ModelServer): Embed {
  const { url, model } = server;
  const call = connect(server);
  let dimensions: number | undefined;

  const request: Embed = async (texts, prompt, signal) => {
    const input = texts.map((text) => (prompt + text).replace(/\p{Cs}/gu, "\ufffd"));
    const reply = await call(
      (api) => api.embeddings.create({ model, input, encoding_format: "float" }),
      signal,
    );
    const rows = replySchema.safeParse(reply).data?.data ?? [];
    const byIndex = new Map(rows.map(({ index, embedding }, at) => [index ?? at, embedding]));
    const vectors = texts.map((_, index) => Float32Array.from(byIndex.get(index) ?? []));
    dimensions ??= vectors[0].length;
    if (dimensions && rows.length === texts.length && vectors.every(({ length }) => length === dimensions))
      return vectors;
    throw new InputError("modelServer.nonsense", { url });
  };

  const embed: Embed = async (texts, prompt, signal) => {
    try {
      return await request(texts, prompt, signal);
    } catch (error) {
      if (!(error instanceof RejectedRequest)) throw error;
      if (texts.length > 1) {
        const half = Math.ceil(texts.length / 2);
        const first = await embed(texts.slice(0, half), prompt, signal);
        return [...first, ...(await embed(texts.slice(half), prompt, signal))];
      }
      const tokens = tokensIn(texts[0]);
      if (tokens < FEWEST_TOKENS) throw error;
      const parts = chunksOf(texts[0], 0.6 * tokens);
      const vectors = await embed(parts, prompt, signal);
      return [meanOf(parts, vectors, vectors[0].length)];
    }
  };
  return embed;
}
