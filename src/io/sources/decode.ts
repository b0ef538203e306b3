import { isUtf8 } from "node:buffer";
import { InputError } from "../../core/errors.ts";
import { message } from "../../core/messages/message.ts";
import { countOf } from "./lines.ts";
import { peekBytes } from "./peek.ts";
import type { Source } from "./source.ts";

const DETECTED = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "windows-1252"];
export const SAMPLE_BYTES = 1 << 20;
/** What a decoder puts for bytes that spell nothing. */
const DAMAGE = "\ufffd";
/** A cut spoils one character, of up to three bytes. More together are text in another encoding. */
const DENSE_DAMAGE = /(?:\ufffd[^\n,;\t"]?){4}/;

/** Decodes text in the encoding that the user named, or else the one detected. */
export async function* decodeText(source: Source): AsyncGenerator<string> {
  const [sample, bytes] = await peekBytes(source.bytes, SAMPLE_BYTES);
  yield* decode({ ...source, bytes }, source.options.encoding ?? (await detectEncoding(sample, source)));
}

/** JSON is UTF-8 by definition, so nothing is guessed. */
export function decodeJson(source: Source): AsyncGenerator<string> {
  return decode(source, source.options.encoding ?? "utf-8");
}

async function* decode({ bytes, name, options, note }: Source, encoding: string): AsyncGenerator<string> {
  const decoder = await decoderFor(encoding);
  let line = 1;
  function checked(text: string, chunk?: Buffer): string {
    // Some files hold the replacement character itself, from an earlier accident.
    if (text.includes(DAMAGE) && !chunk?.includes(DAMAGE)) {
      const dense = text.search(DENSE_DAMAGE);
      const before = text.slice(0, dense < 0 ? text.indexOf(DAMAGE) : dense);
      const place = { name, encoding, line: line + countOf("\n", before) };
      const isWrong = chunk && !options.encoding && (dense >= 0 || !isMostlyIntact(text));
      if (isWrong) throw new InputError("files.wrongEncoding", place);
      note(message("files.damagedCharacter", place), `damage in ${name}`);
    }
    line += countOf("\n", text);
    return text;
  }
  for await (const chunk of bytes) yield checked(decoder.write(chunk), chunk);
  yield checked(decoder.end() ?? "");
}

export async function decoderFor(encoding: string) {
  if (encoding === "utf-8") {
    const decoder = new TextDecoder();
    return { write: (bytes: Buffer) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
  }
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(encoding)) return iconv.getDecoder(encoding);
  throw new InputError("files.unknownEncoding", { encoding });
}

export async function detectEncoding(sample: Buffer, { name, note }: Pick<Source, "name" | "note">) {
  // Detectors rule UTF-8 out at one bad byte. Zeros may be the upper halves of UTF-16.
  const asUtf8 = () => new TextDecoder().decode(sample, { stream: true });
  if (!sample.includes(0) && (isUtf8(sample) || isMostlyIntact(asUtf8()))) return "utf-8";
  const { chardet } = await import("jschardet");
  const detect = (bytes: Buffer) =>
    chardet.detect(bytes, { maxBytes: SAMPLE_BYTES - 1, includeEncodings: DETECTED }).encoding;
  let encoding = detect(sample);
  if (!encoding || /1252/.test(encoding)) encoding = detect(withoutCutLines(sample)) ?? encoding;
  // The detector calls both byte orders "UTF-16", which the decoder takes for little-endian.
  if (encoding === "UTF-16" && sample[0] === 0xfe) return "utf-16be";
  if (encoding && !/^utf/i.test(encoding)) note(message("files.encoding", { name, encoding }), encoding);
  return encoding ?? "utf-8";
}

/** One cut character rules out GBK and Big5 too, which pair their bytes alike. */
function withoutCutLines(sample: Buffer): Buffer {
  const lines = sample
    .toString("latin1")
    .split("\n")
    .filter((line) => /[\x80-\xff]/.test(line));
  const whole = lines.filter((line) => !/[\x80-\xff]/.test(line.replace(/[\x81-\xfe][0-9@-\xfe]/g, "")));
  return whole.length > 0.7 * lines.length ? Buffer.from(whole.join("\n"), "latin1") : sample;
}

/** Beyond ASCII, bytes in the wrong encoding spell fewer characters than they spoil. */
function isMostlyIntact(text: string): boolean {
  const damaged = countOf(DAMAGE, text);
  return damaged === 0 || text.replace(/\p{ASCII}+/gu, "").length > 2 * damaged;
}
