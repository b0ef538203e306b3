import { z } from "zod";
import { OptionError } from "../../../core/options.ts";
import { loadOptions } from "../../../encoders/options.ts";
import { type ModelServer, serverAt } from "../../../models/server/address.ts";

/** What a namer is told of a topic. */
export interface TopicToName {
  /** Its offline name. */
  readonly label: string;
  /** Best first. */
  readonly words: readonly string[];
  /** The openings of its most typical texts. */
  readonly passages: readonly string[];
  /** The present names of the topics most like it. */
  readonly siblings: readonly string[];
  /** That of the whole corpus, if it is one of these. */
  readonly language?: "en" | "zh";
  /** When it is asked for a second time: names that are taken, and words that a name must not have. */
  readonly avoid?: readonly string[];
}

export interface GivenName {
  readonly name: string;
  readonly description?: string;
}

/** Names one topic. With no answer, the topic keeps its offline name. */
export type Namer = (
  topic: TopicToName,
  run: { signal: AbortSignal },
) => GivenName | string | undefined | Promise<GivenName | string | undefined>;

export const PASSAGES_SHOWN = 6;

/** The flags of any command that makes new topics. */
export const llmFlags = {
  llm: z
    .string()
    .optional()
    .meta({ title: "url", description: "name and describe the topics by this chat server" }),
  llmModel: z.string().optional().meta({ title: "name", description: "the model that it should use" }),
};

export const namerOptions = z.object({
  ...llmFlags,
  namer: z.custom<Namer>((value) => typeof value === "function", "expected a function").optional(),
  cache: loadOptions.shape.cache,
});

export type NamerSettings = z.input<typeof namerOptions>;

/** The chat server that some options name. Call it before a long fit, since it refuses options that do not agree. */
export function llmOf({
  llm,
  llmModel,
  namer,
  label,
}: NamerSettings & { label?: unknown }): ModelServer | undefined {
  const [first, second] = Object.entries({ llm, namer, label }).flatMap(([name, value]) =>
    value ? name : [],
  );
  if (second) throw new OptionError(second, "topics.conflict", { rival: first });
  if (llm !== undefined) return serverAt("llm", llm, llmModel);
  if (llmModel !== undefined) throw new OptionError("llmModel", "modelServer.needsUrl", { other: "llm" });
  return undefined;
}
