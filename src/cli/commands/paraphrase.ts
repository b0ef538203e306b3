import { Command } from "commander";
import { z } from "zod";
import { parseOptions } from "../../core/options.ts";
import { writeText } from "../../io/writers/output.ts";
import { paraphraseOptions } from "../../paraphrase/options.ts";
import { addFlags, flagsFor } from "../flags.ts";
import { runInTerminal } from "../run.ts";

const writing = z.strictObject({
  format: z.enum(["table", "json"]).optional().describe("by default a table on a terminal, JSON in a pipe"),
});

export const paraphraseCommand = new Command("paraphrase").argument("<text>", "the sentence");
addFlags(paraphraseCommand, "Options:", paraphraseOptions);
addFlags(paraphraseCommand, "Writing:", writing);

paraphraseCommand.action((text: string, flags) => {
  const options = parseOptions(paraphraseOptions, flagsFor(paraphraseOptions, flags));
  const { format = process.stdout.isTTY ? "table" : "json" } = parseOptions(
    writing,
    flagsFor(writing, flags),
  );
  return runInTerminal(async (run, closeProgress) => {
    const { paraphrase } = await import("../../paraphrase/paraphrase.ts");
    const paraphrases = await paraphrase(text, { ...options, ...run });
    closeProgress();
    if (format === "json") return writeText([`${JSON.stringify({ text, paraphrases })}\n`]);
    const { table } = await import("../table.ts");
    const rows = paraphrases.map((each) => [each.score.toFixed(3), each.text]);
    return writeText([table([{ heading: "Score" }, { heading: "Paraphrase", share: 1 }], rows)]);
  });
});
