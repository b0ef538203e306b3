/** Cuts documents into the passages that get topics. */
import type { BatchOptions } from "../compute/stream.ts";
import { range, sum } from "../core/arrays.ts";
import { asidesOf, blankOut } from "../text/asides/asides.ts";
import { hasHan } from "../text/characters.ts";
import { collect, mapDocuments } from "../text/corpus/batches.ts";
import { type Document, type Parts, partsOf } from "../text/document.ts";
import type { TextOptions } from "../text/options.ts";
import { passages } from "../text/sentences/passages.ts";
import type { Passage, Stretch } from "./analysis.ts";

/** A title is one passage. What is set aside, such as a signature, is in none. */
export function cutPassages({ parts, options }: { parts: Parts[]; options: TextOptions }): Stretch[][] {
  return parts.map(({ title, text }) => [
    ...(title.trim() ? [{ start: 0, end: title.length, field: "title" as const }] : []),
    ...passages(blankOut(text, asidesOf(text, options)), options).map(({ start, end }) => ({ start, end })),
  ]);
}

export const listPassages = (stretches: readonly Stretch[][]): Passage[] =>
  stretches.flatMap((own, document) => own.map((stretch) => ({ document, ...stretch })));

/** The passages of all documents but the excluded ones, cut on all cores. */
export async function passagesIn(
  documents: readonly Document[],
  excluded: readonly number[],
  options: TextOptions,
  run: BatchOptions,
): Promise<Passage[]> {
  const isLeftOut = new Set(excluded);
  const kept = documents.map((document, index) => (isLeftOut.has(index) ? "" : document));
  const kernel = { module: import.meta.url, run: cutPassages };
  const cut = await collect(mapDocuments(kept, kernel, (parts) => ({ parts, options }), run));
  return listPassages(cut.map(([, stretches]) => stretches));
}

const SAMPLE_SIZE = 100;
/** Longer texts are articles, whose passages all serve one subject. */
const LONGEST_ANSWER = 600;
/** In letters. People's own words come in shorter passages than the news does. */
const USUAL_PASSAGE = 60;
const LETTERS_A_HAN = 4;
const SEVERAL = { passages: 3, share: 0.1 };

/** Whether many of these are short answers that make several points each, as reviews and survey answers do. */
export function speaksOfSeveral(documents: readonly Document[]): boolean {
  const stride = Math.ceil(documents.length / SAMPLE_SIZE);
  const sample = range(Math.floor(documents.length / stride)).map(
    (at) => partsOf(documents[at * stride]).text,
  );
  const answers = sample.filter((text) => text.length <= LONGEST_ANSWER);
  if (answers.length < 0.8 * sample.length) return false;
  const cut = answers.map((text) => passages(text));
  const isShort = cut
    .flat()
    .map(({ text }) => Number(text.length * (hasHan(text) ? LETTERS_A_HAN : 1) <= USUAL_PASSAGE));
  const several = cut.filter(({ length }) => length >= SEVERAL.passages).length;
  return (
    2 * sum(isShort) > isShort.length && several >= Math.max(SEVERAL.share * sample.length, SEVERAL.passages)
  );
}
