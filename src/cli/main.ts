#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { assignCommand } from "./commands/assign.ts";
import { embedCommand } from "./commands/embed.ts";
import { eventsCommand } from "./commands/events.ts";
import { keywordsCommand } from "./commands/keywords.ts";
import { matchCommand } from "./commands/match.ts";
import { paraphraseCommand } from "./commands/paraphrase.ts";
import { searchCommand } from "./commands/search.ts";
import { serveCommand } from "./commands/serve.ts";
import { summarizeCommand } from "./commands/summarize.ts";
import { topicsCommand } from "./commands/topics.ts";
import { trainCommand } from "./commands/train.ts";
import { workerCommand } from "./commands/worker.ts";
import { exitCodeFor } from "./exit.ts";

const { version, description } = createRequire(import.meta.url)("../../package.json");

const program = new Command("wenmai").description(description).version(version);
for (const command of [
  topicsCommand,
  assignCommand,
  keywordsCommand,
  summarizeCommand,
  matchCommand,
  eventsCommand,
  searchCommand,
  embedCommand,
  paraphraseCommand,
  trainCommand,
  serveCommand,
  workerCommand,
]) {
  program.addCommand(command);
}

/** Makes a usage error throw, where it would exit with a code of its own. */
function throwOnUsageError(command: Command): void {
  command.exitOverride().commands.forEach(throwOnUsageError);
}

try {
  throwOnUsageError(program);
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
