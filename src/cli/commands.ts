import type { Command } from "commander";

interface Entry {
  readonly summary: string;
  readonly load: () => Promise<Command>;
}

/** Only the command that is named gets loaded, and none for the list in `--help`. */
export const COMMANDS: Readonly<Record<string, Entry>> = {
  topics: {
    summary: "find and name the topics of some documents",
    load: async () => (await import("./commands/topics.ts")).topicsCommand,
  },
  assign: {
    summary: "give documents the topics of a saved model",
    load: async () => (await import("./commands/assign.ts")).assignCommand,
  },
  keywords: {
    summary: "list each document's keywords",
    load: async () => (await import("./commands/keywords.ts")).keywordsCommand,
  },
  summarize: {
    summary: "pick each document's key sentences",
    load: async () => (await import("./commands/summarize.ts")).summarizeCommand,
  },
  match: {
    summary: "tell whether two articles report the same event",
    load: async () => (await import("./commands/match.ts")).matchCommand,
  },
  events: {
    summary: "group articles into events",
    load: async () => (await import("./commands/events.ts")).eventsCommand,
  },
  search: {
    summary: "find the documents most like a query",
    load: async () => (await import("./commands/search.ts")).searchCommand,
  },
  embed: {
    summary: "turn each document into a vector",
    load: async () => (await import("./commands/embed.ts")).embedCommand,
  },
  paraphrase: {
    summary: "say a sentence in other words",
    load: async () => (await import("./commands/paraphrase.ts")).paraphraseCommand,
  },
  train: {
    summary: "fit an encoder or a matcher, and save it",
    load: async () => (await import("./commands/train.ts")).trainCommand,
  },
  serve: {
    summary: "start the web app and the HTTP API",
    load: async () => (await import("./commands/serve.ts")).serveCommand,
  },
  worker: {
    summary: "take on batches of work from a queue",
    load: async () => (await import("./commands/worker.ts")).workerCommand,
  },
};
