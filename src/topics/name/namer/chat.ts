/** A namer that asks a server which speaks OpenAI's chat protocol. */
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { InputError } from "../../../core/errors.ts";
import { lazy } from "../../../core/lazy.ts";
import { notify, type RunOptions } from "../../../core/run.ts";
import { writeChunks } from "../../../io/writers/destination.ts";
import type { ModelServer } from "../../../models/server/address.ts";
import { connect, RejectedRequest } from "../../../models/server/client.ts";
import { cacheFolder, digest } from "../../../models/vector-cache.ts";
import { type Namer, type NamerSettings, PASSAGES_SHOWN } from "./options.ts";
import { plainName } from "./plain.ts";
import { type Messages, messagesFor, NAME_FORMAT, nameIn } from "./prompt.ts";

/** Some models take none of these. The limit leaves room for a model that thinks aloud first. */
const PREFERRED = { temperature: 0, max_tokens: 2000, response_format: NAME_FORMAT };

const replySchema = z.object({
  choices: z.array(z.object({ message: z.object({ content: z.string().nullish() }) })).min(1),
});

export function chatNamer(server: ModelServer, settings: RunOptions & NamerSettings): Namer {
  const { url, model } = server;
  const call = connect(server);
  const announce = lazy(() => {
    notify(settings, "namer.sending", { url, model, passages: PASSAGES_SHOWN });
    return true;
  });
  let takesPreferred = true;

  async function ask(messages: Messages, signal: AbortSignal): Promise<string> {
    announce();
    const request = { model, messages, ...(takesPreferred && PREFERRED) };
    try {
      const { data } = replySchema.safeParse(
        await call((api) => api.chat.completions.create(request), signal),
      );
      if (!data) throw new InputError("modelServer.nonsense", { url });
      return data.choices[0].message.content ?? "";
    } catch (error) {
      if (!(error instanceof RejectedRequest && "temperature" in request)) throw error;
      takesPreferred = false;
      return ask(messages, signal);
    }
  }

  const { cache } = settings;
  const folder = cache && join(cache === true ? dirname(cacheFolder()) : cache, "names");
  return async (topic, { signal }) => {
    const messages = messagesFor(topic);
    const file = folder && join(folder, digest(JSON.stringify([url, model, messages])));
    const cached = file && plainName(await readJson(file));
    if (cached) return cached;
    const given = plainName(nameIn(await ask(messages, signal)));
    if (file && given) await writeJson(file, given);
    return given;
  };
}

/** The cache only saves a request, so one that cannot be read or written is no error. */
const readJson = (file: string) =>
  readFile(file, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);

const writeJson = (file: string, value: object) =>
  mkdir(dirname(file), { recursive: true, mode: 0o700 })
    .then(() => writeChunks([JSON.stringify(value)], file))
    .catch(() => {});
