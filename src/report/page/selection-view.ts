import type { ReportTopic, ReportTrends, TopicTrend } from "../data.ts";
import { type Context, chosenRows, isSample, tinted, topicLabel } from "./context.ts";
import { documentList } from "./document-list.ts";
import { bar, type Child, html, icon, styled } from "./dom.ts";
import { exportDocuments } from "./export.ts";
import { marked } from "./marks.ts";
import { section, shorteningNote, topicLink } from "./parts.ts";
import { wholeWord } from "./search.ts";
import { count, share } from "./strings.ts";
import {
  periodAt,
  periodReading,
  placeOf,
  seriesOf,
  timeAxis,
  trendBadge,
  trendChart,
} from "./trend-chart.ts";

/** A topic, a branch or a search's matches, with their documents. */
export function selectionView(context: Context): HTMLElement {
  const { data, store, text } = context;
  const { selection, search } = store.state;
  const ids = selection?.topics ?? [];
  const topic = ids.length === 1 ? data.topics[ids[0]] : undefined;
  const rows = ranked(context, chosenRows(context), topic);
  const matching = search && text.results(search.query);
  const title = ids.length === 1 ? topicLabel(context, ids[0]) : (selection?.label ?? matching);
  const facts = [
    selection && matching,
    isSample(context) ? text.inSample(rows.length) : text.documentCount(rows.length),
    text.ofAll(share(rows.length / data.documents.ids.length)),
  ];
  const save = () => exportDocuments(data, rows);
  const members = () =>
    ids.map((id) => topicLink(context, id, html("span", { class: "number" }, count(data.topics[id].size))));
  const view = html(
    "div",
    {},
    html("h2", { tabindex: -1 }, title),
    html(
      "div",
      { class: "byline" },
      html("p", { class: "facts", role: "status" }, facts.filter(Boolean).join(" · ")),
      html("button", { class: "tool", title: text.exportChosen, onclick: save }, icon("download"), "CSV"),
    ),
    context.host?.selectionTools(context, ids),
    search && shorteningNote(context),
    ...(topic && !search ? portrait(context, topic) : []),
    ids.length > 1 && !search && section(text.topics, ...members()),
    section(topic ? text.typical : text.documents, documentList(context, rows)),
  );
  return tinted(context, topic?.id ?? -1, view);
}

function ranked({ data }: Context, rows: number[], topic?: ReportTopic): number[] {
  const { confidences } = data.documents;
  // Confidence is at most 1, so the typical documents come before all others.
  const leads = new Map(topic?.typical.map((row, place) => [row, 2 + topic.typical.length - place]));
  const rank = (row: number) => leads.get(row) ?? confidences[row];
  return rows.sort((a, b) => rank(b) - rank(a));
}

function portrait(context: Context, { id, words, summary }: ReportTopic): Child[] {
  const { data, text } = context;
  const trend = data.trends?.topics.find((topic) => topic.id === id);
  const best = Math.max(...words.map(({ score }) => score));
  const bars = words.map((word) => html("li", {}, html("span", {}, word.text), bar(word.score / best)));
  const patterns = words.map((word) => wholeWord(word.text));
  const quotes = summary.map((sentence) => html("p", {}, marked(sentence, [], patterns)));
  return [
    words.length > 0 && section(text.words, html("ol", { class: "words" }, ...bars)),
    data.trends && trend?.sizes.length ? history(context, data.trends, trend) : undefined,
    summary.length > 0 && section(text.summary, html("blockquote", {}, ...quotes)),
  ];
}

/** A chart whose periods can be read by pointer, or by the keyboard through an unseen slider. */
function history(context: Context, trends: ReportTrends, trend: TopicTrend): HTMLElement {
  const { text } = context;
  const { periods } = trends;
  const series = seriesOf(trends, trend);
  const chart = trendChart(trends, series);
  const cursor = html("span", { class: "cursor" });
  const slider = html("input", { type: "range", max: periods.length - 1, "aria-label": text.period });
  const reading = html("div", { class: "reading" });
  const read = (at: number) => {
    styled(cursor, { left: placeOf(at, periods.length) });
    reading.replaceChildren(...periodReading(context, trends, series, at));
    slider.valueAsNumber = at;
    slider.ariaValueText = reading.textContent;
  };
  read(series.peak);
  slider.addEventListener("input", () => read(slider.valueAsNumber));
  chart.addEventListener("pointermove", (event) => read(periodAt(chart, event, periods.length)));
  chart.append(cursor, slider);
  const element = section(
    text.overTime,
    html("div", { class: "history" }, chart, timeAxis(trends, 5), reading),
  );
  element.firstElementChild?.append(trendBadge(context, trend));
  return element;
}
