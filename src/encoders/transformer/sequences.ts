import {
  createTokenizer,
  type SubwordTokenizer,
  type TokenizerDefinition,
} from "../../text/subwords/tokenizer.ts";

/** How texts become sequences of token ids. */
export interface Reading {
  /** The tokenizer's definition as JSON, in shared memory, since it can be many megabytes. */
  readonly tokenizer: Uint8Array;
  readonly maxTokens: number;
  readonly lowerCase: boolean;
  readonly cut: boolean;
}

export interface Sequences {
  /** For each text, its chunks, each with special tokens and the prompt. */
  readonly chunks: Int32Array[][];
  /** How many texts lost their end. */
  readonly cutTexts: number;
  /** How many tokens of each chunk come before the text's own, if there is a prompt. */
  readonly promptLength: number;
}

let tokenizer: Promise<SubwordTokenizer> | undefined;

export function shareDefinition(definition: TokenizerDefinition): Uint8Array {
  const json = JSON.stringify(definition);
  const bytes = Buffer.from(new SharedArrayBuffer(Buffer.byteLength(json)));
  bytes.write(json);
  return bytes;
}

/** Runs in a transformer's own workers. A text that is too long is covered by chunks of equal length. */
export async function toSequences(task: {
  reading: Reading;
  prompt: string;
  texts: readonly string[];
}): Promise<Sequences> {
  const { reading, prompt, texts } = task;
  tokenizer ??= createTokenizer(JSON.parse(new TextDecoder().decode(reading.tokenizer)));
  const subwords = await tokenizer;
  const encode = (text: string) => subwords.encode(reading.lowerCase ? text.toLowerCase() : text);
  const promptIds = prompt ? encode(prompt.trimEnd()) : [];
  const lead = [...subwords.before, ...promptIds];
  const room = Math.max(1, reading.maxTokens - lead.length - subwords.after.length);

  let cutTexts = 0;
  const chunks = texts.map((text) => {
    // The prompt's last space belongs to the text's first token, so they are read together.
    const all = encode(prompt + text).slice(promptIds.length);
    const ids = reading.cut ? all.slice(0, room) : all;
    if (ids.length < all.length) cutTexts++;
    const count = Math.ceil(ids.length / room) || 1;
    const boundary = (chunk: number) => Math.ceil((ids.length * chunk) / count);
    return Array.from({ length: count }, (_, chunk) =>
      Int32Array.from([...lead, ...ids.slice(boundary(chunk), boundary(chunk + 1)), ...subwords.after]),
    );
  });
  return { chunks, cutTexts, promptLength: prompt ? lead.length : 0 };
}

export const tokenizing = { module: import.meta.url, run: toSequences };
