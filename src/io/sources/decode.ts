import { isUtf8 } from "node:buffer";
import { InputError } from "../../core/errors.ts";
import { peekBytes } from "./peek.ts";
import type { Source } from "./source.ts";

const DETECTED = ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "windows-1252"];
const DETECTED_BYTES = 1 << 20;
/** A byte more than the detector reads tells it that a character may be cut off at the end. */
export const SAMPLE_BYTES = DETECTED_BYTES + 1;

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

/** Decodes text in the encoding that the user named, or else the one detected. */
export async function* decodeText(source: Source): AsyncGenerator<string> {
  const [sample, bytes] = await peekBytes(source.bytes, SAMPLE_BYTES);
  const encoding = source.options.encoding ?? (await detectEncoding(sample, source));
  yield* decode({ ...source, bytes }, encoding);
}

/** JSON is UTF-8 by definition, so nothing is guessed. */
export function decodeJson(source: Source): AsyncGenerator<string> {
  return decode(source, source.options.encoding ?? "utf-8");
}

async function* decode({ bytes, name, options }: Source, encoding: string): AsyncGenerator<string> {
  // Bytes that contradict a guess must not pass as garbled text.
  const decoder = await decoderFor(encoding, options.encoding === undefined);
  try {
    for await (const chunk of bytes) yield decoder.write(chunk);
    yield decoder.end() ?? "";
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new InputError(
      `${name} has bytes that are not ${encoding} text. Name its encoding with --encoding, or save it as UTF-8.`,
    );
  }
}

async function decoderFor(encoding: string, fatal: boolean): Promise<Decoder> {
  if (encoding === "utf-8") {
    const decoder = new TextDecoder(encoding, { fatal });
    return { write: (bytes) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
  }
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(encoding)) return iconv.getDecoder(encoding, { fatal });
  throw new InputError(`Unknown encoding "${encoding}". Give --encoding a name such as utf-8, gbk or big5.`);
}

async function detectEncoding(sample: Buffer, { name, note }: Source): Promise<string> {
  // Loading the detector takes longer than a short job does. Zeros may be the upper halves of UTF-16.
  if (isUtf8(sample) && !sample.includes(0)) return "utf-8";
  const { chardet } = await import("jschardet");
  const { encoding } = chardet.detect(sample, { maxBytes: DETECTED_BYTES, includeEncodings: DETECTED });
  // The detector calls both byte orders "UTF-16", which the decoder takes for little-endian.
  if (encoding === "UTF-16" && sample[0] === 0xfe) return "utf-16be";
  // What follows an ASCII sample need not be ASCII, and the detector has no answer for "BMW…", a bitmap's start.
  if (encoding === "ascii" || encoding === null) return "utf-8";
  if (!/^utf/i.test(encoding)) note(`Read ${name} as ${encoding}. If it is not, pass --encoding.`, encoding);
  return encoding;
}
