import { z } from "zod";
import { parseOptions } from "../../core/options.ts";
import type { Analysis } from "../analysis.ts";
import { analysisOf } from "../source.ts";
import { columnList } from "./column-list.ts";
import { measuredTopics } from "./measures.ts";

/** The same analysis with other measures, as if they had been named when it was fitted. */
export function measureTopics(source: Analysis, columns: string | readonly string[]): Analysis {
  const { measure } = parseOptions(z.object({ measure: columnList }), { measure: columns });
  const analysis = analysisOf(source);
  const measured = { ...analysis, settings: { ...analysis.settings, measure } };
  return { ...measured, topics: measuredTopics(measured) };
}
