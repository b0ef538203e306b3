import { range } from "../core/arrays.ts";
import { lazy } from "../core/lazy.ts";
import type { Matrix } from "../core/matrix.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import type { Range } from "./parallel.ts";
import { assemble, type Code, get, int, type Machine, repeatWhile, set, vector } from "./wasm.ts";

export interface SparseProductTask extends Range {
  readonly sparse: SparseMatrix;
  readonly dense: Matrix;
  readonly product: Matrix;
}

/** Rows pass through the kernel's memory in chunks of about this many entries, and as many results. */
const CHUNK = 1 << 14;
/** The kernel's addresses must stay positive as 32-bit integers. */
const MOST_FLOATS = 400_000_000;
/** The kernel works four floats at a time, so it may run this far past the end of a row. */
const OVERRUN = 3;

/** Writes some rows of sparse·dense. Both ways round alike at every step, so they give the very same numbers. */
export function multiplySparseRows(task: SparseProductTask): void {
  const { sparse, dense, start, end } = task;
  const entries = sparse.offsets[end] - sparse.offsets[start];
  const repaysCopy =
    3 * entries > dense.rows && entries * dense.cols > CHUNK && dense.data.length < MOST_FLOATS;
  (repaysCopy ? withVectors : oneByOne)(task);
}

function oneByOne({ sparse, dense: { cols, data }, product, start, end }: SparseProductTask): void {
  const { offsets, columns, values } = sparse;
  const out = product.data.fill(0, start * cols, end * cols);
  for (let row = start; row < end; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const value = values[at];
      const from = columns[at] * cols;
      for (let col = 0; col < cols; col++) out[row * cols + col] += Math.fround(value * data[from + col]);
    }
  }
}

function withVectors({ sparse, dense, product, start, end }: SparseProductTask): void {
  const { offsets, columns, values } = sparse;
  const { cols } = dense;
  let room = Math.max(CHUNK, cols + OVERRUN);
  for (let row = start; row < end; row++) room = Math.max(room, offsets[row + 1] - offsets[row]);
  const [endsAt, columnsAt, valuesAt, outAt] = range(4).map(
    (part) => dense.data.length + OVERRUN + part * room,
  );
  const { memory, run } = machineOf(4 * (outAt + room));
  const [floats, ints] = [new Float32Array(memory), new Int32Array(memory)];
  floats.set(dense.data);

  for (let first = start, last = start; first < end; first = last) {
    const base = offsets[first];
    while (last < end && offsets[last + 1] - base <= room && (last + 1 - first) * cols + OVERRUN <= room) {
      ints[endsAt + last - first] = 4 * (columnsAt + offsets[last + 1] - base);
      last++;
    }
    ints.set(columns.subarray(base, offsets[last]), columnsAt);
    floats.set(values.subarray(base, offsets[last]), valuesAt);
    run(4 * endsAt, 4 * (endsAt + last - first), 4 * columnsAt, 4 * valuesAt, 4 * outAt, 4 * cols);
    product.data.set(floats.subarray(outAt, outAt + (last - first) * cols), first * cols);
  }
}

let spare: WeakRef<Machine> | undefined;

/** Fresh memory is slow to touch, so products in a series share one, until the collector takes it. */
function machineOf(bytes: number): Machine {
  const kept = spare?.deref();
  const machine = kept && kept.memory.byteLength >= bytes ? kept : kernel()(bytes);
  spare = new WeakRef(machine);
  return machine;
}

/** Entries that are added to a row in one sweep, which spares its loads and stores. */
const AT_A_TIME = 4;

/** The dense matrix lies at address 0. `ENDS` lists where each row's entries end among the columns. */
const kernel = lazy(() => {
  const [ENDS, LAST_END, COLUMN, VALUE, OUT, ROW_BYTES, AT, SOURCES] = range(8);
  const FACTORS = SOURCES + AT_A_TIME;
  const plus = (local: number, amount: number) => int.add(get(local), int.of(amount));
  const here = (local: number) => int.add(get(local), get(AT));
  const sweep = (value: Code) => [
    ...set(AT, int.of(0)),
    ...repeatWhile(
      int.isBelow(get(AT), get(ROW_BYTES)),
      vector.store(here(OUT), value),
      set(AT, plus(AT, 16)),
    ),
  ];
  const addEntries = (count: number) =>
    repeatWhile(
      int.isBelow(plus(COLUMN, 4 * (count - 1)), int.load(get(ENDS))),
      ...range(count).flatMap((i) => [
        set(SOURCES + i, int.multiply(int.load(get(COLUMN), 4 * i), get(ROW_BYTES))),
        set(FACTORS + i, vector.loadRepeated(get(VALUE), 4 * i)),
      ]),
      sweep(
        range(count).reduce(
          (sum, i) => vector.add(sum, vector.multiply(get(FACTORS + i), vector.load(here(SOURCES + i)))),
          vector.load(here(OUT)),
        ),
      ),
      set(COLUMN, plus(COLUMN, 4 * count)),
      set(VALUE, plus(VALUE, 4 * count)),
    );
  const eachRow = repeatWhile(
    int.isBelow(get(ENDS), get(LAST_END)),
    sweep(vector.zero),
    addEntries(AT_A_TIME),
    addEntries(1),
    set(OUT, int.add(get(OUT), get(ROW_BYTES))),
    set(ENDS, plus(ENDS, 4)),
  );
  return assemble({ parameters: AT, integers: 1 + AT_A_TIME, vectors: AT_A_TIME }, eachRow);
});
