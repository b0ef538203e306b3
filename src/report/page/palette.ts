import type { ReportParent } from "../data.ts";
import type { Region } from "./map/regions.ts";

/**
 * The first eight are Okabe and Ito's colour-blind-safe hues, whose yellow and black give way to Paul Tol's olive and
 * indigo. The other four are harder to tell apart, and serve only to give each parent its own.
 */
export const PALETTES = {
  light:
    "#0072b2 #d55e00 #009e73 #cc79a7 #e69f00 #4b3c9e #45a7dd #8f8f2e #882255 #7a4e24 #1f5c5c #b04ad0".split(
      " ",
    ),
  dark: "#4c9be0 #f07f3c #2fc497 #e79ac4 #f2b33d #a396f0 #8ad6f7 #d4d266 #e0607e #c49a6c #5fa8a8 #d67bf0".split(
    " ",
  ),
};
export const NO_TOPIC = "#8d8f94";
const SAFE_COLOURS = 8;

/**
 * Topics under one parent share its colour. Without parents, no eye tells thirty colours apart, so a few are reused,
 * each as far from its other uses as the map allows.
 */
export function assignColours(regions: readonly Region[], parents?: readonly ReportParent[]): number[] {
  if (parents) return regions.map((_, topic) => parents.findIndex(({ topics }) => topics.includes(topic)));
  const colours: number[] = [];
  for (const { x, y } of regions) {
    const crowding = new Array<number>(SAFE_COLOURS).fill(0);
    for (const [other, colour] of colours.entries())
      crowding[colour] += 1 / (Math.hypot(x - regions[other].x, y - regions[other].y) + 0.01) ** 3;
    colours.push(crowding.indexOf(Math.min(...crowding)));
  }
  return colours;
}
