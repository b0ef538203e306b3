import { z } from "zod";
import { transformerOptions } from "../encoders/options.ts";
import type { ModelServer } from "../models/server/address.ts";
import { llmFlags } from "../topics/name/namer/options.ts";

const text = (title: string, description: string) =>
  z.string().min(1).optional().meta({ title, description });

export const serveOptions = z.strictObject({
  port: z.int().min(0).max(65_535).default(7410).describe("port to listen on; 0 takes a free one"),
  host: z.string().min(1).default("127.0.0.1").meta({
    title: "address",
    description: "address to listen on; beyond loopback, every call needs the token",
  }),
  token: text("secret", "your own token, for every call; WENMAI_TOKEN keeps it out of the process list"),
  data: text("folder", "where jobs are kept (default: ~/.local/share/wenmai)"),
  model: text("folder", "the topics of /v1/assign, from `wenmai topics --save`"),
  encoder: text(
    "name",
    "for /v1/embeddings and jobs: built-in, neural, a hub model, a folder, a file of word vectors or a server's URL",
  ),
  ...transformerOptions.shape,
  ...llmFlags,
});

export type ServeSettings = z.output<typeof serveOptions>;

/** The chat server that `--llm` names. Its key stays in the environment. */
export type Llm = Pick<ModelServer, "url" | "model">;
