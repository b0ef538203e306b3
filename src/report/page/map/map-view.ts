import { type Context, selectTopic } from "../context.ts";
import { preview } from "../document-list.ts";
import { html, iconButton } from "../dom.ts";
import { Tooltip } from "../tooltip.ts";
import { Camera } from "./camera.ts";
import { steer, ZOOM_STEP } from "./gestures.ts";
import { Labels } from "./labels.ts";
import { Painter } from "./painter.ts";

/** Every document as a dot, on regions named for the topics. */
export function mapView(context: Context): HTMLElement {
  const { data, store, text, regions } = context;
  const { positions } = data.documents;
  const canvas = html("canvas", { tabindex: 0, role: "application", "aria-label": text.mapKeys });
  const camera = new Camera(positions);
  const painter = new Painter(context, camera, canvas);
  const labels = new Labels(context);
  const tooltip = new Tooltip();
  const [openRing, hoverRing] = [0, 1].map(() => html("span", { class: "ring", hidden: "" }));

  function circle(ring: HTMLElement, row?: number): void {
    ring.hidden = row === undefined || positions[2 * row] < 0;
    if (row === undefined) return;
    const { left, top, scale } = camera;
    ring.style.translate = `${left + positions[2 * row] * scale}px ${top + positions[2 * row + 1] * scale}px`;
  }
  function unhover(): void {
    tooltip.hide();
    circle(hoverRing);
  }
  function draw(): void {
    painter.paint();
    labels.arrange(camera);
    circle(openRing, store.state.row);
    unhover();
  }
  let frame = 0;
  function redraw(): void {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  }

  steer(canvas, camera, {
    moved: redraw,
    hovered(event, x, y) {
      const isOnLabel = labels.pick(x, y) !== undefined;
      const row = isOnLabel ? undefined : painter.pick(x, y);
      canvas.classList.toggle("pointing", isOnLabel || row !== undefined);
      if (row === undefined) return unhover();
      circle(hoverRing, row);
      tooltip.show(event, preview(context, row, true));
    },
    tapped(x, y) {
      const topic = labels.pick(x, y);
      if (topic !== undefined) return selectTopic(context, topic);
      const row = painter.pick(x, y);
      store.set(row === undefined ? { row, selection: undefined } : { row });
    },
  });
  canvas.addEventListener("pointerleave", unhover);
  new ResizeObserver(([{ contentRect }]) => {
    [camera.width, camera.height] = [contentRect.width, contentRect.height];
    labels.measure();
    draw();
  }).observe(canvas);

  store.watch(["selection"], ({ selection }) => {
    const region = regions[selection?.topics[0] ?? -1];
    if (region && !region.isEmpty) camera.reveal(region.x, region.y);
  });
  store.watch(["row"], ({ row = -1 }) => {
    if (positions[2 * row] >= 0) camera.reveal(positions[2 * row], positions[2 * row + 1]);
  });
  store.watch(["selection", "search", "filters", "row", "theme"], redraw);

  const controls = html(
    "div",
    { class: "controls", onclick: redraw },
    iconButton("plus", text.zoomIn, () => camera.zoomBy(ZOOM_STEP)),
    iconButton("minus", text.zoomOut, () => camera.zoomBy(1 / ZOOM_STEP)),
    iconButton("fit", text.zoomAll, () => camera.reset()),
  );
  return html(
    "div",
    { class: "map" },
    canvas,
    labels.element,
    openRing,
    hoverRing,
    controls,
    tooltip.element,
  );
}
