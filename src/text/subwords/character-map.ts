import { InputError } from "../../core/errors.ts";

const CONTROL = String.raw`\p{Cc}\p{Zl}\p{Zp}\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff0-\ufffb`;
const PREPEND = String.raw`\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u0d4e`;
const EXTEND = String.raw`\p{Grapheme_Extend}\p{Mc}\p{Emoji_Modifier}\u200d\u0e33\u0eb3`;

/** Graphemes of several characters, as far as they matter here. `Intl.Segmenter` is quadratic on Node 20. */
const CLUSTER = String.raw`\r\n|[${PREPEND}]?[^${CONTROL}][${EXTEND}]+`;

/**
 * SentencePiece's normalization, from its compiled table. We follow the Rust library, quirks included: a grapheme
 * of under six bytes is replaced whole by its first match, and a longer one character by character.
 */
export function characterMap(base64: string): (text: string) => string {
  const lookUp = readTable(Buffer.from(base64, "base64"));
  const known = new Map<string, string>();

  function mapCharacter(character: string): string {
    let mapped = known.get(character);
    if (mapped === undefined) {
      mapped = lookUp(character) ?? character;
      known.set(character, mapped);
    }
    return mapped;
  }

  function mapGrapheme(grapheme: string): string {
    if (grapheme.length === 1) return mapCharacter(grapheme);
    const whole = Buffer.byteLength(grapheme) < 6 ? lookUp(grapheme) : undefined;
    return whole ?? Array.from(grapheme, mapCharacter).join("");
  }

  // Most text is in blocks that the table leaves alone, and so need not be visited.
  const untouched = [" ~", "\u4e00\u9fff"].filter((range) => {
    for (let code = range.charCodeAt(0); code <= range.charCodeAt(1); code++) {
      if (lookUp(String.fromCharCode(code)) !== undefined) return false;
    }
    return true;
  });
  const other = `[^${untouched.map(([first, last]) => `${first}-${last}`).join("")}]`;
  const anyOther = new RegExp(other);
  const graphemes = new RegExp(`${CLUSTER}|${other}`, "gu");
  return (text) => (anyOther.test(text) ? text.replace(graphemes, mapGrapheme) : text);
}

/** The table is a Darts-clone double-array trie over UTF-8, then the replacements, each ended by a zero. */
function readTable(table: Buffer): (text: string) => string | undefined {
  const trieBytes = table.length >= 4 ? table.readUInt32LE() : table.length;
  if (trieBytes + 4 > table.length) {
    throw new InputError("text.tokenizerCharacterMap");
  }
  const units = Uint32Array.from({ length: trieBytes >>> 2 }, (_, index) =>
    table.readUInt32LE(4 + 4 * index),
  );
  const replacements = table.subarray(4 + trieBytes);
  const offsetOf = (unit: number) => (unit >>> 10) << ((unit & 0x200) >>> 6);

  return (text) => {
    let node = offsetOf(units[0]);
    for (const byte of Buffer.from(text)) {
      const unit = units[node ^ byte];
      if (byte === 0 || (unit & 0x800000ff) !== byte) return undefined;
      node ^= byte ^ offsetOf(unit);
      if (unit & 0x100) {
        const start = units[node] & 0x7fffffff;
        return replacements.toString("utf8", start, replacements.indexOf(0, start));
      }
    }
    return undefined;
  };
}
