import { type Context, tinted } from "../context.ts";
import { html, styled } from "../dom.ts";
import type { Camera } from "./camera.ts";

interface Size {
  readonly width: number;
  readonly height: number;
}

interface Box extends Size {
  readonly x: number;
  readonly y: number;
}

const GAP = 2;
/** How many pixels a label may stand above or below its region's heart. */
const SHIFTS = [0, -9, 9];

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width + GAP &&
  b.x < a.x + a.width + GAP &&
  a.y < b.y + b.height + GAP &&
  b.y < a.y + a.height + GAP;

/**
 * The topics' names. Every topic that has room gets its first word, the selected and larger ones first, and only then
 * do labels grow to their full length. Zooming in makes room for the others.
 */
export class Labels {
  readonly element: HTMLElement;
  private readonly context: Context;
  private readonly labels: HTMLElement[];
  private briefSizes: Size[] = [];
  private fullSizes: Size[] = [];
  private shown = new Map<number, Box>();

  constructor(context: Context) {
    const { topics } = context.data;
    this.context = context;
    const largest = Math.max(1, ...topics.map(({ size }) => size));
    this.labels = topics.map(({ id, label, size }) => {
      // The first word leads, as a town's name does on a map.
      const [, lead = label, rest] = /^(.+?)(?:, |、|，| · )(.+)$/s.exec(label) ?? [];
      const element = html("span", { class: "label" }, html("b", {}, lead), rest && html("span", {}, rest));
      return styled(tinted(context, id, element), { "--weight": String(Math.sqrt(size / largest)) });
    });
    this.element = html("div", { class: "labels", "aria-hidden": true }, ...this.labels);
  }

  /** Call when the labels may have changed size. */
  measure(): void {
    [this.briefSizes, this.fullSizes] = [true, false].map((isBrief) => {
      for (const label of this.labels) label.classList.toggle("brief", isBrief);
      return this.labels.map(({ offsetWidth, offsetHeight }) => ({
        width: offsetWidth,
        height: offsetHeight,
      }));
    });
  }

  arrange(camera: Camera): void {
    const selected = new Set(this.context.store.state.selection?.topics);
    const order = [...this.briefSizes.keys()].sort(
      (a, b) => Number(selected.has(b)) - Number(selected.has(a)),
    );
    this.shown = new Map();
    const placed = order.filter((topic) => this.place(topic, this.briefSizes[topic], camera));
    const grown = new Set(placed.filter((topic) => this.place(topic, this.fullSizes[topic], camera)));
    for (const [topic, label] of this.labels.entries()) {
      const box = this.shown.get(topic);
      label.style.visibility = box ? "visible" : "hidden";
      if (!box) continue;
      label.classList.toggle("brief", !grown.has(topic));
      label.classList.toggle("faded", selected.size > 0 && !selected.has(topic));
      label.style.translate = `${box.x}px ${box.y}px`;
    }
  }

  /** Claims room for a label, and says whether there was any. */
  private place(topic: number, size: Size, camera: Camera): boolean {
    const region = this.context.regions[topic];
    const [x, y] = [camera.left + region.x * camera.scale, camera.top + region.y * camera.scale];
    if (region.isEmpty || x < 0 || x > camera.width) return false;
    const left = Math.round(Math.max(0, Math.min(camera.width - size.width, x - size.width / 2)));
    const others = [...this.shown].filter(([other]) => other !== topic);
    const box = SHIFTS.map((shift) => ({
      ...size,
      x: left,
      y: Math.round(y + shift - size.height / 2),
    })).find(
      (candidate) =>
        candidate.y >= 0 &&
        candidate.y + size.height <= camera.height &&
        !others.some(([, taken]) => overlap(candidate, taken)),
    );
    if (box) this.shown.set(topic, box);
    return box !== undefined;
  }

  /** The topic whose label covers a pixel. Labels take no events themselves, so a drag can start on one. */
  pick(x: number, y: number): number | undefined {
    const point = { x: x + GAP, y: y + GAP, width: -2 * GAP, height: -2 * GAP };
    return [...this.shown].find(([, box]) => overlap(point, box))?.[0];
  }
}
