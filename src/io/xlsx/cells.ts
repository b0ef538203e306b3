/** What the cells of a workbook hold. */
import { Parser } from "htmlparser2";
import { format as show } from "numfmt";
import { exactNumber } from "../tables/table.ts";
import { dateWriter, serialOf } from "./dates.ts";
import type { Attributes } from "./workbook.ts";

interface Listener {
  onOpen?(tag: string, attributes: Attributes): void;
  /** Called at the end of each cell or shared string, with its text. */
  onValue(text: string): void;
}

export interface TypedCell {
  readonly value: unknown;
  /** For a number or a date that has one. */
  readonly format?: string;
  readonly shown?: () => string;
}

/** XML reads every line ending as LF. Excel writes what XML cannot hold as _x001B_. */
const ESCAPED = /\r\n?|_x([\da-f]{4})_/gi;
const DAYS_TO_1904 = 1462;

export function scanCells(xml: string, { onOpen, onValue }: Listener): void {
  let [value, isValue, isPhonetic] = ["", false, false];
  const onopentag = (tag: string, attributes: Attributes) => {
    isValue = tag === "v" || (tag === "t" && !isPhonetic);
    isPhonetic ||= tag === "rPh";
    onOpen?.(tag, attributes);
  };
  const ontext = (text: string) => {
    if (isValue) value += text;
  };
  const onclosetag = (tag: string) => {
    isValue = false;
    isPhonetic &&= tag !== "rPh";
    if (tag !== "c" && tag !== "si") return;
    onValue(value.replace(ESCAPED, (_, code = "a") => String.fromCharCode(Number.parseInt(code, 16))));
    value = "";
  };
  new Parser({ onopentag, ontext, onclosetag }, { xmlMode: true }).end(xml);
}

export type CellReader = (text: string, attributes: Attributes) => TypedCell;

/** `formats` has the number format of each style. */
export function cellReader(sharedStrings: string, formats: readonly string[], is1904: boolean): CellReader {
  const strings: string[] = [];
  scanCells(sharedStrings, { onValue: (string) => strings.push(string) });
  const styles = formats.map((format) => {
    if (/^(?:general|@)$/i.test(format)) return undefined;
    // Excel keeps the id 007 as 7 with the format "000".
    return { format, isPadded: /^0{2,30}$/.test(format), writeDate: dateWriter(format, is1904) };
  });

  return (text, { t: type = "n", s = "0" }) => {
    if (type === "s") return { value: strings[Number.parseInt(text, 10)] ?? "" };
    if (type === "b") return { value: /1|true/i.test(text) };
    const style = styles[Number(s)];
    const number = type === "d" && style ? serialOf(text, is1904)?.value : Number(text);
    if (text === "" || /str|e/i.test(type) || number === undefined || !Number.isFinite(number))
      return { value: text };
    const plain = /^-?\d+$/.test(text) ? exactNumber(text) : number;
    if (!style) return { value: plain };
    const { format, isPadded, writeDate } = style;
    const shown = () => show(format, number + (writeDate && is1904 ? DAYS_TO_1904 : 0), { throws: false });
    return { value: isPadded ? shown() : (writeDate?.(number) ?? plain), format, shown };
  };
}
