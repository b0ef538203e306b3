import type { Trainable } from "./model.ts";

/** Token ids in two parts. The first sees only itself and is pooled; each token of the second sees what precedes it. */
export interface Sequence {
  readonly ids: readonly number[];
  readonly firstLength: number;
  /** How many of the last ids are blanks, which stand in turn at the second part's positions, and no other token sees. */
  readonly blanks?: number;
}

/** Turns texts into a model's tokens, as its encoder does with documents. */
export class Sequencer {
  /** The special tokens and the prompt that come before a text's own. */
  readonly lead: readonly number[];
  private readonly model: Trainable;
  private readonly promptLength: number;

  constructor(model: Trainable) {
    this.model = model;
    const prompt = this.encode(model.config.prompts.document.trimEnd());
    this.promptLength = prompt.length;
    this.lead = [...model.tokenizer.before, ...prompt];
  }

  /** The most tokens of text in a sequence of one part. */
  get room(): number {
    return this.model.architecture.maxTokens - this.lead.length - this.model.tokenizer.after.length;
  }

  /** The most tokens of text in each part of a sequence of two. */
  get roomInPair(): number {
    return Math.floor((this.room - this.model.tokenizer.after.length) / 2);
  }

  /** How many leading tokens pooling leaves out. */
  get skipped(): number {
    return this.model.config.poolsPrompt || this.promptLength === 0 ? 0 : this.lead.length;
  }

  tokensOf(text: string): number[] {
    return this.encode(this.model.config.prompts.document + text).slice(this.promptLength);
  }

  sequence(first: readonly number[], second?: readonly number[]): Sequence {
    const { after } = this.model.tokenizer;
    const ids = [...this.lead, ...first, ...after];
    return { ids: second ? [...ids, ...second, ...after] : ids, firstLength: ids.length };
  }

  /** A pair with a blank for each token of the second part, in which to predict that token. */
  withBlanks(first: readonly number[], second: readonly number[], blank: number): Sequence {
    const { ids, firstLength } = this.sequence(first);
    const blanks = second.length + 1;
    return { ids: [...ids, ...second, ...Array<number>(blanks).fill(blank)], firstLength, blanks };
  }

  private encode(text: string): number[] {
    return this.model.tokenizer.encode(this.model.config.lowerCase ? text.toLowerCase() : text);
  }
}
