export type Row = Readonly<Record<string, unknown>>;
export type Cell = string | number | boolean | null;

export interface Grid {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

/** Lays rows out under every key that any of them has, which is known only after the last. */
export async function toGrid(stream: Iterable<Row> | AsyncIterable<Row>): Promise<Grid> {
  const positions = new Map<string, number>();
  const sparse: Cell[][] = [];
  for await (const row of stream) {
    const cells: Cell[] = [];
    for (const [key, value] of Object.entries(row)) {
      const position = positions.get(key) ?? positions.size;
      positions.set(key, position);
      cells[position] = toCell(value);
    }
    sparse.push(cells);
  }
  const columns = [...positions.keys()];
  return { columns, rows: sparse.map((cells) => columns.map((_, i) => cells[i] ?? null)) };
}

function toCell(value: unknown): Cell {
  if (value === null || value === undefined) return null;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "string" || typeof value === "boolean") return value;
  return value instanceof Date ? value.toJSON() : JSON.stringify(value);
}
