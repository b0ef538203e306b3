import { literalPattern, SPACE, WORD } from "./patterns.ts";
import type { PreTokenizerStep } from "./schema.ts";

/** Cuts text into words, which no token spans. */
export type PreTokenizer = (text: string) => string[];

const PUNCTUATION = String.raw`\p{P}!-/:-@\[-\x60{-~`;

const bertWords = matches(`[^${SPACE}${PUNCTUATION}]+|[${PUNCTUATION}]`);
const gptWords = matches(
  String.raw`'(?:[stmd]|re|ve|ll)| ?\p{L}+| ?\p{N}+| ?[^${SPACE}\p{L}\p{N}]+|${SPACE}+(?![^${SPACE}])|${SPACE}+`,
);

export function createPreTokenizer(steps: readonly PreTokenizerStep[]): PreTokenizer {
  if (steps.length === 0) return (text) => [text];
  return steps.map(createStep).reduce((earlier, later) => (text) => {
    const words: string[] = [];
    for (const piece of earlier(text)) {
      for (const word of later(piece)) words.push(word);
    }
    return words;
  });
}

function createStep(step: PreTokenizerStep): PreTokenizer {
  switch (step.type) {
    case "BertPreTokenizer":
      return bertWords;
    case "Whitespace":
      return matches(`[${WORD}]+|[^${WORD}${SPACE}]+`);
    case "WhitespaceSplit":
      return matches(`[^${SPACE}]+`);
    case "Metaspace":
      return metaspace(step);
    case "ByteLevel":
      return (text) => {
        const spaced = step.add_prefix_space && !text.startsWith(" ") ? ` ${text}` : text;
        return (step.use_regex === false ? [spaced] : gptWords(spaced)).map(spellBytes);
      };
  }
}

function matches(source: string): (text: string) => string[] {
  const pattern = new RegExp(source, "gu");
  return (text) => text.match(pattern) ?? [];
}

/** SentencePiece writes a space as a mark that starts the next word. */
function metaspace(step: PreTokenizerStep & { type: "Metaspace" }): PreTokenizer {
  const mark = step.replacement;
  const prepend = step.add_prefix_space !== false && step.prepend_scheme !== "never";
  const beforeMark = new RegExp(`(?=${literalPattern(mark)})`);
  return (text) => {
    const marked = text.includes(" ") ? text.split(" ").join(mark) : text;
    const whole = prepend && !marked.startsWith(mark) ? mark + marked : marked;
    return step.split === false || !marked.includes(mark) ? [whole] : whole.split(beforeMark);
  };
}

/** GPT-2's character for each byte: itself if visible, and otherwise the next from U+0100 on. */
const BYTE_CHARACTERS = ((next = 0x100) =>
  Array.from({ length: 256 }, (_, byte) => {
    const character = String.fromCharCode(byte);
    return /[!-~¡-¬®-ÿ]/.test(character) ? character : String.fromCharCode(next++);
  }))();

function spellBytes(word: string): string {
  if (/^ ?[!-~]*$/.test(word)) return word[0] === " " ? BYTE_CHARACTERS[32] + word.slice(1) : word;
  let spelled = "";
  for (const byte of Buffer.from(word)) spelled += BYTE_CHARACTERS[byte];
  return spelled;
}
