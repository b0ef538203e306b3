import { measureOf } from "../../topics/views/statistics/means.ts";
import type { ReportTopic } from "../data.ts";
import { history } from "./charts/history.ts";
import { meanOverTime } from "./charts/mean-over-time.ts";
import { meanText, measureFacts } from "./charts/measure-text.ts";
import {
  type Context,
  chosenRows,
  hasDocuments,
  isSample,
  measureName,
  readable,
  tinted,
  topicLabel,
} from "./context.ts";
import { documentList } from "./document-list.ts";
import { bar, type Child, html, icon } from "./dom.ts";
import { exportDocuments } from "./export.ts";
import { marked } from "./marks.ts";
import { note, section, shorteningNote, topicLink } from "./parts.ts";
import { wholeWord } from "./search.ts";
import { count, share } from "./strings.ts";

/** A topic below this stability is said to be unstable. */
const STABLE = 0.5;

/** A topic, a branch or a search's matches, with their documents. */
export function selectionView(context: Context): HTMLElement {
  const { data, store, text } = context;
  const { selection, search, filters } = store.state;
  const figures = context.figures();
  const ids = selection?.topics ?? [];
  const topic = ids.length === 1 ? data.topics[ids[0]] : undefined;
  const whole = search ? undefined : topic;
  const chosen = chosenRows(context);
  const rows = ranked(context, readable(context, chosen), topic);
  const matching = search && text.results(search.query);
  const title = ids.length === 1 ? topicLabel(context, ids[0]) : (selection?.label ?? matching);
  // A search sees only the sample.
  const isPartial = Boolean(search) && isSample(context);
  const among = isPartial ? readable(context, figures.rows) : figures.rows;
  const facts = [
    selection && matching,
    isPartial ? text.inSample(chosen.length) : text.documentCount(chosen.length),
    (filters ? text.ofFiltered : text.ofAll)(share(chosen.length / (among.length || 1))),
    whole?.stability !== undefined && text.stability(whole.stability),
  ];
  const save = () => exportDocuments(data, rows);
  const members = () =>
    ids.map((id) =>
      topicLink(context, id, html("span", { class: "number" }, count(figures.members[id].length))),
    );
  const view = html(
    "div",
    {},
    html("h2", { tabindex: -1 }, title),
    html(
      "div",
      { class: "byline" },
      html("p", { class: "facts", role: "status" }, facts.filter(Boolean).join(" · ")),
      hasDocuments(context) &&
        html("button", { class: "tool", title: text.exportChosen, onclick: save }, icon("download"), "CSV"),
    ),
    whole?.description && html("p", { class: "description" }, whole.description),
    context.host?.selectionTools(context, ids),
    (whole?.stability ?? 1) < STABLE && note(text.unstable),
    search && shorteningNote(context),
    whole && wordBars(context, whole),
    ...(chosen.length > 0 && !isPartial ? statistics(context, chosen, whole?.id) : []),
    whole && !filters && summary(context, whole),
    ids.length > 1 && !search && section(text.topics, ...members()),
    hasDocuments(context) && section(topic ? text.typical : text.documents, documentList(context, rows)),
  );
  return tinted(context, topic?.id ?? -1, view);
}

function ranked({ data }: Context, rows: number[], topic?: ReportTopic): number[] {
  const { confidences, passages } = data.documents;
  const confidence = (row: number) =>
    passages?.[row].find(([id]) => id === topic?.id)?.[3] ?? confidences[row];
  // Confidence is at most 1, so the typical documents come before all others.
  const leads = new Map(topic?.typical.map((row, place) => [row, 2 + topic.typical.length - place]));
  const rank = (row: number) => leads.get(row) ?? confidence(row);
  return rows.sort((a, b) => rank(b) - rank(a));
}

function wordBars({ text }: Context, { words }: ReportTopic): Child {
  const best = Math.max(...words.map(({ score }) => score));
  const bars = words.map((word) => html("li", {}, html("span", {}, word.text), bar(word.score / best)));
  return words.length > 0 && section(text.words, html("ol", { class: "words" }, ...bars));
}

function summary({ text }: Context, topic: ReportTopic): Child {
  const patterns = topic.words.map((word) => wholeWord(word.text));
  const quotes = topic.summary.map((sentence) => html("p", {}, marked(sentence, [], patterns)));
  return quotes.length > 0 && section(text.summary, html("blockquote", {}, ...quotes));
}

/** The measures of some documents, and their course over time. `topic` is given if they are all of one. */
function statistics(context: Context, rows: readonly number[], topic?: number): Child[] {
  const { data, text } = context;
  const figures = context.figures();
  const { periods } = figures;
  const measures = data.measures.map((name) => {
    const measure = figures.measure(name);
    const own = measure.topics[topic ?? -1] ?? measureOf(measure.values, rows);
    const overTime =
      periods && name === measureName(context) && meanOverTime(context, measure, periods, rows);
    const element = section(name, measureFacts(context, name, own), overTime);
    element.firstElementChild?.append(
      html("span", { class: "badge" }, text.ofAllDocuments(meanText(measure.overall))),
    );
    return element;
  });
  return [periods && history(context, periods, figures.follow([rows])[0], topic), ...measures];
}
