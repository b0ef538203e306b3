// Turns a labelled corpus into an analyst's coding job, and scores the result.
import { fitTopics } from "../dist/index.js";

const MOST_ROWS = 5000;
const FEWEST_ROWS_A_CODE = 30;
/** What coders wrote where they gave no code. */
const NOT_CODES = ["Labelling not possible", "Not assigned"];

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** `records` must be in random order. The first `examples` rows of each code come coded, and the others are scored. */
export function codingTask(records, examples) {
  const rows = records
    .filter(({ text }) => text.trim())
    .slice(0, MOST_ROWS)
    .map(({ text, label, labels = [label] }) => ({ text, labels }));
  const having = (code) => rows.flatMap(({ labels }, row) => (labels.includes(code) ? row : []));
  const codes = [...new Set(rows.flatMap(({ labels }) => labels))]
    .filter((code) => !NOT_CODES.includes(code) && having(code).length >= FEWEST_ROWS_A_CODE)
    .sort();
  const given = [...new Set(codes.flatMap((code) => having(code).slice(0, examples)))];
  return { rows, codes, given, hasSeveral: "labels" in records[0] };
}

export function code({ rows, codes, given, hasSeveral }, options = {}) {
  const documents = rows.map(({ text, labels }, row) => ({
    text,
    code: given.includes(row) ? labels.filter((label) => codes.includes(label)).join(";") : "",
  }));
  const unit = hasSeveral ? { unit: "passage" } : { newTopics: false };
  return fitTopics(documents, { codebook: codes, codeField: "code", ...unit, ...options });
}

/** Each document's codes. */
export const codesIn = ({ topics, documents }) =>
  documents.map((document) => (document.mentions ?? [document]).map(({ topic }) => topics[topic]?.label));

export function macroF1({ rows, codes, given }, found) {
  const scored = [...rows.keys()].filter((row) => !given.includes(row));
  const f1 = (name) => {
    const wanted = scored.filter((row) => rows[row].labels.includes(name));
    const right = wanted.filter((row) => found[row].includes(name));
    return (2 * right.length) / (wanted.length + scored.filter((row) => found[row].includes(name)).length);
  };
  return 100 * mean(codes.map(f1));
}
