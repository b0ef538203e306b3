import { range, sum } from "../../core/arrays.ts";
import { roundedPulls } from "../../topics/views/statistics/rounding.ts";
import { differenceMark, meanText } from "./charts/measure-text.ts";
import { mixWarning, sparkline } from "./charts/trend-chart.ts";
import { type Context, measureName } from "./context.ts";
import { type Child, html } from "./dom.ts";
import type { Sliced } from "./figures.ts";
import { note, section, shorteningNote, topicLink } from "./parts.ts";
import { share } from "./strings.ts";

const SHOWN = 4;

export function overview(context: Context): HTMLElement {
  const { data, store, text } = context;
  const { rows, members, periods } = context.figures();
  const ids = range(members.length)
    .filter((id) => members[id].length > 0)
    .sort((a, b) => members[b].length - members[a].length);
  const findings = [
    latestTopics(context),
    drivers(context),
    ...(periods ? movers(context, periods, ids) : []),
  ].filter(Boolean);
  const largest = ids.slice(0, findings.length > 0 ? SHOWN : 2 * SHOWN).map((id) =>
    card(
      topicLink(context, id, html("span", { class: "number" }, share(members[id].length / rows.length))),
      // The sentence may be from a document that the filters leave out.
      data.topics[id].description ?? (store.state.filters ? undefined : data.topics[id].summary[0]),
    ),
  );
  return html(
    "div",
    {},
    rows.length === 0 && note(text.nothing),
    shorteningNote(context),
    ...findings,
    largest.length > 0 && section(text.largest, ...largest),
    data.documents.passages && note(text.byPassage),
    ...(context.host?.notes ?? []).map(note),
  );
}

const card = (link: HTMLElement, detail?: string) =>
  html("div", { class: "card" }, link, detail && html("p", { class: "excerpt" }, detail));

/** Every topic that is new or surging in the latest periods. */
export function latestTopics(context: Context): Child {
  const { text } = context;
  const { periods, courses } = context.figures();
  if (!periods) return undefined;
  const { labels, totals } = periods;
  const cards = courses().flatMap(({ latest, sizes }, id) => {
    if (!latest) return [];
    const shareOf = (from: number, to?: number) =>
      share(sum(sizes.slice(from, to)) / sum(totals.slice(from, to)));
    const { kind, since } = latest;
    const detail = text.since(text[kind], labels[since], shareOf(since), shareOf(0, since));
    return card(topicLink(context, id, sparkline({ sizes, totals })), detail);
  });
  return cards.length > 0 && section(text.latest, ...cards);
}

/** The topics that pull the measure's mean furthest, among those that differ beyond chance. */
function drivers(context: Context): Child {
  const { text } = context;
  const name = measureName(context);
  if (name === undefined) return undefined;
  const { overall, topics } = context.figures().measure(name);
  const pulls = roundedPulls(topics.map(({ pull }) => pull));
  const cards = range(topics.length)
    .filter((id) => topics[id].difference)
    .sort((a, b) => Math.abs(topics[b].pull) - Math.abs(topics[a].pull))
    .slice(0, SHOWN)
    .map((id) => {
      const mean = html(
        "span",
        { class: "number" },
        meanText(topics[id]),
        differenceMark(context, topics[id].difference),
      );
      return card(
        topicLink(context, id, mean),
        text.pulls(topics[id].pull > 0, pulls[id].replace(/^[+-]/, ""), meanText(overall)),
      );
    });
  return section(
    text.ranking(name),
    ...cards,
    cards.length === 0 && html("p", { class: "facts" }, text.noDrivers),
  );
}

/** The largest of the topics that rise, and of those that fall. */
function movers(context: Context, { totals }: Sliced, ids: readonly number[]): Child[] {
  const { text } = context;
  const { within, courses } = context.figures();
  return (["rising", "falling"] as const).map((direction) => {
    const links = ids
      .filter((id) => courses()[id].trend === direction && !courses()[id].latest)
      .slice(0, SHOWN)
      .map((id) => {
        // Where the mix of groups hides a trend, the bars would seem to deny it.
        const warning = mixWarning(context, courses()[id]);
        const chart = !warning && sparkline({ sizes: courses()[id].sizes, totals });
        return card(topicLink(context, id, chart), warning);
      });
    return (
      links.length > 0 && section(within ? text.within(text[direction], within) : text[direction], ...links)
    );
  });
}
