import { type Context, chosenRows, readable } from "../context.ts";
import { NO_TOPIC, PALETTES } from "../palette.ts";
import type { Camera } from "./camera.ts";
import { type Layer, packColour, paintDots } from "./dots.ts";

type Dots = Pick<Layer, "points" | "colours"> & { readonly rows: readonly number[] };

const PICKING_REACH = 12;

/** Draws the regions and the documents, with those that are not chosen set back. */
export class Painter {
  private readonly context: Context;
  private readonly camera: Camera;
  private readonly pen: CanvasRenderingContext2D | null;
  private chosen!: Dots;
  private others!: Dots;

  constructor(context: Context, camera: Camera, canvas: HTMLCanvasElement) {
    this.context = context;
    this.camera = camera;
    this.pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    context.store.watch(["selection", "search", "filters", "theme"], () => this.sortDots());
  }

  private colourOf(topic: number): string {
    return PALETTES[this.context.store.state.theme][this.context.colours[topic]] ?? NO_TOPIC;
  }

  private sortDots(): void {
    const { topics, positions } = this.context.data.documents;
    const packed = this.context.colours.map((_, topic) => packColour(this.colourOf(topic)));
    const dotsOf = (all: number[]): Dots => {
      const rows = all.filter((row) => positions[2 * row] >= 0);
      const points = new Float32Array(2 * rows.length).map(
        (_, at) => positions[2 * rows[at >> 1] + (at & 1)],
      );
      return {
        rows,
        points,
        colours: Uint32Array.from(rows, (row) => packed[topics[row]] ?? packColour(NO_TOPIC)),
      };
    };
    const chosen = readable(this.context, chosenRows(this.context));
    const isChosen = new Uint8Array(topics.length);
    for (const row of chosen) isChosen[row] = 1;
    this.chosen = dotsOf(chosen);
    this.others = dotsOf([...topics.keys()].filter((row) => !isChosen[row]));
  }

  paint(): void {
    const { pen, camera } = this;
    const density = Math.min(2, devicePixelRatio);
    const [width, height] = [Math.round(camera.width * density), Math.round(camera.height * density)];
    if (!pen || width * height === 0) return;
    if (pen.canvas.width !== width || pen.canvas.height !== height)
      Object.assign(pen.canvas, { width, height });
    pen.fillStyle = getComputedStyle(pen.canvas).backgroundColor;
    pen.fillRect(0, 0, width, height);
    this.paintRegions(pen, density);

    // Dots grow with the room that each has, but more slowly, so that zooming in parts them.
    const room = camera.scale / Math.sqrt(this.context.data.documents.ids.length);
    const radius = Math.max(0.6, Math.min(5, 0.42 * room ** 0.65));
    const areFew = this.chosen.rows.length < this.others.rows.length / 15;
    const image = pen.getImageData(0, 0, width, height);
    paintDots(
      image,
      { ...this.others, radius, opacity: Math.min(0.15, 0.015 * room + 0.02) },
      camera,
      density,
    );
    paintDots(
      image,
      { ...this.chosen, radius: radius + (areFew ? 0.9 : 0), opacity: areFew ? 0.95 : 0.7 },
      camera,
      density,
    );
    pen.putImageData(image, 0, 0);
  }

  private paintRegions(pen: CanvasRenderingContext2D, density: number): void {
    const { left, top, scale } = this.camera;
    const { selection, search, filters } = this.context.store.state;
    pen.save();
    pen.setTransform(scale * density, 0, 0, scale * density, left * density, top * density);
    pen.lineWidth = 1 / (scale * density);
    for (const [topic, { outline }] of this.context.regions.entries()) {
      const strength = (selection ? selection.topics.includes(topic) : !search && !filters) ? 1 : 0.4;
      pen.fillStyle = pen.strokeStyle = this.colourOf(topic);
      pen.globalAlpha = 0.11 * strength;
      pen.fill(outline, "evenodd");
      pen.globalAlpha = 0.4 * strength;
      pen.stroke(outline);
    }
    pen.restore();
  }

  /** The row of the document nearest a pixel, if any is near. A chosen one comes first. */
  pick(x: number, y: number): number | undefined {
    const { left, top, scale } = this.camera;
    for (const { rows, points } of [this.chosen, this.others]) {
      let [nearest, least] = [-1, PICKING_REACH ** 2];
      for (let dot = 0; dot < rows.length; dot++) {
        const distance =
          (left + points[2 * dot] * scale - x) ** 2 + (top + points[2 * dot + 1] * scale - y) ** 2;
        if (distance < least) [nearest, least] = [rows[dot], distance];
      }
      if (nearest >= 0) return nearest;
    }
    return undefined;
  }
}
