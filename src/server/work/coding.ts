/** The work of coding by hand: reading a codebook or a corrected table, and choosing what to review. */
import { sum } from "../../core/arrays.ts";
import { partsOf } from "../../text/document.ts";
import { type Analysis, BY } from "../../topics/analysis.ts";
import { CODEBOOK_COLUMNS, codebookOf } from "../../topics/coding/codebook.ts";
import { correctionsIn } from "../../topics/coding/corrections.ts";
import { reviewOrder } from "../../topics/coding/review.ts";
import type { Edit } from "../../topics/edit/options.ts";
import { recordsOf } from "../../topics/records.ts";
import type { Review } from "../api/responses.ts";
import { refusal } from "../refusal.ts";
import { readUpload } from "./uploads.ts";

const REVIEWED = 100;
const WORDS_SHOWN = 6;

export async function readCodebook(folder: string) {
  const { documents } = await readUpload(folder, {
    headings: Object.values(CODEBOOK_COLUMNS).flat(),
    lines: true,
  });
  return { codebook: codebookOf(documents.map(({ fields }) => fields)) };
}

/** What the user changed in an uploaded copy of the labelled rows. */
export async function correctionOf(analysis: Analysis, upload: string): Promise<Edit> {
  const [{ textField }] = recordsOf(analysis.inputs.slice(0, 1));
  const corrections = await correctionsIn(analysis, (await readUpload(upload, { textField })).documents);
  if (corrections.length === 0) throw refusal(400, "coding.nothingCorrected");
  return { type: "correct", corrections };
}

export async function reviewOf(analysis: Analysis): Promise<Review> {
  const { topics, inputs, assignments } = analysis;
  const items = await reviewOrder(analysis, { count: REVIEWED });
  return {
    topics: topics.map(({ key, label, description, words }) => ({
      ...{ key, label, description },
      words: words.slice(0, WORDS_SHOWN).map(({ text }) => text),
    })),
    items: items.map((item) => ({
      ...item,
      ...partsOf(inputs[item.index]),
      topic: topics[item.topic]?.key ?? null,
      alternatives: item.alternatives.map((id) => topics[id].key),
    })),
    checked: sum(assignments.by.map((who) => Number(who === BY.user))),
  };
}

export const readingCodebook = { module: import.meta.url, run: readCodebook };
