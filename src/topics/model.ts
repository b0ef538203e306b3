import type { TextOptions } from "../text/options.ts";
import type { EncoderHandle } from "./assign/encoder-handle.ts";
import type { Memory } from "./assign/memory.ts";
import type { Scorer } from "./assign/scorer.ts";
import type { Space } from "./assign/space.ts";
import type { Code } from "./coding/codebook.ts";
import type { EditLog } from "./edit/log.ts";
import type { TopicWord } from "./name/describe.ts";

export interface ModelTopic {
  /** Its place among the topics, which an edit may change. */
  readonly id: number;
  /** Stays with the topic through edits and updates. */
  readonly key: string;
  /** How many documents have it. */
  readonly size: number;
  readonly label: string;
  /** Who gave the label, if wenmai did not. */
  readonly namedBy?: "user" | "codebook" | "namer";
  readonly description?: string;
  /** Set if the description has a word that only one document has. A model is saved without such a description. */
  readonly quotesDocument?: true;
  /** From 0 to 1: how much of it comes back when the search for topics is repeated. Only a topic that search found has one. */
  readonly stability?: number;
  /** Best first. */
  readonly words: TopicWord[];
}

/** Topics that new documents can be assigned to. It holds no sentence of the documents that it learnt from. */
export interface TopicModel extends Scorer {
  readonly topics: readonly ModelTopic[];
  /** How many keys have been given out, so that none is given twice. */
  readonly keysUsed: number;
  /** Set if each passage of a document gets a topic of its own. */
  readonly unit?: "passage";
  readonly textOptions: TextOptions;
  readonly space: Space;
  /** An encoder other than the built-in ones. */
  readonly encoder?: EncoderHandle;
  /** The user's codes. Each has the profile in its own place. */
  readonly codebook?: readonly Code[];
  readonly memory: Memory;
  /** The edits made to the model on its own. Those of an analysis are kept there. */
  readonly edits?: EditLog<Pick<TopicModel, "topics" | "owners">>;
}

export const keyOf = (number: number) => `t${number}`;

/** Callers may have sorted their list of topics. */
export const inIdOrder = <T extends ModelTopic>(topics: readonly T[]) =>
  topics.toSorted((a, b) => a.id - b.id);
