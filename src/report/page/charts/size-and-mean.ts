import { FEWEST_DOCUMENTS } from "../../../topics/views/statistics/movement.ts";
import { type Context, selectTopic, tinted, topicLabel } from "../context.ts";
import { html, percent, styled } from "../dom.ts";
import type { MeasureFigures } from "../figures.ts";
import { factsOf } from "../parts.ts";
import type { Tooltip } from "../tooltip.ts";
import { measureFacts } from "./measure-text.ts";
import { meanPlot } from "./plot.ts";
import { scaleOver } from "./scale.ts";

/** A dot a topic: the further right the larger, and the higher up the higher its mean. */
export function sizeAndMean(context: Context, measure: MeasureFigures, tooltip: Tooltip): HTMLElement {
  const { members } = context.figures();
  const overall = measure.overall.mean ?? 0;
  const topics = measure.topics
    .map((topic, id) => ({ ...topic, id, mean: topic.mean ?? 0, size: members[id].length }))
    .filter(({ count }) => count >= FEWEST_DOCUMENTS)
    .sort((a, b) => Math.abs(b.pull) - Math.abs(a.pull));
  const across = scaleOver([0, ...topics.map(({ size }) => size)]);
  const up = scaleOver([overall, ...topics.map(({ mean }) => mean)]);
  const plot = meanPlot(up, overall);
  const labels = topics.map(({ id, size, mean, difference }) => {
    const place = { left: across.at(size), bottom: up.at(mean) };
    const dot = html("span", {
      class: difference ? "dot sure" : "dot",
      onclick: () => selectTopic(context, id),
    });
    tooltip.explain(dot, () => [
      factsOf(topicLabel(context, id), context.text.documentCount(size)),
      measureFacts(context, measure.name, measure.topics[id]),
    ]);
    const label = styled(html("span", { class: "dot-label" }, topicLabel(context, id)), place);
    plot.append(tinted(context, id, styled(dot, place)), label);
    return label;
  });
  new ResizeObserver(() => arrange(plot, labels)).observe(plot);
  const ticks = across.ticks.map(({ value, label }) =>
    styled(html("span", {}, label), { "--place": percent(across.fraction(value)) }),
  );
  return html(
    "div",
    { class: "plotted tall" },
    plot,
    html("span", { class: "axis" }, ...ticks),
    html("p", { class: "facts unit" }, context.text.documents),
  );
}

const CLEARANCE = 14;

const overlap = (a: DOMRect, b: DOMRect) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Puts each label on a free side of its dot, those of the strongest topics first, and hides those without one. */
function arrange(plot: HTMLElement, labels: readonly HTMLElement[]): void {
  const frame = plot.getBoundingClientRect();
  const taken = [...plot.querySelectorAll(".dot, .overall > span")].map((part) =>
    part.getBoundingClientRect(),
  );
  for (const label of labels) {
    const fits = ["right", "left", "above", "below"].some((side) => {
      label.dataset.side = side;
      const box = label.getBoundingClientRect();
      // A label above or below must be clear of other dots, or it could be taken for theirs.
      const margin = side === "above" || side === "below" ? CLEARANCE : 0;
      const room = new DOMRect(
        box.x,
        box.y - (side === "above" ? margin : 0),
        box.width,
        box.height + margin,
      );
      if (box.left < frame.left || box.right > frame.right || taken.some((other) => overlap(room, other)))
        return false;
      return taken.push(box);
    });
    label.style.visibility = fits ? "" : "hidden";
  }
}
