import type { Language, ReportData } from "../data.ts";
import { type Child, styled } from "./dom.ts";
import type { Figures } from "./figures.ts";
import type { Filters } from "./filters/filter.ts";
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
  readonly view: "map" | "tree" | "trends" | "groups" | "measures";
  readonly filters?: Filters;
  /** The column that groups the documents, if the reader has chosen one. */
  readonly by?: string;
  /** The same for the column within whose groups trends are judged; empty for none. */
  readonly within?: string;
  /** The measure that the reader has chosen. */
  readonly measure?: string;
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
  /** Goes under the topics of the open document. */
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
  /** The counts and statistics under the present filters. */
  figures(): Figures;
}

export const topicLabel = ({ data, text }: Context, topic: number) =>
  data.topics[topic]?.label ?? text.noTopic;

/** The report of a model on its own has none. */
export const hasDocuments = ({ data }: Context) => data.documents.ids.length > 0;

export const isSample = (context: Context) =>
  hasDocuments(context) && context.data.documents.ids.length < context.data.documents.total;

export const isOnly = (selection: Selection | undefined, topic: number) =>
  selection?.topics.length === 1 && selection.topics[0] === topic;

export function select({ store }: Context, { label, topics }: Selection): void {
  store.set({ selection: { label, topics }, row: undefined });
}

export const selectTopic = (context: Context, topic: number) =>
  select(context, { label: topicLabel(context, topic), topics: [topic] });

/** Gives an element and all within it a topic's colour. */
export function tinted<E extends HTMLElement>({ colours }: Context, topic: number, element: E): E {
  return styled(element, { "--tint": `var(--colour-${colours[topic] ?? "none"})` });
}

export const measureName = ({ data, store }: Context): string | undefined =>
  store.state.measure ?? data.measures[0];

/** Those of some rows that the search finds. */
export function matching({ store }: Context, rows: readonly number[]): readonly number[] {
  const { search } = store.state;
  return search ? rows.filter((row) => search.found[row]) : rows;
}

/** The rows that the filters, the selection and the search all let through. */
export function chosenRows(context: Context): readonly number[] {
  const { selection } = context.store.state;
  const figures = context.figures();
  return matching(context, selection ? figures.rowsOf(selection.topics) : figures.rows);
}

/** Those of some rows whose texts the page holds. */
export const readable = ({ data }: Context, rows: readonly number[]) =>
  rows.filter((row) => row < data.documents.ids.length);

/** Shows on some buttons whether their topics are all selected. */
export function showSelection(
  { store }: Context,
  buttons: Iterable<readonly [HTMLElement, readonly number[]]>,
  signal?: AbortSignal,
): void {
  const show = ({ selection }: State) => {
    const selected = new Set(selection?.topics);
    for (const [button, topics] of buttons)
      button.ariaPressed = String(topics.every((id) => selected.has(id)));
  };
  store.watch(["selection"], show, signal);
}
