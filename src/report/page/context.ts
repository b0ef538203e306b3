import type { Language, ReportData } from "../data.ts";
import { type Child, styled } from "./dom.ts";
import type { Region } from "./map/regions.ts";
import type { Search } from "./search.ts";
import type { Store } from "./store.ts";
import type { Strings } from "./strings.ts";
import type { Theme } from "./theme.ts";

/** A topic, or a branch of the tree. */
export interface Selection {
  readonly label: string;
  readonly topics: readonly number[];
}

export interface Preferences {
  readonly language: Language;
  readonly theme: Theme;
}

export interface State extends Preferences {
  readonly view: "map" | "tree" | "trends" | "groups";
  readonly selection?: Selection;
  readonly search?: Search;
  /** The row of the open document. */
  readonly row?: number;
}

/** What an application around the report adds to it. */
export interface Host {
  /** Takes the seal's place. */
  home(): HTMLElement;
  /** Takes the place of the header's CSV button. */
  downloads(): HTMLElement;
  /** Goes under the list of topics. */
  listTools(): HTMLElement;
  /** Goes under the name of the selected topic or branch. */
  selectionTools(context: Context, topics: readonly number[]): Child;
  /** Goes under the topic of an open document. */
  documentTools(context: Context, row: number): Child;
  /** They close the overview. */
  readonly notes: readonly string[];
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
  readonly host?: Host;
}

export const topicLabel = ({ data, text }: Context, topic: number) =>
  data.topics[topic]?.label ?? text.noTopic;

export const isSample = ({ data: { documents } }: Context) => documents.ids.length < documents.total;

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
