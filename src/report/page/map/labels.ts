import { type Context, tinted } from "../context.ts";
import { html, styled } from "../dom.ts";
import type { Camera } from "./camera.ts";

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const GAP = 4;
/** Where a label may go, in its own heights from its region's heart. */
const SHIFTS = [0, -0.5, 0.5];

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width + GAP &&
  b.x < a.x + a.width + GAP &&
  a.y < b.y + b.height + GAP &&
  b.y < a.y + a.height + GAP;

/** The topics' names. Where two would collide the selected or larger topic wins, and zooming in brings the other back. */
export class Labels {
  readonly element: HTMLElement;
  private readonly context: Context;
  private readonly labels: HTMLElement[];
  private sizes?: { width: number; height: number }[];
  private shown = new Map<number, Box>();

  constructor(context: Context) {
    const { topics } = context.data;
    this.context = context;
    this.labels = topics.map(({ id, label, size }) => {
      // The first word leads, as a town's name does on a map.
      const [, lead = label, rest] = /^(.+?)(?:, |、|，| · )(.+)$/s.exec(label) ?? [];
      const element = html("span", { class: "label" }, html("b", {}, lead), rest && html("span", {}, rest));
      return styled(tinted(context, id, element), { "--weight": String(Math.sqrt(size / topics[0].size)) });
    });
    this.element = html("div", { class: "labels", "aria-hidden": true }, ...this.labels);
  }

  /** Call when the labels may have changed size. */
  measure(): void {
    this.sizes = this.labels.map(({ offsetWidth, offsetHeight }) => ({
      width: offsetWidth,
      height: offsetHeight,
    }));
  }

  arrange({ left, top, scale, width: right, height: bottom }: Camera): void {
    const { regions, store } = this.context;
    const selected = new Set(store.state.selection?.topics);
    const order = [...this.labels.keys()].sort((a, b) => Number(selected.has(b)) - Number(selected.has(a)));
    const taken: Box[] = [];
    this.shown = new Map();
    for (const topic of order) {
      const { width, height } = this.sizes?.[topic] ?? { width: 0, height: 0 };
      const [x, y] = [left + regions[topic].x * scale, top + regions[topic].y * scale];
      const inside = Math.max(GAP, Math.min(right - width - GAP, x - width / 2));
      const shifts = x < 0 || x > right || y < 0 || y > bottom ? [] : SHIFTS;
      const box = shifts
        .map((shift) => ({ x: Math.round(inside), y: Math.round(y + (shift - 0.5) * height), width, height }))
        .find((candidate) => !taken.some((other) => overlap(candidate, other)));
      const label = this.labels[topic];
      label.style.visibility = box ? "visible" : "hidden";
      label.classList.toggle("faded", selected.size > 0 && !selected.has(topic));
      if (!box) continue;
      label.style.translate = `${box.x}px ${box.y}px`;
      taken.push(box);
      this.shown.set(topic, box);
    }
  }

  /** The topic whose label covers a pixel. Labels take no events themselves, so a drag can start on one. */
  pick(x: number, y: number): number | undefined {
    const point = { x: x + GAP, y: y + GAP, width: -2 * GAP, height: -2 * GAP };
    return [...this.shown].find(([, box]) => overlap(point, box))?.[0];
  }
}
