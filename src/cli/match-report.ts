import { basename, resolve } from "node:path";
import { z } from "zod";
import { OptionError } from "../core/options.ts";
import { writeText } from "../io/writers/output.ts";
import type { MatchingReportOptions } from "../report/matching/report.ts";
import type { Context } from "./command.ts";
import { textFlag } from "./flags.ts";

export const reportFlags = (description: string) => ({
  report: textFlag("file.html", description),
  reportLanguage: z.enum(["en", "zh"]).optional().describe("of the report (default: that of the articles)"),
});

type Maker = (
  reports: typeof import("../report/matching/report.ts"),
  options: MatchingReportOptions,
) => Promise<string>;

/** Checks the report's flags before the work starts. If a report is wanted, returns a function that writes it. */
export async function planReport(
  { report, reportLanguage: language }: { report?: string; reportLanguage?: "en" | "zh" },
  { inputs, out, checkFile, reading }: Context<unknown> & { out?: string },
): Promise<((make: Maker) => Promise<void>) | undefined> {
  if (language && !report) throw new OptionError("reportLanguage", "match.needs", { other: "report" });
  if (!report) return undefined;
  if (out && resolve(report) === resolve(out))
    throw new OptionError("report", "match.sameFile", { other: "out" });
  await checkFile(report);
  const title = inputs.length === 1 && inputs[0] !== "-" ? basename(inputs[0]) : undefined;
  return async (make) => {
    const page = await make(await import("../report/matching/report.ts"), {
      title,
      language,
      onNote: reading.onNote,
    });
    await writeText([page], report);
  };
}
