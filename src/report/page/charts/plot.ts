import { rounded } from "../../../topics/views/statistics/rounding.ts";
import { html, styled } from "../dom.ts";
import type { Scale } from "./scale.ts";

/** An empty plot of means, with a rule at each tick and a stronger one at the overall mean. */
export function meanPlot(scale: Scale, overall: number): HTMLElement {
  const rule = (name: string, value: number, label: string) =>
    styled(html("span", { class: name }, html("span", {}, label)), { bottom: scale.at(value) });
  return html(
    "div",
    { class: "plot" },
    ...scale.ticks.map(({ value, label }) => rule("rule", value, label)),
    rule("rule overall", overall, rounded(overall)),
  );
}
