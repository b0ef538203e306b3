import { InputError } from "../../core/errors.ts";
import { quoteAll } from "../messages.ts";
import type { ReadOptions } from "../options.ts";
import { gather } from "../sources/bytes.ts";
import { decodeJson } from "../sources/decode.ts";
import { splitLines } from "../sources/lines.ts";
import { peekText } from "../sources/peek.ts";
import type { Fields, Source } from "../sources/source.ts";
import { findColumn } from "./field-names.ts";
import { parseJson } from "./parse-json.ts";

/** A value ends one line and another starts the next with no comma, as cannot happen within one JSON value. */
const ADJACENT_RECORDS = /["}][ \t]*[\r\n]\s*["{]/;
const SAMPLE_LENGTH = 1 << 20;

/** Reads a record a line, or a JSON array saved as `.jsonl`. */
export async function* readJsonLines(source: Source): AsyncGenerator<Fields> {
  const [head, text] = await peekText(decodeJson(source), 16);
  yield* /^\s*\[\s*(\{|[\r\n])/.test(head) ? wholeRecords(text, source) : lineRecords(text, source.name);
}

/** Reads an array of records, an object that wraps one, a single record, or JSON Lines saved as `.json`. */
export async function* readJson(source: Source): AsyncGenerator<Fields> {
  const [head, text] = await peekText(decodeJson(source), SAMPLE_LENGTH);
  const isLines = !/^\s*\[/.test(head) && ADJACENT_RECORDS.test(head);
  yield* isLines ? lineRecords(text, source.name) : wholeRecords(text, source);
}

async function* wholeRecords(text: AsyncIterable<string>, source: Source): AsyncGenerator<Fields> {
  const { name } = source;
  const json = (await gather(text, name)).join("");
  if (json.trim() === "") return;
  let number = 0;
  const value = parseJson(json, name, "Correct it, or name the file's format with --input-format.");
  for (const item of recordsOf(value, source)) {
    number++;
    yield toFields(item) ?? refuseItem(`Item ${number} of ${name}`);
  }
}

async function* lineRecords(text: AsyncIterable<string>, name: string): AsyncGenerator<Fields> {
  let number = 0;
  for await (const lines of splitLines(text, name)) {
    for (const untrimmed of lines) {
      const place = `Line ${++number} of ${name}`;
      // This also removes the byte-order marks that joining files leaves between records.
      const line = untrimmed.trim();
      if (line === "") continue;
      yield toFields(parseJson(line, place, "Each line must hold one whole record.")) ?? refuseItem(place);
    }
  }
}

function recordsOf(value: unknown, { name, options }: Source): readonly unknown[] {
  if (Array.isArray(value)) return value;
  if (!isObject(value)) return [value];

  const keys = Object.keys(value);
  const listsOf = (isItem: (item: unknown) => boolean) =>
    keys.filter((key) => Array.isArray(value[key]) && value[key].some(isItem));
  const tables = listsOf(isObject);
  const lists = tables.length > 0 ? tables : listsOf((item) => typeof item === "string");

  if (lists.length === 0 || isRecord(value, tables, options)) return [value];
  if (lists.length === 1) return value[lists[0]] as unknown[];
  throw new InputError(
    `${name} holds several lists: ${quoteAll(lists)}. Save the documents' list on its own.`,
  );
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

function toFields(item: unknown): Fields | undefined {
  if (isObject(item)) return item;
  return Array.isArray(item) ? undefined : { text: item };
}

function refuseItem(place: string): never {
  throw new InputError(
    `${place} is an array. Each record must be an object, such as {"text": "…"}, or a string.`,
  );
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
