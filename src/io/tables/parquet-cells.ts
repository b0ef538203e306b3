/** Parquet's values as JSON can hold them. The library would round decimals and times, and drop their zones. */
import { isUtf8 } from "node:buffer";
import type { Field } from "@uwdata/flechette";
import type { FileMetaData, SchemaElement } from "hyparquet";
import { exactNumber } from "./table.ts";

type Reader = (value: never) => unknown;

const NANOSECONDS = { SECONDS: 10n ** 9n, MILLIS: 10n ** 6n, MICROS: 10n ** 3n, NANOS: 1n };
const ARROW_DURATION = 18;
const DAY = 86_400n * NANOSECONDS.SECONDS;

/** Takes from each element the annotation that we interpret ourselves, so that the library gives raw values. */
export async function cellReaders(elements: SchemaElement[], metadata: FileMetaData) {
  const arrow = elements.some(({ type }) => type === "INT64" || type === "INT96")
    ? await arrowFields(metadata)
    : [];
  return elements.map((element): ((value: unknown) => unknown) => {
    const read = readerOf(
      element,
      arrow.find(({ name }) => name === element.name),
    );
    if (!read) return jsonSafe;
    Object.assign(element, { converted_type: undefined, logical_type: undefined });
    return (value) => (value === null || value === undefined ? null : read(value as never));
  });
}

/** Zones, durations and pandas' periods stand only in the schema that Arrow's writers add. */
async function arrowFields({ key_value_metadata: entries }: FileMetaData): Promise<Field[]> {
  const schema = entries?.find(({ key }) => key === "ARROW:schema")?.value;
  if (!schema) return [];
  return (await import("@uwdata/flechette")).tableFromIPC(new Uint8Array(Buffer.from(schema, "base64")))
    .schema.fields;
}

function readerOf(element: SchemaElement, field?: Field): Reader | undefined {
  const { type, converted_type: converted = "", logical_type: logical, scale = 0 } = element;
  const kind = `${logical?.type ?? converted}_`;
  const unit =
    logical && "unit" in logical ? logical.unit : converted.endsWith("MILLIS") ? "MILLIS" : "MICROS";
  const arrow: { typeId?: number; unit?: number; timezone?: string | null } = field?.type ?? {};
  const frequency = /"freq": ?"([\w-]+)/.exec(field?.metadata?.get("ARROW:extension:metadata") ?? "")?.[1];

  if (kind === "DECIMAL_") return (value: Uint8Array | number | bigint) => decimal(value, scale);
  if (kind === "DATE_") return (days: number) => timestamp(BigInt(days) * DAY).slice(0, -9);
  if (kind.startsWith("TIME_")) return (count: bigint) => clock(BigInt(count) * NANOSECONDS[unit]);
  if (kind.startsWith("TIMESTAMP_")) {
    const isInstant = logical?.type !== "TIMESTAMP" || logical.isAdjustedToUTC;
    const write = isInstant ? zoned(arrow.timezone ?? "UTC") : timestamp;
    return (count: bigint) => write(count * NANOSECONDS[unit]);
  }
  if (type === "INT96") {
    const write = arrow.timezone ? zoned(arrow.timezone) : timestamp;
    return (date: Date) => write(BigInt(date.getTime()) * NANOSECONDS.MILLIS);
  }
  if (arrow.typeId === ARROW_DURATION)
    return (count: bigint) => duration(count * Object.values(NANOSECONDS)[arrow.unit ?? 0]);
  if (frequency && type === "INT64") return (ordinal: bigint) => period(Number(ordinal), frequency);
  // The fewest digits that give the same single-precision number: 0.1, not 0.10000000149.
  if (type === "FLOAT")
    return (x: number) =>
      jsonSafe([6, 7, 8, 9].map((n) => +x.toPrecision(n)).find((y) => Math.fround(y) === x));
  return undefined;
}

function jsonSafe(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number" && !Number.isFinite(value))
    return value > 0 ? "inf" : value < 0 ? "-inf" : null;
  if (typeof value !== "object" || value === null) return value ?? null;
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Uint8Array) return Buffer.from(value).toString(isUtf8(value) ? "utf8" : "base64");
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, jsonSafe);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, jsonSafe(item)]));
}

function decimal(value: Uint8Array | number | bigint, scale: number): number | string {
  const whole =
    typeof value === "object"
      ? BigInt.asIntN(8 * value.length, BigInt(`0x0${Buffer.from(value).toString("hex")}`))
      : value;
  const digits = String(whole)
    .replace("-", "")
    .padStart(scale + 1, "0");
  const fraction = scale > 0 ? `.${digits.slice(-scale)}` : "";
  return exactNumber(`${whole < 0 ? "-" : ""}${digits.slice(0, digits.length - scale)}${fraction}`);
}

/** The nanoseconds since the start of the day. */
const ofDay = (time: bigint) => ((time % DAY) + DAY) % DAY;

function clock(time: bigint): string {
  const fraction = `.${String(time % NANOSECONDS.SECONDS).padStart(9, "0")}`.replace(/\.?(?:000)+$/, "");
  return new Date(Number(time / NANOSECONDS.MILLIS)).toJSON().slice(11, 19) + fraction;
}

function timestamp(time: bigint): string {
  const day = new Date(Number((time - ofDay(time)) / NANOSECONDS.MILLIS));
  return `${day.toJSON()?.split("T")[0]} ${clock(ofDay(time))}`;
}

function duration(time: bigint): string {
  return `${(time - ofDay(time)) / DAY} days ${time < 0n ? "+" : ""}${clock(ofDay(time))}`;
}

/** Writes instants as the clocks of a zone show them, with the offset. */
function zoned(timeZone: string): (time: bigint) => string {
  const isFixed = /^[+-]/.test(timeZone) || timeZone === "UTC";
  const names = isFixed ? undefined : new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  return (time) => {
    const zone = names?.format(Number(time / NANOSECONDS.MILLIS)) ?? timeZone;
    const [offset, sign, hours, minutes] = /([+-])(\d\d):(\d\d)/.exec(zone) ?? ["+00:00", "", 0, 0];
    return timestamp(time + BigInt(`${sign}${60 * +hours + +minutes}`) * 60n * NANOSECONDS.SECONDS) + offset;
  };
}

/** pandas counts periods from 1970. */
function period(ordinal: number, frequency: string): string | number {
  const start = (months: number, minutes = 0) =>
    new Date(Date.UTC(1970, months, 1, 0, minutes)).toJSON() ?? "";
  const day = (days: number) => start(0, 1440 * days).slice(0, 10);
  const minute = (minutes: number) => start(0, minutes).slice(0, 16).replace("T", " ");
  if (/^[AY]\b/.test(frequency)) return String(1970 + ordinal);
  if (/^Q\b/.test(frequency)) return `${start(3 * ordinal).slice(0, 4)}Q${(ordinal & 3) + 1}`;
  if (frequency === "M") return start(ordinal).slice(0, 7);
  if (frequency === "W-SUN") return `${day(7 * ordinal - 10)}/${day(7 * ordinal - 4)}`;
  if (/^(?:h|H|min|T)$/.test(frequency)) return minute(/h/i.test(frequency) ? 60 * ordinal : ordinal);
  return frequency === "D" ? day(ordinal) : ordinal;
}
