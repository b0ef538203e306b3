import { Command, CommanderError } from "commander";
import { VERSION } from "../core/version.ts";
import { COMMANDS } from "./commands.ts";

const program = new Command("wenmai").description("Text mining for Chinese and English").version(VERSION);
const [first, second] = process.argv.slice(2).filter((argument) => argument !== "--");
const named = first === "help" ? second : first;
for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
  program.addCommand((name === named ? await load() : new Command(name)).summary(summary));
}

/** Makes a usage error throw, where it would exit with a code of its own. */
function throwOnUsageError(command: Command): void {
  command.exitOverride().commands.forEach(throwOnUsageError);
}

try {
  throwOnUsageError(program);
  await program.parseAsync();
} catch (error) {
  const isHelp = error instanceof CommanderError && error.exitCode === 0;
  if (!isHelp) process.exitCode = (await import("./exit.ts")).exitCodeFor(error);
}
