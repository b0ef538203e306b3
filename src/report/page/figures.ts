import { range } from "../../core/arrays.ts";
import { lazy } from "../../core/lazy.ts";
import { groupsIn, looksLikeIds, valuesOf } from "../../topics/views/statistics/column.ts";
import {
  type Members,
  type Slices,
  sizesIn,
  unionOf,
  withoutTopic,
} from "../../topics/views/statistics/counts.ts";
import {
  type ComparedMeasure,
  compareMeans,
  type Measure,
  measureOf,
} from "../../topics/views/statistics/means.ts";
import { followTopics } from "../../topics/views/statistics/movement.ts";
import type { ReportData } from "../data.ts";
import { type Filters, filterRows } from "./filters/filter.ts";

/** Periods or groups, with only the documents that pass the filters. */
export interface Sliced extends Slices {
  readonly labels: readonly string[];
  readonly totals: readonly number[];
}

export interface MeasureFigures {
  readonly name: string;
  readonly values: Float64Array;
  readonly overall: Measure;
  readonly topics: readonly ComparedMeasure[];
}

export type Course = ReturnType<typeof followTopics>[number];

interface Choices {
  readonly filters?: Filters;
  readonly within?: string;
}

/** Gives the figures for the reader's choices, and works them out anew only when those change. */
export function figuresFor(data: ReportData, current: () => Choices): () => Figures {
  let last: { choices: Choices; figures: Figures } | undefined;
  return () => {
    const choices = current();
    if (!last || last.choices.filters !== choices.filters || last.choices.within !== choices.within)
      last = { choices, figures: new Figures(data, choices) };
    return last.figures;
  };
}

/** The columns whose values are few enough, and many enough, to compare. */
export const groupingNames = ({ columns, groups }: ReportData) =>
  columns
    .filter((column) => column.name === groups?.name || (column.labels.length > 1 && !looksLikeIds(column)))
    .map(({ name }) => name);

/** The library's statistics, over the documents that pass the filters. */
export class Figures {
  readonly rows: readonly number[];
  readonly members: Members;
  readonly periods?: Sliced;
  /** The column within whose groups the trends are judged. */
  readonly within?: string;
  private readonly data: ReportData;
  private readonly passes: Uint8Array;
  private readonly measures = new Map<string, MeasureFigures>();

  constructor(data: ReportData, { filters, within = data.trends?.within }: Choices) {
    const passes = filterRows(data, filters);
    [this.data, this.passes, this.within] = [data, passes, within || undefined];
    this.rows = range(passes.length).filter((row) => passes[row]);
    this.members = data.topics.map(({ members }) => members.filter((row) => passes[row]));
    this.periods = data.trends && this.slice(data.trends);
  }

  readonly strays = lazy(() => withoutTopic(this.members, this.rows));

  readonly courses = lazy(() => this.follow(this.members));

  /** Topic -1 stands for the documents without any. */
  rowsOf(topics: readonly number[]): readonly number[] {
    return topics[0] < 0 ? this.strays() : unionOf(this.members, topics);
  }

  /** How each of some sets of documents moves over time. */
  follow(sets: Members): Course[] {
    if (!this.periods) return [];
    return followTopics(sets, this.periods, this.within === undefined ? undefined : this.groups(this.within));
  }

  groups(name: string): Sliced {
    return this.slice(groupsIn(this.column(name)));
  }

  measure(name: string): MeasureFigures {
    const known = this.measures.get(name);
    if (known) return known;
    const values = valuesOf(this.column(name));
    const topics = compareMeans(values, this.rows, this.members);
    const figures = { name, values, overall: measureOf(values, this.rows), topics };
    this.measures.set(name, figures);
    return figures;
  }

  private column(name: string) {
    return this.data.columns.find((column) => column.name === name) ?? { labels: [], places: [] };
  }

  private slice({ labels, places }: { labels: readonly string[]; places: readonly number[] }): Sliced {
    const slices = {
      places: places.map((place, row) => (this.passes[row] ? place : -1)),
      count: labels.length,
    };
    return { ...slices, labels, totals: sizesIn(slices) };
  }
}
