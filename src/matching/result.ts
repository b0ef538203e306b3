/** What matching returns: plain data, which pages import too. */
import type { Span } from "../text/span.ts";

export interface Sentence extends Span {
  /** Set when the offsets are into the title, not the text. */
  readonly inTitle?: true;
}

/** "opening" holds each article's title or first sentence, and "rest" the sentences that have no keyword. */
export type ConceptKind = "keywords" | "opening" | "rest";

export interface Concept {
  readonly kind: ConceptKind;
  readonly keywords: string[];
  /** Its share of what the articles are about. The weights sum to 1. */
  readonly weight: number;
  /** The TF-IDF cosine of the two articles' sentences; 0 if only one has any. */
  readonly agreement: number;
  readonly a: Sentence[];
  readonly b: Sentence[];
}

/** An edge between two items of a list, by their indices. */
export interface Link {
  readonly source: number;
  readonly target: number;
  readonly weight: number;
}

/** What both articles mention, and what only `a` or only `b` does. */
export interface Mentions {
  readonly both: string[];
  readonly a: string[];
  readonly b: string[];
}

/** Where an article mentions a fact, perhaps in other words: "2 July" for "July 2". */
export interface Mark extends Omit<Sentence, "text"> {
  /** As it is listed. */
  readonly fact: string;
}

export interface PairMatch {
  /** The probability that the articles report the same event or story. */
  readonly score: number;
  readonly match: boolean;
  /** The weightiest first. */
  readonly concepts: Concept[];
  /** Each concept's strongest edges. */
  readonly links: Link[];
  readonly facts: Readonly<Record<"names" | "numbers" | "dates", Mentions>>;
  readonly marks: Readonly<Record<"a" | "b", Mark[]>>;
}

interface Described {
  /** Its place in the list. In a feed it never changes. */
  readonly id: number;
  /** How many articles it has. */
  readonly size: number;
  readonly label: string;
  readonly keywords: string[];
  /** Of its earliest and latest documents, if any has a date. */
  readonly firstDate?: string;
  readonly lastDate?: string;
}

export interface NewsEvent extends Described {
  /** The index of the document that stands for it, and gives it its headline. */
  readonly lead: number;
  /** Key sentences, each with the index of its document. */
  readonly summary: { text: string; document: number }[];
  /** -1 if it has no sequel and is none. */
  readonly story: number;
}

export interface Story extends Described {
  /** At least two, in the order of their dates. */
  readonly events: number[];
}

export interface EventResult {
  /** The largest first. An article that no other matches is an event of its own. */
  readonly events: NewsEvent[];
  readonly stories: Story[];
  /** One for each document, in order. A blank one has event -1. */
  readonly documents: { id: string | number; event: number }[];
}
