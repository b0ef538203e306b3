import type { Language, ReportData } from "../data.ts";
import { styled } from "./dom.ts";
import type { Region } from "./map/regions.ts";
import type { Search } from "./search.ts";
import type { Store } from "./store.ts";
import type { Strings } from "./strings.ts";

/** A topic, or a branch of the tree. */
export interface Selection {
  readonly label: string;
  readonly topics: readonly number[];
}

export interface State {
  readonly language: Language;
  readonly theme: "light" | "dark";
  readonly view: "map" | "tree" | "trends";
  readonly selection?: Selection;
  readonly search?: Search;
  /** The row of the open document. */
  readonly row?: number;
}

/** All that a component needs. */
export interface Context {
  readonly data: ReportData;
  readonly store: Store<State>;
  readonly text: Strings;
  /** By topic. */
  readonly regions: readonly Region[];
  /** Each topic's place in the palette. */
  readonly colours: readonly number[];
}

export const topicLabel = ({ data, text }: Context, topic: number) =>
  data.topics[topic]?.label ?? text.noTopic;

export const isOnly = (selection: Selection | undefined, topic: number) =>
  selection?.topics.length === 1 && selection.topics[0] === topic;

export function selectTopic(context: Context, topic: number): void {
  context.store.set({ selection: { label: topicLabel(context, topic), topics: [topic] }, row: undefined });
}

/** Gives an element and all within it a topic's colour. */
export function tinted<E extends HTMLElement>({ colours }: Context, topic: number, element: E): E {
  return styled(element, { "--tint": `var(--colour-${colours[topic] ?? "none"})` });
}

/** The rows that both the search and the selection let through. */
export function chosenRows({ data, store }: Context): number[] {
  const { search, selection } = store.state;
  const rows = search?.rows ?? [...data.documents.topics.keys()];
  const topics = new Set(selection?.topics);
  return selection ? rows.filter((row) => topics.has(data.documents.topics[row])) : [...rows];
}
