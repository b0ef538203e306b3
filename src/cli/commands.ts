import type { Command } from "commander";

function entry(summary: string, load: () => Promise<Command>) {
  return { summary, load: async () => (await load()).description(summary) };
}

/** Only the command that is named gets loaded, and none for the list in `--help`. */
export const COMMANDS = {
  topics: entry(
    "find and name the topics of some documents",
    async () => (await import("./commands/topics.ts")).topicsCommand,
  ),
  assign: entry(
    "give documents the topics of a saved model",
    async () => (await import("./commands/assign.ts")).assignCommand,
  ),
  edit: entry(
    "rename, merge, split or correct saved topics",
    async () => (await import("./commands/edit.ts")).editCommand,
  ),
  keywords: entry(
    "list each document's keywords",
    async () => (await import("./commands/keywords.ts")).keywordsCommand,
  ),
  summarize: entry(
    "pick each document's key sentences",
    async () => (await import("./commands/summarize.ts")).summarizeCommand,
  ),
  match: entry(
    "tell whether two articles report the same event",
    async () => (await import("./commands/match.ts")).matchCommand,
  ),
  events: entry(
    "group articles into events",
    async () => (await import("./commands/events.ts")).eventsCommand,
  ),
  search: entry(
    "find the documents most like a query",
    async () => (await import("./commands/search.ts")).searchCommand,
  ),
  embed: entry(
    "turn each document into a vector",
    async () => (await import("./commands/embed.ts")).embedCommand,
  ),
  paraphrase: entry(
    "say a sentence in other words, with a SimBERT model",
    async () => (await import("./commands/paraphrase.ts")).paraphraseCommand,
  ),
  train: entry(
    "fit an encoder or a matcher, and save it",
    async () => (await import("./commands/train.ts")).trainCommand,
  ),
  serve: entry(
    "start the web app and the HTTP API",
    async () => (await import("./commands/serve.ts")).serveCommand,
  ),
  worker: entry(
    "take on batches of work from a queue",
    async () => (await import("./commands/worker.ts")).workerCommand,
  ),
};
