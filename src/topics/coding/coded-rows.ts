/** Pins the documents that came with codes. */
import { argmax, groupsOf, range } from "../../core/arrays.ts";
import { rowOf } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import { type Assignments, BY, type Passage } from "../analysis.ts";
import { type Basis, corpusOf, evidenceOf } from "../derived.ts";
import { addAnchors, namesOf } from "./anchors.ts";
import type { Coding } from "./codebook.ts";
import { relativeAffinities } from "./relative.ts";
import { addText, noSums } from "./sums.ts";

/** A passage has one topic, so a document with more codes than passages has its last passage several times. */
export function withRoomForCodes(passages: readonly Passage[], given: Coding["given"]): Passage[] {
  const own = groupsOf(passages.map(({ document }) => document));
  return range(Math.max(own.length, given.length)).flatMap((document) => {
    const list = (own[document] ?? []).map((row) => passages[row]);
    const last = list.at(-1) ?? { document, start: 0, end: 0 };
    while (list.length < (given[document]?.length ?? 0)) list.push(last);
    return list;
  });
}

/** Assignments in which only the coded documents have topics. A code's topic and profile have its place in the codebook. */
export async function codedRows(
  basis: Basis,
  { codebook, given }: Coding,
  run: RunOptions,
): Promise<Assignments> {
  const { length } = corpusOf(basis).texts;
  const [topics, profiles] = [new Int32Array(length).fill(-1), new Int32Array(length).fill(-1)];
  const [by, confidences] = [new Int32Array(length).fill(BY.scorer), new Float32Array(length)];
  const own = basis.passages && groupsOf(basis.passages.map(({ document }) => document));
  const coded = given.flatMap((codes, document) =>
    codes.length > 0 ? { codes, rows: own?.[document] ?? [document] } : [],
  );
  const affinities =
    own && coded.length > 0 ? await affinitiesTo(basis, coded, codebook.length, run) : undefined;

  for (const { codes, rows } of coded) {
    for (const row of rows) [by[row], confidences[row]] = [BY.user, 1];
    if (!affinities) {
      topics[rows[0]] = profiles[rows[0]] = codes[0];
      continue;
    }
    // Each code takes the passage that fits it best, and learns from that alone.
    const pairs = rows.flatMap((row) =>
      codes.map((code) => ({ row, code, affinity: rowOf(affinities, row)[code] || -1 })),
    );
    const missing = new Set(codes);
    for (const { row, code } of pairs.sort((a, b) => b.affinity - a.affinity))
      if (topics[row] < 0 && missing.delete(code)) topics[row] = profiles[row] = code;
    for (const row of rows.filter((row) => topics[row] < 0)) {
      const best = argmax(rowOf(affinities, row));
      if (codes.includes(best) && rowOf(affinities, row)[best] > 0) topics[row] = best;
    }
  }
  return { topics, confidences, profiles, by };
}

/** A first guess at which passage is about what, from the codes' names and the whole of their documents. */
async function affinitiesTo(
  basis: Basis,
  coded: readonly { codes: readonly number[]; rows: number[] }[],
  count: number,
  run: RunOptions,
) {
  const [evidence, all] = [await evidenceOf(basis, run), range(count)];
  const sums = noSums(evidence, count);
  for (const { codes, rows } of coded)
    for (const code of codes)
      for (const row of rows) addText(sums, evidence, row, code, 1 / (codes.length * rows.length));
  const examples = new Map(all.map((code) => [code, 0]));
  addAnchors(sums, await namesOf(basis, all, run), examples);
  return (await relativeAffinities(evidence, sums, examples, [])).affinities;
}
