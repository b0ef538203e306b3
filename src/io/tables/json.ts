import { InputError } from "../../core/errors.ts";
import type { ReadOptions } from "../options.ts";
import { gather } from "../sources/bytes.ts";
import { decodeJson } from "../sources/decode.ts";
import { splitLines } from "../sources/lines.ts";
import { mapStream, peekText } from "../sources/peek.ts";
import type { Source } from "../sources/source.ts";
import { findColumn } from "./field-names.ts";
import { frameRecords, isObject } from "./frames.ts";
import { parseJson } from "./parse-json.ts";
import type { Entry, Fields, Records } from "./table.ts";

/** A value ends one line and another starts the next with no comma, as cannot happen within one JSON value. */
const ADJACENT_RECORDS = /["}][ \t]*[\r\n]\s*["{]/;
const SAMPLE_LENGTH = 1 << 20;

/** Reads a record a line, or a JSON array saved as `.jsonl`. */
export async function readJsonLines(source: Source): Promise<Records> {
  const [head, text] = await peekText(decodeJson(source), 16);
  return (/^\s*\[\s*(\{|[\r\n])/.test(head) ? wholeRecords : lineRecords)(text, source, head);
}

/** Reads an array of records, an object that wraps one, a data frame, one record, or JSON Lines saved as `.json`. */
export async function readJson(source: Source): Promise<Records> {
  const [head, text] = await peekText(decodeJson(source), SAMPLE_LENGTH);
  const isLines = !/^\s*\[/.test(head) && ADJACENT_RECORDS.test(head);
  return (isLines ? lineRecords : wholeRecords)(text, source, head);
}

async function wholeRecords(text: AsyncIterable<string>, source: Source, head: string): Promise<Records> {
  const { name } = source;
  const json = (await gather(text, name)).join("");
  const items = json.trim() === "" ? [] : recordsOf(parseJson(json, name), source);
  const entries = mapStream([items], (all) => all.map((item, i) => entryOf(item, { name, item: i + 1 })));
  return { entries, ordered: orderIn(head) };
}

function lineRecords(text: AsyncIterable<string>, { name }: Source, head: string): Records {
  let line = 0;
  const entries = mapStream(splitLines(text, name), (lines) => {
    const batch: Entry[] = [];
    for (const untrimmed of lines) {
      line++;
      // This also removes the byte-order marks that joining files leaves between records.
      const json = untrimmed.trim();
      if (json !== "") batch.push(entryOf(parseJson(json, name, line), { name, line }));
    }
    return batch;
  });
  return { entries, ordered: orderIn(head) };
}

/** Parsing moves keys such as "2024" to the front, so their order is taken from the text. */
function orderIn(head: string): Records["ordered"] {
  return (keys) => {
    if (!keys.some((key) => /^\d+$/.test(key))) return keys;
    const written = new Set(head.match(/"(?:[^"\\]|\\.){0,200}"/g));
    const places = new Map(Array.from(written, (string, i) => [string, i]));
    const placeOf = (key: string) => places.get(JSON.stringify(key)) ?? places.size;
    return keys.toSorted((a, b) => placeOf(a) - placeOf(b));
  };
}

const isTable = (value: unknown) => Array.isArray(value) && value.some(isObject);

function recordsOf(value: unknown, source: Source): readonly unknown[] {
  const { name, options } = source;
  if (Array.isArray(value)) return value;
  if (!isObject(value)) return [value];
  const keys = Object.keys(value);
  const tables = keys.filter((key) => isTable(value[key]));
  // As in {"code": 0, "data": {"list": […]}}.
  const wrappers = Object.values(value).filter((part) => isObject(part) && Object.values(part).some(isTable));
  if (tables.length === 0 && wrappers.length === 1 && !findColumn(keys, "text", options))
    return recordsOf(wrappers[0], source);
  const frame = frameRecords(value);
  if (frame) return frame;

  const isTexts = (key: string) =>
    Array.isArray(value[key]) && value[key].some((item) => typeof item === "string");
  const lists = tables.length > 0 ? tables : keys.filter(isTexts);
  if (lists.length === 0 || isRecord(value, tables, options)) return [value];
  if (lists.length === 1) return value[lists[0]] as unknown[];
  throw new InputError("tables.severalLists", { name, columns: lists });
}

/**
 * Tells {"text": …, "tags": […]} from {"message": "ok", "data": […]}: of the object and the items of its
 * tables, the documents are whichever has the better name for its text.
 */
function isRecord(value: Fields, tables: readonly string[], options: ReadOptions): boolean {
  const ownKeys = Object.keys(value).filter((key) => !Array.isArray(value[key]));
  const itemKeys = tables.flatMap((key) => Object.keys((value[key] as unknown[]).find(isObject) ?? {}));
  const text = findColumn([...ownKeys, ...itemKeys], "text", options);
  return text !== undefined && ownKeys.includes(text);
}

function entryOf(item: unknown, place: { name: string; line?: number; item?: number }): Entry {
  if (Array.isArray(item)) throw new InputError("tables.arrayRecord", place);
  return { fields: isObject(item) ? item : { text: item } };
}
