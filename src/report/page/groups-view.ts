import type { ReportGroups } from "../data.ts";
import { type Context, selectTopic, tinted, topicLabel } from "./context.ts";
import { html, percent, styled, withArrowKeys } from "./dom.ts";
import { count, share } from "./strings.ts";
import { Tooltip } from "./tooltip.ts";

/** A row a topic and a column a group, with the topic's share of the group's documents in each cell. */
export function groupsView(context: Context, { groups, topics }: ReportGroups): HTMLElement {
  const { store, text } = context;
  const tooltip = new Tooltip();
  const shares = topics.map(({ sizes }) => sizes.map((size, at) => size / groups[at].size));
  const largest = Math.max(...shares.map((row) => Math.max(...row)));
  const rows = topics.map(({ id, sizes, words }, row) => {
    const cells = shares[row].map((part, at) => {
      const cell = html("td", {}, part > 0 && html("span", {}, share(part)));
      const facts = () =>
        html("p", { class: "facts" }, html("b", {}, groups[at].label), ` · ${text.documentCount(sizes[at])}`);
      cell.addEventListener("pointermove", (event) =>
        tooltip.show(event, facts(), html("p", {}, words[at]?.join(" · "))),
      );
      return styled(cell, { "--depth": percent((0.6 * part) / largest) });
    });
    const name = html("button", { class: "name" }, topicLabel(context, id));
    const onclick = () => selectTopic(context, id);
    const element = html(
      "tr",
      { onclick, onpointerleave: () => tooltip.hide() },
      html("th", { scope: "row" }, name),
      ...cells,
    );
    store.watch(["selection"], ({ selection }) => {
      name.ariaPressed = String(selection?.topics.includes(id) ?? false);
    });
    return tinted(context, id, element);
  });
  const heads = groups.map(({ label, size }) =>
    html(
      "th",
      { scope: "col", title: label },
      html("b", {}, label),
      html("span", { class: "number" }, count(size)),
    ),
  );
  const head = html("thead", {}, html("tr", {}, html("td"), ...heads));
  const table = styled(html("table", {}, head, withArrowKeys(html("tbody", {}, ...rows))), {
    "--groups": String(groups.length),
  });
  return html("div", { class: "groups scroll" }, table, tooltip.element);
}
