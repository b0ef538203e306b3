import { commonest } from "../core/arrays.ts";
import type { Span } from "../text/span.ts";
import { spellingOf } from "../text/words/terms.ts";
import type { JoinedText } from "./passage.ts";

export interface Keyword {
  /** Its commonest spelling. */
  readonly text: string;
  readonly score: number;
  /** Where it stands in the document's text, in any inflection. */
  readonly spans: Span[];
  /** The same for the title, when it stands there. */
  readonly titleSpans?: Span[];
}

/** A keyword from its places in a title and text that were read as one string. */
export function keywordAt(
  { text, bodyStart }: JoinedText,
  places: readonly (readonly [start: number, end: number])[],
  score: number,
): Keyword {
  const spans: Span[] = [];
  const titleSpans: Span[] = [];
  for (const [start, end] of places) {
    const shift = start < bodyStart ? 0 : bodyStart;
    (start < bodyStart ? titleSpans : spans).push({
      text: text.slice(start, end),
      start: start - shift,
      end: end - shift,
    });
  }
  // Titles capitalize in their own way, so the text's spelling wins a tie.
  const all = titleSpans.length > 0 ? spans.concat(titleSpans) : spans;
  const [written = ""] = all.length === 1 ? [all[0].text] : commonest(all.map((span) => span.text));
  const spelling = spellingOf(written);
  const keyword = {
    text: spelling.endsWith("s") ? spelling.replace(/(?<=.)['’]s$/, "") : spelling,
    score: Math.round(score * 1e6) / 1e6,
    spans,
  };
  return titleSpans.length > 0 ? Object.assign(keyword, { titleSpans }) : keyword;
}
