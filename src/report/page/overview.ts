import type { ReportTrends } from "../data.ts";
import type { Context } from "./context.ts";
import { type Child, html } from "./dom.ts";
import { section, shorteningNote, topicLink } from "./parts.ts";
import { share } from "./strings.ts";
import { sparkline } from "./trend-chart.ts";

const SHOWN = 4;

export function overview(context: Context): HTMLElement {
  const { data, text } = context;
  const moving = data.trends ? movers(context, data.trends) : [];
  const largest = data.topics
    .slice(0, moving.length > 0 ? SHOWN : 2 * SHOWN)
    .map(({ id, size, summary }) =>
      html(
        "div",
        { class: "card" },
        topicLink(context, id, html("span", { class: "number" }, share(size / data.documents.total))),
        html("p", { class: "excerpt" }, summary[0]),
      ),
    );
  return html(
    "div",
    {},
    shorteningNote(context),
    ...moving,
    largest.length > 0 && section(text.largest, ...largest),
    ...(context.host?.notes ?? []).map((note) => html("p", { class: "note" }, note)),
  );
}

/** The largest of the topics that rise, and of those that fall. */
function movers(context: Context, trends: ReportTrends): Child[] {
  return (["rising", "falling"] as const).flatMap((direction) => {
    const links = trends.topics
      .filter(({ trend }) => trend === direction)
      .slice(0, SHOWN)
      .map((topic) => topicLink(context, topic.id, sparkline(trends, topic)));
    return links.length > 0 ? [section(context.text[direction], ...links)] : [];
  });
}
