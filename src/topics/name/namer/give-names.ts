import { mapConcurrently } from "../../../compute/concurrency.ts";
import { errorData } from "../../../core/error-data.ts";
import { message } from "../../../core/messages/message.ts";
import type { Message } from "../../../core/messages/wording.ts";
import { notify, type RunOptions } from "../../../core/run.ts";
import { reasonOf } from "../../../io/messages.ts";
import type { ModelTopic } from "../../model.ts";
import { type Brief, briefsOf, type Unnamed } from "./briefs.ts";
import { type GivenName, llmOf, type NamerSettings } from "./options.ts";
import { plainName } from "./plain.ts";
import { quoteFinder } from "./quotes.ts";

/** A server on a laptop answers one request at a time, and the wait counts against each one's time limit. */
const REQUESTS_AT_ONCE = 2;

/** The topics with a namer's names. Whatever goes wrong with the namer, short of an abort, leaves offline names standing. */
export async function withGivenNames<T extends ModelTopic>(
  topics: readonly T[],
  unnamed: Unnamed,
  settings: RunOptions & NamerSettings,
): Promise<T[]> {
  const server = llmOf(settings);
  const namer = server ? (await import("./chat.ts")).chatNamer(server, settings) : settings.namer;
  const named = [...topics];
  if (!namer || unnamed.typical.size === 0) return named;

  const [briefs, quotesIn] = [briefsOf(topics, unnamed), quoteFinder(unnamed.corpus, unnamed.textOptions)];
  const given = new Map<Brief, GivenName | undefined>();
  async function ask(brief: Brief, signal: AbortSignal, avoid?: readonly string[]): Promise<void> {
    given.set(brief, plainName(await namer?.({ ...brief.shown, ...(avoid && { avoid }) }, { signal })));
    settings.onProgress?.({ stage: "Naming", done: given.size, total: briefs.length });
  }
  /** Another topic's name that the given one repeats, and any words that it has from a single document. */
  function faultsOf(brief: Brief): string[] {
    const name = given.get(brief)?.name;
    const rivals = named.filter(({ id, label }) => id !== brief.id && name && folded(label) === folded(name));
    return [...rivals.map(({ label }) => label), ...quotesIn(name ?? "", brief.shown)];
  }
  let failure: Message | string | undefined;
  const fail = (error: unknown) => {
    failure = errorData(error) ?? reasonOf(error);
  };

  const { signal = new AbortController().signal } = settings;
  await mapConcurrently(briefs, REQUESTS_AT_ONCE, ask, signal).catch(fail);
  // In turn, so that of two topics with the same name the larger keeps it, whichever answer came first.
  for (const brief of briefs) {
    const avoid = faultsOf(brief);
    if (avoid.length > 0 && failure === undefined) await ask(brief, signal, avoid).catch(fail);
    const { name: label, description } = given.get(brief) ?? {};
    if (!label || faultsOf(brief).length > 0) continue;
    named[brief.id] = {
      ...topics[brief.id],
      ...{ label, namedBy: "namer" },
      ...(description && { description }),
      ...(description && quotesIn(description, brief.shown).length > 0 && { quotesDocument: true }),
    };
  }
  signal.throwIfAborted();

  const count = briefs.filter(({ id }) => named[id] === topics[id]).length;
  const reason = failure ?? message("namer.unfit");
  if (count > 0) notify(settings, "namer.failed", { count, total: briefs.length, reason });
  return named;
}

const folded = (name: string) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{P}]/gu, "");
