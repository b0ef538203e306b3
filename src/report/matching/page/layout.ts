import type { Link } from "../../../matching/result.ts";

export interface Box {
  readonly width: number;
  readonly height: number;
  /** The side that it is drawn to: -1 for the left, 1 for the right, 0 for the middle. */
  readonly side: number;
}

export const WIDTH = 540;
export const HEIGHT = 520;
const STEPS = 300;
const GOLDEN_ANGLE = 2.39996;

/** The centres of some boxes: each near its side and its neighbours, and none on another. */
export function layOut(boxes: readonly Box[], links: readonly Link[]): { x: number; y: number }[] {
  const homes = boxes.map(({ side }) => WIDTH * (0.5 + 0.38 * side));
  const points = homes.map((x, at) => ({
    x: x + 20 * Math.cos(at * GOLDEN_ANGLE),
    y: HEIGHT / 2 + 30 * Math.sqrt(at) * Math.sin(at * GOLDEN_ANGLE),
  }));
  for (let step = 0; step < STEPS; step++) {
    // The pulls fade out, so the last steps only part boxes that overlap.
    const heat = Math.max(0, 1 - step / (0.8 * STEPS));
    for (const { source, target, weight } of links) {
      const [p, q] = [points[source], points[target]];
      const [dx, dy] = [0.01 * heat * weight * (q.x - p.x), 0.04 * heat * weight * (q.y - p.y)];
      [p.x, p.y, q.x, q.y] = [p.x + dx, p.y + dy, q.x - dx, q.y - dy];
    }
    for (const [at, p] of points.entries()) {
      p.x += (boxes[at].side ? 0.12 : 0.06) * heat * (homes[at] - p.x);
      p.y += 0.02 * heat * (HEIGHT / 2 - p.y);
      for (const [other, q] of points.slice(0, at).entries()) {
        const [dx, dy] = [p.x - q.x, p.y - q.y || 0.1];
        const push = (75 * heat) / Math.max(400, dx * dx + dy * dy);
        const overlapX = (boxes[at].width + boxes[other].width) / 2 - Math.abs(dx);
        const overlapY = (boxes[at].height + boxes[other].height) / 2 - Math.abs(dy);
        const overlaps = overlapX > 0 && overlapY > 0;
        const moveX = push * dx + (overlaps && overlapX < overlapY ? (Math.sign(dx) * overlapX) / 2 : 0);
        const moveY = push * dy + (overlaps && overlapX >= overlapY ? (Math.sign(dy) * overlapY) / 2 : 0);
        [p.x, p.y, q.x, q.y] = [p.x + moveX, p.y + moveY, q.x - moveX, q.y - moveY];
      }
    }
    for (const [at, p] of points.entries()) {
      p.x = Math.min(WIDTH - boxes[at].width / 2, Math.max(boxes[at].width / 2, p.x));
      p.y = Math.min(HEIGHT - boxes[at].height / 2, Math.max(boxes[at].height / 2, p.y));
    }
  }
  return points;
}
