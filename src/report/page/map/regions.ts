import type { ReportDocuments } from "../../data.ts";
import { contours } from "./contour.ts";

/** Where a topic lies, in the map's units. */
export interface Region {
  /** Its heart, where the label goes. */
  readonly x: number;
  readonly y: number;
  readonly outline: Path2D;
  /** A code may have no documents, and a topic of passages may be no document's main one. */
  readonly isEmpty: boolean;
}

const SIDE = 176;
const MARGIN = 16;
const SPAN = SIDE - 2 * MARGIN;
/** Land ends where documents lie this much thinner than if spread over the whole map. */
const SHORE = 0.35;

/** Each topic owns the ground where its documents are denser than any other's. */
export function findRegions({ topics, positions }: ReportDocuments, count: number): Region[] {
  const cells = Array.from({ length: count }, (): number[] => []);
  const cellOf = (value: number) => MARGIN + Math.round(value * SPAN);
  for (const [row, topic] of topics.entries())
    cells[topic]?.push(cellOf(positions[2 * row + 1]) * SIDE + cellOf(positions[2 * row]));

  // Few documents need a wide brush to run together.
  const reach = topics.length < 1000 ? 12 : 5;
  const shore = (SHORE * topics.length) / SPAN ** 2;
  const [best, second] = [0, 1].map(() => new Float32Array(SIDE * SIDE).fill(shore));
  for (const own of cells) {
    const density = densityOf(own, reach);
    for (let cell = 0; cell < density.length; cell++) {
      second[cell] = Math.max(second[cell], Math.min(best[cell], density[cell]));
      best[cell] = Math.max(best[cell], density[cell]);
    }
  }
  return cells.map((own) => {
    const lead = densityOf(own, reach);
    for (let cell = 0; cell < lead.length; cell++)
      lead[cell] -= lead[cell] === best[cell] ? second[cell] : best[cell];
    const heart = heartOf(own, lead);
    const outline = outlineOf(contours(lead, SIDE));
    return { x: toMap(heart % SIDE), y: toMap(Math.floor(heart / SIDE)), outline, isEmpty: own.length === 0 };
  });
}

const toMap = (cell: number) => (cell - MARGIN) / SPAN;

/** Counts blurred by a bell that ends `reach` cells away. */
function densityOf(cells: readonly number[], reach: number): Float32Array {
  const spread = reach / 2.6;
  const bell = Float32Array.from(
    { length: 2 * reach + 1 },
    (_, at) => Math.exp(-(((at - reach) / spread) ** 2) / 2) / (spread * Math.sqrt(2 * Math.PI)),
  );
  let grid = new Float32Array(SIDE * SIDE);
  for (const cell of cells) grid[cell]++;
  for (const stride of [1, SIDE]) {
    const blurred = new Float32Array(grid.length);
    for (let cell = 0; cell < grid.length; cell++) {
      if (grid[cell] === 0) continue;
      for (let at = 0; at < bell.length; at++) blurred[cell + (at - reach) * stride] += grid[cell] * bell[at];
    }
    grid = blurred;
  }
  return grid;
}

/** The cell nearest a topic's middle among those that it clearly owns. The middle itself may be another's. */
function heartOf(cells: readonly number[], lead: Float32Array): number {
  const strongest = cells.reduce((most, cell) => Math.max(most, lead[cell]), -Infinity);
  const owned = cells.filter((cell) => lead[cell] >= Math.min(strongest, strongest / 3));
  const x = owned.reduce((sum, cell) => sum + (cell % SIDE), 0) / owned.length;
  const y = owned.reduce((sum, cell) => sum + Math.floor(cell / SIDE), 0) / owned.length;
  const distance = (cell: number) => ((cell % SIDE) - x) ** 2 + (Math.floor(cell / SIDE) - y) ** 2;
  return owned.reduce((near, cell) => (distance(cell) < distance(near) ? cell : near), owned[0] ?? 0);
}

function outlineOf(curves: [number, number][][]): Path2D {
  const outline = new Path2D();
  for (const curve of curves.filter(({ length }) => length > 10)) {
    const points = curve.map(([x, y]) => [toMap(x), toMap(y)]);
    const midpoints = points.map(([x, y], at) => {
      const [nextX, nextY] = points[(at + 1) % points.length];
      return [(x + nextX) / 2, (y + nextY) / 2] as const;
    });
    outline.moveTo(...midpoints[points.length - 1]);
    for (const [at, [x, y]] of points.entries()) outline.quadraticCurveTo(x, y, ...midpoints[at]);
  }
  return outline;
}
