// What the library hands to the page. It imports nothing, since both Node and the browser compile it.

export type Language = "en" | "zh";

export interface ReportTopic {
  readonly id: number;
  readonly key: string;
  readonly label: string;
  readonly size: number;
  readonly words: readonly { readonly text: string; readonly score: number }[];
  readonly summary: readonly string[];
  /** Rows of the documents, most typical first. */
  readonly typical: readonly number[];
}

/** A column a field, and a row a document. */
export interface ReportDocuments {
  /** How many documents there are. With fewer rows than this, the rows are an even sample. */
  readonly total: number;
  readonly ids: readonly (string | number)[];
  readonly titles: readonly string[];
  readonly texts: readonly string[];
  readonly dates: readonly string[];
  readonly topics: readonly number[];
  readonly confidences: readonly number[];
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

export interface TopicTrend {
  readonly id: number;
  readonly trend: "rising" | "falling" | "steady";
  readonly bursts: readonly number[];
  readonly sizes: readonly number[];
  readonly words: readonly (readonly string[])[];
}

export interface ReportTrends {
  readonly periods: readonly { readonly label: string; readonly size: number }[];
  readonly undated: number;
  readonly topics: readonly TopicTrend[];
}

export interface ReportGroups {
  readonly groups: readonly { readonly label: string; readonly size: number }[];
  readonly topics: readonly Pick<TopicTrend, "id" | "sizes" | "words">[];
}

export interface ReportData {
  readonly title?: string;
  readonly language: Language;
  readonly topics: readonly ReportTopic[];
  readonly documents: ReportDocuments;
  readonly tree?: ReportBranch;
  readonly trends?: ReportTrends;
  readonly groups?: ReportGroups;
}
