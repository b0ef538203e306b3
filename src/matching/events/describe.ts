import { argmax, range, sum } from "../../core/arrays.ts";
import { listOf, widthOf } from "../../text/characters.ts";
import type { NewsEvent } from "../result.ts";
import type { Archive } from "./archive.ts";
import { keywordsOf, themeOf } from "./keywords.ts";
import { LONGEST_HEADLINE, type Opening, openingOf } from "./opening.ts";
import { summaryOf } from "./summary.ts";

export const LABEL_WORDS = 3;
/** An event or a story is described by this many of its articles, spread over its course. */
const SAMPLE = 12;

export function sampleOf(rows: readonly number[]): number[] {
  const size = Math.min(SAMPLE, rows.length);
  return range(size).map((at) => rows[Math.floor((at * rows.length) / size)]);
}

/** The rows are in the order of their dates. One headline can name an event, but not a whole story. */
export function describeEvent(
  rows: readonly number[],
  archive: Archive,
  byHeadline: boolean,
): Omit<NewsEvent, "id" | "story"> {
  const sample = sampleOf(rows);
  const theme = themeOf(sample, archive);
  const weightOf = (key: number) => theme.get(key)?.weight ?? 0;
  const keywords = keywordsOf(sample, archive, theme);
  const openings = sample.map((row) => openingOf(archive.articleAt(row)));

  // The lead says the most of the theme in the fewest words, by its headline if any has one.
  const hasHeadlines = openings.some(({ headline }) => headline);
  const meritOf = ({ headline, lines }: Opening) => {
    const line = hasHeadlines ? headline : lines[0];
    return line ? sum(line.keys.map(weightOf)) / (LONGEST_HEADLINE + widthOf(line.text)) : -1;
  };
  const lead = argmax(openings.map(meritOf));
  const { headline, lines } = openings[lead];
  const dates = rows.flatMap((row) => archive.documents[row].date ?? []);
  return {
    size: rows.length,
    label:
      ((byHeadline || rows.length === 1) && headline?.text) ||
      listOf(keywords.slice(0, LABEL_WORDS)) ||
      [...lines[0].text.trim()].slice(0, 40).join(""),
    keywords,
    lead: sample[lead],
    summary: summaryOf(openings, lead, weightOf).map(({ text, opening }) => ({
      text,
      document: sample[opening],
    })),
    ...(dates.length > 0 && { firstDate: dates[0], lastDate: dates.at(-1) }),
  };
}
