// What the library hands to the page. Both Node and the browser compile it.
import type { Period } from "../text/dates/calendar.ts";
import type { Categories } from "../topics/views/statistics/column.ts";

export type Language = "en" | "zh";

export interface ReportTopic {
  readonly id: number;
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  readonly size: number;
  readonly words: readonly { readonly text: string; readonly score: number }[];
  readonly summary: readonly string[];
  /** Rows of the documents, most typical first. */
  readonly typical: readonly number[];
  /** Rows of all the documents that mention it. */
  readonly members: readonly number[];
  readonly stability?: number;
}

/** Its offsets count through the title, a line break and the text. */
export type Passage = readonly [topic: number, start: number, end: number, confidence: number];

/** The documents that can be read: a column a field, and a row a document. */
export interface ReportDocuments {
  /** How many documents count. If the lists here are shorter, they are a sample, and the other rows follow them. */
  readonly total: number;
  /** Each row's index among the analysis's documents, of which `where` may have left some out. */
  readonly indices: readonly number[];
  readonly ids: readonly (string | number)[];
  readonly titles: readonly string[];
  readonly texts: readonly string[];
  readonly dates: readonly string[];
  readonly topics: readonly number[];
  readonly confidences: readonly number[];
  /** Present if topics were given to passages. */
  readonly passages?: readonly (readonly Passage[])[];
  /** An x and a y each, from 0 to 1; -1 for a document that is not on the map. */
  readonly positions: readonly number[];
  /** The rows whose texts were cut to `longestText` characters. */
  readonly shortened: readonly number[];
  readonly longestText: number;
}

export interface ReportBranch {
  readonly label: string;
  readonly size: number;
  readonly topics: readonly number[];
  readonly children: readonly ReportBranch[];
  readonly similarity: number;
}

/** A broad topic over several of the topics. */
export interface ReportParent {
  readonly label: string;
  readonly topics: readonly number[];
}

/** By topic, then by period or group. */
export type SliceWords = readonly (readonly (readonly string[])[])[];

export interface ReportTrends {
  readonly period: Period;
  readonly labels: readonly string[];
  /** Each document's index in `labels`, or -1. */
  readonly places: readonly number[];
  readonly words: SliceWords;
  /** The column within whose groups they are judged at first. */
  readonly within?: string;
}

export interface ReportColumn extends Categories {
  readonly name: string;
}

/** The page works out every figure from these rows, so that all of them follow its filters. */
export interface ReportData {
  readonly title?: string;
  readonly language: Language;
  /** The conditions that chose these documents from among more. */
  readonly where?: readonly string[];
  readonly topics: readonly ReportTopic[];
  readonly documents: ReportDocuments;
  readonly tree?: ReportBranch;
  readonly parents?: readonly ReportParent[];
  readonly trends?: ReportTrends;
  /** What the documents can be filtered and compared by. */
  readonly columns: readonly ReportColumn[];
  /** The column that they are compared by at first. */
  readonly groups?: { readonly name: string; readonly words: SliceWords };
  /** The names of the columns that are measures. */
  readonly measures: readonly string[];
}
