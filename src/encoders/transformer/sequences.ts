import { InputError } from "../../core/errors.ts";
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
  /** For each text, whether it lost its end. */
  readonly isCut: boolean[];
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
  if (prompt && 2 * promptIds.length > reading.maxTokens)
    throw new InputError("transformer.longPrompt", { tokens: reading.maxTokens });
  const room = Math.max(1, reading.maxTokens - lead.length - subwords.after.length);

  const isCut: boolean[] = [];
  const chunks = texts.map((text) => {
    // The prompt's last space belongs to the text's first token, so they are read together.
    const all = encode(prompt + text).slice(promptIds.length);
    const ids = reading.cut ? all.slice(0, room) : all;
    isCut.push(ids.length < all.length);
    const count = Math.ceil(ids.length / room) || 1;
    const boundary = (chunk: number) => Math.ceil((ids.length * chunk) / count);
    return Array.from({ length: count }, (_, chunk) =>
      Int32Array.from([...lead, ...ids.slice(boundary(chunk), boundary(chunk + 1)), ...subwords.after]),
    );
  });
  // As sentence-transformers counts it, with a last space that some tokenizers make a token of.
  const promptLength = prompt ? subwords.before.length + encode(prompt).length : 0;
  return { chunks, isCut, promptLength };
}

export const tokenizing = { module: import.meta.url, run: toSequences };
