/**
 * The closed curves around the positive cells of a square grid, by marching squares, as lists of [x, y] in cells.
 * The cells at the grid's edge must not be positive.
 */
export function contours(field: Float32Array, side: number): [number, number][][] {
  // A crossing is named by the cell that its edge starts from: even if the edge runs right, odd if down.
  const following = new Map<number, number>();
  for (let cell = 0; cell < field.length - side - 1; cell++) {
    if (field[cell] <= 0 && field[cell + 1] <= 0 && field[cell + side] <= 0 && field[cell + side + 1] <= 0)
      continue;
    const inside = [cell, cell + 1, cell + side + 1, cell + side].map((corner) => field[corner] > 0);
    const edges = [2 * cell, 2 * (cell + 1) + 1, 2 * (cell + side), 2 * cell + 1];
    for (let entry = 0; entry < 4; entry++) {
      if (inside[entry] || !inside[(entry + 1) % 4]) continue;
      let exit = entry + 1;
      while (inside[(exit + 1) % 4]) exit++;
      following.set(edges[entry], edges[exit % 4]);
    }
  }

  const curves: [number, number][][] = [];
  for (const start of following.keys()) {
    const curve: [number, number][] = [];
    for (let edge = start, next = following.get(edge); next !== undefined; next = following.get(edge)) {
      const [cell, isDown] = [edge >> 1, edge & 1];
      const along = field[cell] / (field[cell] - field[cell + (isDown ? side : 1)]);
      curve.push([(cell % side) + (isDown ? 0 : along), Math.floor(cell / side) + (isDown ? along : 0)]);
      following.delete(edge);
      edge = next;
    }
    curves.push(curve);
  }
  return curves;
}
