import type { ReportParent } from "../data.ts";
import type { Region } from "./map/regions.ts";

/** Okabe and Ito's colour-blind-safe hues. Their yellow and black give way to Paul Tol's olive and indigo. */
export const PALETTES = {
  light: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#4b3c9e", "#45a7dd", "#8f8f2e"],
  dark: ["#4c9be0", "#f07f3c", "#2fc497", "#e79ac4", "#f2b33d", "#a396f0", "#8ad6f7", "#d4d266"],
};
export const NO_TOPIC = "#8d8f94";

/**
 * No eye tells fifty colours apart, so a few are reused, each as far from its other uses as the map allows. Topics
 * under one parent share a colour.
 */
export function assignColours(regions: readonly Region[], parents?: readonly ReportParent[]): number[] {
  const colours: number[] = [];
  for (const topics of parents?.map((parent) => parent.topics) ?? regions.map((_, topic) => [topic])) {
    const crowding = PALETTES.light.map(() => 0);
    for (const { x, y } of topics.map((topic) => regions[topic])) {
      colours.forEach((colour, other) => {
        crowding[colour] += 1 / (Math.hypot(x - regions[other].x, y - regions[other].y) + 0.01) ** 3;
      });
    }
    for (const topic of topics) colours[topic] = crowding.indexOf(Math.min(...crowding));
  }
  return colours;
}
