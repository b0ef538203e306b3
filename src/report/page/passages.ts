import type { ReportDocuments } from "../data.ts";

export interface Stretch {
  readonly text: string;
  /** Undefined between passages. */
  readonly topic?: number;
}

/** A document's title or text, cut where its passages start and end. Neighbours with one topic are one stretch. */
export function stretchesOf(documents: ReportDocuments, row: number, part: "titles" | "texts"): Stretch[] {
  const [title, whole] = [documents.titles[row], documents[part][row]];
  const offset = part === "texts" && title ? title.length + 1 : 0;
  const stretches: Stretch[] = [];
  let done = 0;
  for (const [topic, start, end] of documents.passages?.[row] ?? []) {
    const [from, to] = [Math.max(done, start - offset), Math.min(whole.length, end - offset)];
    if (from >= to) continue;
    const [gap, last] = [whole.slice(done, from), stretches.at(-1)];
    if (last?.topic === topic && !/[\p{L}\p{N}]/u.test(gap))
      stretches[stretches.length - 1] = { topic, text: last.text + whole.slice(done, to) };
    else stretches.push({ text: gap }, { topic, text: whole.slice(from, to) });
    done = to;
  }
  return [...stretches, { text: whole.slice(done) }].filter(({ text }) => text);
}
