import { InputError } from "../core/errors.ts";
import { errorCode } from "./messages.ts";
import { peekBytes } from "./peek.ts";
import type { Source } from "./source.ts";

const DETECTED = ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "windows-1252"];
const DETECTED_BYTES = 1 << 20;
/** A byte more than the detector reads tells it that a character may be cut off at the end. */
export const SAMPLE_BYTES = DETECTED_BYTES + 1;

/** Decodes text in the encoding that the user named, or else the one detected. */
export async function* decodeText(source: Source): AsyncGenerator<string> {
  const { default: iconv } = await import("iconv-lite");
  const [sample, bytes] = await peekBytes(source.bytes, SAMPLE_BYTES);
  const named = source.options.encoding;
  const encoding = named ?? (await detectEncoding(sample, source));
  if (!iconv.encodingExists(encoding)) {
    throw new InputError(
      `Unknown encoding "${encoding}". Give --encoding a name such as utf-8, gbk or big5.`,
    );
  }

  // Bytes that contradict a guess must not pass as garbled text.
  const decoder = iconv.getDecoder(encoding, { fatal: named === undefined });
  try {
    for await (const chunk of bytes) yield decoder.write(chunk);
    yield decoder.end() ?? "";
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new InputError(
      `${source.name} has bytes that are not ${encoding} text. Name its encoding with --encoding, or save it in a supported format.`,
    );
  }
}

async function detectEncoding(sample: Buffer, { name, note }: Source): Promise<string> {
  const { chardet } = await import("jschardet");
  const { encoding } = chardet.detect(sample, { maxBytes: DETECTED_BYTES, includeEncodings: DETECTED });
  // The detector calls both byte orders "UTF-16", which the decoder takes for little-endian.
  if (encoding === "UTF-16" && sample[0] === 0xfe) {
    throw new InputError(`${name} is big-endian UTF-16. Pass --encoding utf-16be, or save it as UTF-8.`);
  }
  // What follows an ASCII sample need not be ASCII, and the detector has no answer for "BMW…", a bitmap's start.
  if (encoding === "ascii" || encoding === null) return "utf-8";
  if (!/^utf/i.test(encoding)) note(`Read ${name} as ${encoding}. If it is not, pass --encoding.`, encoding);
  return encoding;
}

/** Decodes JSON, which is UTF-8 by definition. */
export async function* decodeUtf8({ bytes, name }: Source): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    if (errorCode(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw new InputError(`${name} is not valid UTF-8, which JSON must be. Save it as UTF-8.`);
  }
}
