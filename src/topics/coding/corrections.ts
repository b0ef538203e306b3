/** Reads what a person changed in a labelled table. */
import { argmax, groupsOf, sum } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { type Document, idOf, partsOf } from "../../text/document.ts";
import { type Analysis, type AnalysisState, BY, type TopicAssignment } from "../analysis.ts";
import { documentsOf } from "../assemble.ts";
import { topicsOf } from "../assign/mentions.ts";
import { cosinesTo } from "../assign/scorer.ts";
import { evidenceOf } from "../derived.ts";
import type { Move, TextName } from "../edit/options.ts";
import { analysisOf } from "../source.ts";
import { mentionColumn } from "../views/assignment-rows.ts";
import { columnNames, columnOf } from "../views/columns.ts";
import { folded } from "./codebook.ts";

type Target = Omit<Move, "documents">;
/** The topics as they were when the table was written. */
type Written = Pick<AnalysisState, "topics"> & { readonly documents: readonly TopicAssignment[] };
type CellReader = (column: string, row: number) => string | undefined;

/** The corrections that turn an analysis into a table which was written from it and then edited, in any order of rows. */
export async function correctionsIn(source: Analysis, table: readonly Document[]): Promise<Move[]> {
  const analysis = analysisOf(source);
  const cell = cellReader(table);
  if ((cell("topic", 0) ?? cell("topic_label", 0)) === undefined)
    throw new InputError("coding.noTopicColumn");
  const indices = table.map(documentFinder(analysis.inputs));
  const written = stateWhenWritten(analysis, indices, cell);
  const own = groupsOf(analysis.passages?.map(({ document }) => document) ?? []);

  const moves: Move[] = [];
  for (const [row, index] of indices.entries()) {
    const was = written.documents[index];
    if (was.excluded) continue;
    const target = changedTopic(written, was, cell("topic", row), cell("topic_label", row));
    if (!analysis.passages) {
      if (target) moves.push({ documents: [{ index }], ...target });
      continue;
    }
    const isMarked = (topic: Written["topics"][number]) =>
      isYes(cell(mentionColumn(topic), row)) ?? topicsOf(was).includes(topic.id);
    const changed = written.topics.filter((topic) => isMarked(topic) !== topicsOf(was).includes(topic.id));
    const added = [
      ...(target ? [target] : []),
      ...changed.filter(isMarked).map(({ key }) => ({ topic: key })),
    ];
    const removed = [
      ...(target ? [written.topics[was.topic]] : []),
      ...changed.filter((topic) => !isMarked(topic)),
    ];
    moves.push(
      ...(await passageMoves(
        analysis,
        was.id,
        own[index] ?? [],
        added,
        removed.map((topic) => topic?.key),
      )),
    );
  }
  // A table that is given back twice asks for some things that are done already.
  return moves.filter((move) => analysis.passages || !isDone(analysis, move));
}

function cellReader(inputs: readonly Document[]): CellReader {
  const cells = new Map(
    columnNames(inputs).map((name) => [folded(name), columnOf({ inputs }, "table", name).cells]),
  );
  return (column, row) => cells.get(folded(column))?.[row]?.trim();
}

const isYes = (cell?: string) =>
  cell === undefined ? undefined : !/^(?:0|0\.0|false|no|n|否|)$/i.test(cell);

/** A row is known by its text, and among copies of that by its id. Spreadsheets change spaces, and guard formulas. */
function documentFinder(inputs: readonly Document[]): (row: Document, at: number) => number {
  const keyOf = (document: Document) => partsOf(document).text.replace(/^'|\s+/g, "");
  const [byText, byBoth] = [new Map<string, number>(), new Map<string, number>()];
  for (const [index, input] of inputs.entries()) {
    byText.set(keyOf(input), index);
    byBoth.set(`${idOf(input, index)} ${keyOf(input)}`, index);
  }
  return (row, at) => {
    const index = byBoth.get(`${idOf(row, at)} ${keyOf(row)}`) ?? byText.get(keyOf(row));
    if (index === undefined) throw new InputError("coding.unknownRow", { id: String(idOf(row, at)) });
    return index;
  };
}

/** The table may be older than the last edits, whose effects are then no corrections. It is of the state that it is most like. */
function stateWhenWritten(analysis: Analysis, indices: readonly number[], cell: CellReader): Written {
  const { done, undone } = analysis.edits;
  const states = [analysis, ...[...done.toReversed(), ...undone].flatMap(({ state }) => state ?? [])].map(
    ({ topics, assignments }): Written => ({ topics, documents: documentsOf(analysis, assignments) }),
  );
  const likeness = ({ topics, documents }: Written) =>
    sum(
      indices.map((index, row) => {
        const { topic, confidence } = documents[index];
        const isSame =
          Number(cell("topic", row)) === topic || cell("topic_label", row) === topics[topic]?.label;
        return (
          Number(isSame) +
          Number(cell("topic_label", row) === topics[topic]?.label) +
          Number(Number(cell("confidence", row)) === confidence)
        );
      }),
    );
  return states[argmax(states.map(likeness))];
}

/** Either cell may hold a topic's id, its label, a new label or nothing. */
function changedTopic(
  { topics }: Written,
  was: TopicAssignment,
  idCell?: string,
  labelCell?: string,
): Target | undefined {
  const targetOf = (text: string): Target => {
    const byLabel = topics.find(({ label }) => folded(label) === folded(text.replace(/^'(?=[-+=@])/, "")));
    if (byLabel) return { topic: byLabel.key };
    if (!/^(?:-?\d+(?:\.0)?)?$/.test(text)) return { label: text };
    if (text === "" || Number(text) === -1) return { topic: -1 };
    if (topics[Number(text)]) return { topic: topics[Number(text)].key };
    throw new InputError("topics.unknownId", { id: Number(text), last: topics.length - 1 });
  };
  const before = topics[was.topic]?.key ?? -1;
  const byId =
    idCell === undefined
      ? undefined
      : Number(idCell || Number.NaN) === was.topic
        ? { topic: before }
        : targetOf(idCell);
  const changes = [byId, labelCell === undefined ? undefined : targetOf(labelCell)].filter(
    (target) => target && target.topic !== before,
  );
  // Clearing one cell while changing the other is one change.
  const [first, second] = changes.length > 1 ? changes.filter((target) => target?.topic !== -1) : changes;
  if (second && JSON.stringify(first) !== JSON.stringify(second))
    throw new InputError("coding.twoAnswers", {
      id: String(was.id),
      topic: idCell ?? "",
      label: labelCell ?? "",
    });
  return first ?? changes[0];
}

/** Each added topic takes the passage that fits it best, from those that the document's other topics can spare. */
async function passageMoves(
  analysis: Analysis,
  id: string | number,
  rows: readonly number[],
  added: readonly Target[],
  removed: readonly (string | undefined)[],
): Promise<Move[]> {
  const { topics, model, passages = [], assignments } = analysis;
  const keys = new Map(rows.map((row) => [row, topics[assignments.topics[row]]?.key]));
  const nameOf = (row: number): TextName => ({
    index: passages[row].document,
    start: passages[row].start,
    field: passages[row].field,
  });
  const freed = new Set(rows.filter((row) => keys.get(row) && removed.includes(keys.get(row))));
  for (const row of freed) keys.delete(row);

  const moves: Move[] = [];
  for (const target of new Map(added.map((one) => [one.topic ?? one.label, one])).values()) {
    const topic = topics.find(({ key, label }) => key === target.topic || label === target.label);
    if (target.topic === -1 || (topic && [...keys.values()].includes(topic.key))) continue;
    const isSpare = (row: number) =>
      !keys.get(row) || rows.some((other) => other !== row && keys.get(other) === keys.get(row));
    const spare = freed.size > 0 ? [...freed] : rows.filter(isSpare);
    if (spare.length === 0)
      throw new InputError("coding.noPassageLeft", {
        id: String(id),
        label: topic?.label ?? target.label ?? "",
      });
    const [evidence, profile] = [await evidenceOf(analysis), model.owners.indexOf(topic?.id ?? Number.NaN)];
    const row =
      spare[
        argmax(
          spare.map(
            (one) =>
              cosinesTo(model.profiles, evidence, one)[profile] ?? passages[one].end - passages[one].start,
          ),
        )
      ];
    freed.delete(row);
    keys.set(row, topic?.key ?? target.label ?? "");
    moves.push({ documents: [nameOf(row)], ...target });
  }
  return [...moves, ...[...freed].map((row) => ({ documents: [nameOf(row)], topic: -1 }))];
}

function isDone({ topics, assignments }: Analysis, { documents: [name], topic, label }: Move): boolean {
  const { index } = name as { index: number };
  const now = topics[assignments.topics[index]];
  return (
    assignments.by[index] === BY.user &&
    ((now?.key ?? -1) === topic || (label !== undefined && now?.label === label))
  );
}
