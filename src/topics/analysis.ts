import type { Vectors } from "../core/vectors.ts";
import type { Document } from "../text/document.ts";
import type { EditLog } from "./edit/log.ts";
import type { ModelTopic, TopicModel } from "./model.ts";
import type { TopicSettings } from "./options.ts";
import type { Measures } from "./views/statistics/means.ts";

export interface Topic extends ModelTopic {
  /** A sentence or two from its typical documents. */
  readonly summary: string[];
  /** The ids of the documents nearest its centre, nearest first. */
  readonly typicalDocuments: (string | number)[];
  /** Present if `measure` named any columns. */
  readonly measures?: Measures;
}

export interface Verdict {
  /** -1 for no topic. */
  readonly topic: number;
  /** From 0 to 1: how clearly this topic fits better than the others. */
  readonly confidence: number;
}

/** A stretch of a document's text, or of its title. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly field?: "title";
}

export interface Mention extends Verdict, Stretch {}

export interface TopicAssignment extends Verdict {
  readonly id: string | number;
  /** Where passages get topics: those that have one. The document's own topic is the one that they say most about. */
  readonly mentions?: Mention[];
  /** Set if `where` left the document out of the analysis. */
  readonly excluded?: true;
}

export interface Passage extends Stretch {
  /** The index of its document. */
  readonly document: number;
}

/** Who gave a text its topic. */
export const BY = { scorer: 0, method: 1, user: 2 } as const;

/** A row for each text that gets a topic: each document, or else each passage. */
export interface Assignments {
  readonly topics: Int32Array;
  readonly confidences: Float32Array;
  /** The profile that learnt from it, or -1. */
  readonly profiles: Int32Array;
  /** One of `BY`. */
  readonly by: Int32Array;
}

/** What an edit changes, and undoing it restores. */
export interface AnalysisState {
  /** By decreasing size. */
  readonly topics: Topic[];
  readonly owners: readonly number[];
  readonly assignments: Assignments;
  /** By topic key, the best terms as a method such as LDA ranks them. */
  readonly methodTerms?: Readonly<Record<string, readonly string[]>>;
}

/** Documents with their topics. It is plain data, from which every edit and view works. */
export interface Analysis extends Omit<AnalysisState, "owners"> {
  /** One for every document, in the order given. */
  readonly documents: TopicAssignment[];
  readonly model: TopicModel;
  /** The documents as they were given. */
  readonly inputs: readonly Document[];
  /** The indices of those that `where` left out. */
  readonly excluded?: readonly number[];
  readonly passages?: readonly Passage[];
  /** A row a text, if they were given or came from an encoder. The model makes any others again. */
  readonly vectors?: Vectors;
  readonly settings: Pick<TopicSettings, "method" | "preset" | "words" | "seed" | "measure" | "where">;
  readonly edits: EditLog<AnalysisState>;
}

export const roundedConfidence = (confidence: number) => Math.round(confidence * 1e4) / 1e4;
