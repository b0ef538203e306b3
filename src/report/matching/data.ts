// What the library hands to the page.
import type { Concept, NewsEvent, PairMatch, Sentence, Story } from "../../matching/result.ts";
import type { Language } from "../data.ts";

/** A page of more would be slow to open, and nobody would read it. */
export const MOST_PAIRS = 2000;

export interface Article {
  readonly id?: string | number;
  readonly title?: string | null;
  readonly text: string;
}

export type Place = Omit<Sentence, "text">;

/** A `PairMatch` whose sentences need only their places. */
export interface Evidence extends Omit<PairMatch, "concepts"> {
  readonly concepts: readonly (Omit<Concept, "a" | "b"> & Record<"a" | "b", readonly Place[]>)[];
}

interface Page {
  readonly title?: string;
  readonly language: Language;
}

export interface PairsData extends Page {
  readonly articles: readonly Article[];
  readonly pairs: readonly ({ a: number; b: number } & Evidence)[];
  /** Whether there were more pairs than these. */
  readonly isCut: boolean;
}

export interface EventsData extends Page {
  readonly events: readonly NewsEvent[];
  readonly stories: readonly Story[];
  /** `date` is as precise as the input was, and `day` counts from 1970. */
  readonly articles: readonly (Article & { event: number; date?: string; day?: number; isCut?: boolean })[];
}
