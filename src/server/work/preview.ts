/** What an upload holds, so that the user can check it before the job. */
import { argmax } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { type InputDocument, NoTextField } from "../../io/documents.ts";
import { excerpt } from "../../report/excerpts.ts";
import { speaksOfSeveral } from "../../topics/passages.ts";
import { columnOf, filterableColumns } from "../../topics/views/columns.ts";
import { categoriesOf, MOST_GROUPS } from "../../topics/views/statistics/column.ts";
import { timelineOf } from "../../topics/views/time/timeline.ts";
import { parseBody } from "../api/parse.ts";
import { previewRequest, type Reading } from "../api/requests.ts";
import { type Notice, notice, type Preview } from "../api/responses.ts";
import { collectInto, notesOf } from "../notices.ts";
import { faultOf } from "../refusal.ts";
import { type Content, readUpload } from "./uploads.ts";

const ROWS = 6;
const CELL_LENGTH = 200;

export async function preview({ folder, body }: { folder: string; body: Uint8Array }): Promise<Preview> {
  const { dateOrder, trends, ...reading } = parseBody(previewRequest, body);
  const notes: Notice[] = [];
  const onNote = collectInto(notes);
  let isGuess = false;
  const content = await readUpload(folder, { ...reading, onNote }).catch(async (error) => {
    if (!(error instanceof NoTextField)) throw error;
    isGuess = true;
    return readUpload(folder, {
      ...reading,
      textField: await longestColumn(folder, reading, error.columns),
      onNote,
    });
  });

  const inputs = content.documents;
  try {
    if (trends && inputs.some(({ date }) => date !== undefined))
      timelineOf({ inputs }, { dateOrder, onNote });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notes.push(notice.parse(faultOf(error)));
  }
  const { columns, roles, rows } = sampleOf(content);
  return {
    ...{ documents: inputs.length, columns, roles, isGuess },
    ...kindsOf(columns.length > 0 ? inputs : []),
    suggestsPassages: speaksOfSeveral(inputs),
    rows: rows.slice(0, ROWS).map((row) => row.map((cell) => excerpt(cell, CELL_LENGTH))),
    ...notesOf(notes),
  };
}

/** For a table in which no column holds prose. A long category counts once, however often it is repeated. */
async function longestColumn(folder: string, reading: Reading, headings: readonly string[]): Promise<string> {
  const { documents: inputs } = await readUpload(folder, { ...reading, headings });
  const lengthOf = (name: string) =>
    [...new Set(columnOf({ inputs }, "textField", name).cells)].join("").length;
  return headings[argmax(headings.map(lengthOf))];
}

/** Some rows of each table, under the columns of all. Documents that are not all rows have no columns. */
function sampleOf({ documents, tables }: Content): Pick<Preview, "columns" | "roles" | "rows"> {
  if (tables.length === 0 || documents.some(({ textField }) => textField === undefined)) {
    const rows = documents.slice(0, ROWS).map(({ id, title = "", text }) => [String(id), title, text]);
    return { columns: [], roles: {}, rows };
  }
  const columns = [...new Set(tables.flatMap((table) => table.columns))];
  const rows = tables.flatMap((table) =>
    table.preview
      .slice(0, Math.ceil(ROWS / tables.length))
      .map((cells) => columns.map((column) => cells[table.columns.indexOf(column)] ?? "")),
  );
  const { text, title, date } = tables[0].roles;
  return { columns, roles: { text, title, date }, rows };
}

function kindsOf(inputs: readonly InputDocument[]): Pick<Preview, "numeric" | "values"> {
  const columns = filterableColumns(inputs).map((name) => ({
    name,
    ...categoriesOf(columnOf({ inputs }, "by", name).cells),
  }));
  const few = columns.filter(({ labels }) => labels.length <= MOST_GROUPS);
  return {
    numeric: columns.filter(({ numbers }) => numbers).map(({ name }) => name),
    values: Object.fromEntries(few.map(({ name, labels }) => [name, [...labels]])),
  };
}

export const previewing = { module: import.meta.url, run: preview };
