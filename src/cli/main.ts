#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { keywordsCommand } from "./commands/keywords.ts";
import { summarizeCommand } from "./commands/summarize.ts";
import { topicsCommand } from "./commands/topics.ts";
import { exitCodeFor } from "./exit.ts";

const { version, description } = createRequire(import.meta.url)("../../package.json");

const program = new Command("wenmai").description(description).version(version).exitOverride();
for (const command of [topicsCommand, keywordsCommand, summarizeCommand])
  program.addCommand(command.copyInheritedSettings(program));

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
