import type { Camera } from "./camera.ts";

export interface Reactions {
  moved(): void;
  hovered(event: PointerEvent, x: number, y: number): void;
  tapped(x: number, y: number): void;
}

const TAP_SLACK = 5;
const KEY_STEP = 60;
export const ZOOM_STEP = 1.6;

/** Steers a camera by drag, pinch, wheel and keys. */
export function steer(surface: HTMLElement, camera: Camera, { moved, hovered, tapped }: Reactions): void {
  const pointers = new Map<number, [number, number]>();
  let travel = 0;
  const pointOf = ({ clientX, clientY }: MouseEvent): [number, number] => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    travel = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, pointOf(event));
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    const [x, y] = pointOf(event);
    const last = pointers.get(event.pointerId);
    if (!last) return hovered(event, x, y);
    const [, other] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
    if (other) {
      const before = Math.hypot(last[0] - other[0], last[1] - other[1]);
      camera.zoomBy(
        Math.hypot(x - other[0], y - other[1]) / (before || 1),
        (x + other[0]) / 2,
        (y + other[1]) / 2,
      );
    }
    camera.pan((x - last[0]) / pointers.size, (y - last[1]) / pointers.size);
    travel += Math.hypot(x - last[0], y - last[1]);
    pointers.set(event.pointerId, [x, y]);
    moved();
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travel < TAP_SLACK) tapped(...pointOf(event));
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
      const rate = event.deltaMode !== 0 ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
      camera.zoomBy(Math.exp(-event.deltaY * rate), ...pointOf(event));
      moved();
    },
    { passive: false },
  );

  const keys: Record<string, () => void> = {
    ArrowLeft: () => camera.pan(KEY_STEP, 0),
    ArrowRight: () => camera.pan(-KEY_STEP, 0),
    ArrowUp: () => camera.pan(0, KEY_STEP),
    ArrowDown: () => camera.pan(0, -KEY_STEP),
    "+": () => camera.zoomBy(ZOOM_STEP),
    "=": () => camera.zoomBy(ZOOM_STEP),
    "-": () => camera.zoomBy(1 / ZOOM_STEP),
    0: () => camera.reset(),
  };
  surface.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
    moved();
  });
}
