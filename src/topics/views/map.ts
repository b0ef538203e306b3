import { fuzzyGraph } from "../../cluster/fuzzy-graph.ts";
import { findNeighbours } from "../../cluster/neighbour-search.ts";
import { layOut } from "../../cluster/umap-layout.ts";
import { multiplyVectors } from "../../compute/products.ts";
import { groupsOf, range, sum } from "../../core/arrays.ts";
import { type Matrix, rowOf, zeros } from "../../core/matrix.ts";
import { randomSource } from "../../core/random.ts";
import { checkpoint, type RunOptions } from "../../core/run.ts";
import { SparseBuilder, type SparseMatrix } from "../../core/sparse.ts";
import { sumsByLabel, unitRows, type Vectors, valuesOf } from "../../core/vectors.ts";
import type { Analysis, Passage } from "../analysis.ts";
import { layoutOf } from "../derived.ts";
import { analysisOf } from "../source.ts";
import { topicParents } from "./parents.ts";

const LAID_OUT = 3000;
/** Even the smallest topic needs this many laid-out documents to take a shape. */
const FEWEST_A_TOPIC = 12;
const LAYOUT = { dimensions: 2, epochs: 150, minDistance: 0.9 };
/** Links between topics are weakened, so topics form regions and related ones still lie side by side. */
const ACROSS_TOPICS = 0.22;
/** The weight of the links that keep a topic of several strands in one piece. */
const TETHER = 0.16;
/** The same for the topics of one parent. */
const PARENT_TETHER = 0.08;
const MOST_ANCHORS = 256;
const BLOCK = 4096;

/**
 * An x and a y from 0 to 1 for each document, or NaN for one with neither topic nor vector. UMAP lays out a sample
 * of each topic, and every other document is put beside those of its topic that it is most like.
 */
export async function topicMap(result: Analysis, run: RunOptions = {}): Promise<Matrix> {
  const analysis = analysisOf(result);
  return mapOfDocuments(analysis, range(analysis.inputs.length), run);
}

/** The same for some of the documents, given in order. */
export async function mapOfDocuments(
  analysis: Analysis,
  documents: readonly number[],
  run: RunOptions,
): Promise<Matrix> {
  if (!analysis.passages) return mapOfTexts(analysis, documents, run);
  const leads = leadingPassages(analysis, analysis.passages);
  const placed = range(documents.length).filter((at) => leads[documents[at]] >= 0);
  const passages = placed.map((at) => leads[documents[at]]);
  const [points, map] = [await mapOfTexts(analysis, passages, run), emptyMap(documents.length)];
  for (const [point, at] of placed.entries()) rowOf(map, at).set(rowOf(points, point));
  return map;
}

/** A document lies where the longest passage of its main topic does. -1 for one that has no passage. */
function leadingPassages({ documents, assignments }: Analysis, passages: readonly Passage[]): Int32Array {
  const leads = new Int32Array(documents.length).fill(-1);
  const longest = new Int32Array(documents.length);
  for (const [row, { document, start, end }] of passages.entries()) {
    if (assignments.topics[row] !== documents[document].topic || end - start <= longest[document]) continue;
    [leads[document], longest[document]] = [row, end - start];
  }
  return leads;
}

const emptyMap = (rows: number): Matrix => ({
  rows,
  cols: 2,
  data: new Float32Array(2 * rows).fill(Number.NaN),
});

async function mapOfTexts(result: Analysis, shown: readonly number[], run: RunOptions): Promise<Matrix> {
  const { vectors: all } = await layoutOf(result, run);
  const vectors = shown.length < all.rows ? unitRows(all, shown) : all;
  const labels = Int32Array.from(shown, (row) => result.assignments.topics[row]);
  const random = randomSource(run.seed ?? 0);
  const strays = range(labels.length).filter(
    (row) => labels[row] < 0 && valuesOf(vectors, row).some(Boolean),
  );
  const groups = [...groupsOf(labels), strays].map((rows) => split(rows, LAID_OUT / labels.length, random));

  const map = emptyMap(labels.length);
  const sample = groups.flatMap((group) => group.sample);
  if (sample.length === 0) return map;
  const sampleLabels = sample.map((row) => labels[row]);
  const parents = await parentOfEach(result);
  const layout = await layOutSample(unitRows(vectors, sample), sampleLabels, parents, random, run);
  for (const [at, row] of sample.entries()) rowOf(map, row).set(rowOf(layout, at));

  for (const [done, group] of groups.entries()) {
    await checkpoint(run, "Placing documents", done, groups.length);
    if (group.rest.length > 0) await placeRest(map, vectors, group, random, run);
  }
  return fitUnitSquare(map);
}

/** Each topic's place among the parents. Empty if the topics are too few to have any. */
async function parentOfEach(analysis: Analysis): Promise<number[]> {
  const parents = await topicParents(analysis);
  return parents
    ? analysis.topics.map(({ id }) => parents.findIndex(({ topics }) => topics.includes(id)))
    : [];
}

interface Group {
  readonly sample: number[];
  readonly rest: number[];
}

function split(rows: readonly number[], share: number, random: () => number): Group {
  const group: Group = { sample: [], rest: [] };
  const wanted = Math.max(FEWEST_A_TOPIC, Math.round(share * rows.length));
  for (const [at, row] of rows.entries())
    (random() * (rows.length - at) < wanted - group.sample.length ? group.sample : group.rest).push(row);
  return group;
}

async function layOutSample(
  vectors: Vectors,
  labels: number[],
  parents: number[],
  random: () => number,
  run: RunOptions,
) {
  // Too few for a graph to say anything.
  if (vectors.rows < 10) return ring(vectors.rows);
  const graph = favourTopics(fuzzyGraph(await findNeighbours(vectors, 14, run)), labels, parents, random);
  return turnLevel(drawTogether(await layOut(graph, LAYOUT, run)));
}

/** Weakens the links between topics, and threads the documents of each topic, and of each parent, on a loop in random order. */
function favourTopics(
  { rows, offsets, columns, values }: SparseMatrix,
  labels: number[],
  parents: number[],
  random: () => number,
) {
  const keys = labels.map(() => random());
  const inTopic = loopsThrough(labels, keys);
  const inParent = loopsThrough(
    labels.map((label) => parents[label] ?? -1),
    keys,
  );
  const graph = new SparseBuilder(values.length + 4 * rows);
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      graph.add(columns[at], values[at] * (labels[row] === labels[columns[at]] ? 1 : ACROSS_TOPICS));
    for (const other of inTopic[row]) graph.add(other, TETHER);
    for (const other of inParent[row]) graph.add(other, PARENT_TETHER);
    graph.endRow();
  }
  return graph.build(rows);
}

/** Each row's two neighbours on a loop through the rows with its label, in the order of their keys. */
function loopsThrough(labels: number[], keys: number[]): number[][] {
  const neighbours = labels.map((): number[] => []);
  for (const members of groupsOf(labels)) {
    for (const [at, row] of members.sort((a, b) => keys[a] - keys[b]).entries()) {
      const next = members[(at + 1) % members.length];
      neighbours[row].push(next);
      neighbours[next].push(row);
    }
  }
  return neighbours;
}

function ring(rows: number): Matrix {
  const angles = range(rows).map((row) => (2 * Math.PI * row) / rows);
  return { rows, cols: 2, data: Float32Array.from(angles.flatMap((a) => [Math.cos(a), Math.sin(a)])) };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** UMAP flings islands to distances that mean nothing, which would leave most of the map empty. */
function drawTogether(layout: Matrix): Matrix {
  const { rows, data } = layout;
  const [x, y] = [0, 1].map((axis) => median(range(rows).map((row) => data[2 * row + axis])));
  const reach = 1.6 * median(range(rows).map((row) => Math.hypot(data[2 * row] - x, data[2 * row + 1] - y)));
  for (let at = 0; at < data.length; at += 2) {
    const distance = Math.hypot(data[at] - x, data[at + 1] - y);
    if (distance <= reach || reach === 0) continue;
    const scale = (reach * (1 + Math.log1p((3 * (distance - reach)) / reach) / 3)) / distance;
    data[at] = x + (data[at] - x) * scale;
    data[at + 1] = y + (data[at + 1] - y) * scale;
  }
  return layout;
}

/** Turns a layout so that its long axis lies across the screen. */
function turnLevel(layout: Matrix): Matrix {
  const points = range(layout.rows).map((row) => rowOf(layout, row));
  const mean = (value: (point: Float32Array) => number) => sum(points.map(value)) / points.length;
  const covariance = (a: number, b: number) =>
    mean((p) => p[a] * p[b]) - mean((p) => p[a]) * mean((p) => p[b]);
  const angle = Math.atan2(2 * covariance(0, 1), covariance(0, 0) - covariance(1, 1)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const point of points) point.set([point[0] * cos + point[1] * sin, point[1] * cos - point[0] * sin]);
  return layout;
}

async function placeRest(map: Matrix, vectors: Vectors, group: Group, random: () => number, run: RunOptions) {
  const anchors = split(group.sample, MOST_ANCHORS / group.sample.length, random).sample;
  const count = anchors.length;
  const columns = sumsByLabel(
    unitRows(vectors, anchors),
    Int32Array.from(range(count)),
    zeros(vectors.cols, count),
  );
  // The layout leaves each point about the same room, so a wider scatter must make up for anchors left out.
  const scatter = 0.14 * Math.sqrt(group.sample.length / count);
  for (let start = 0; start < group.rest.length; start += BLOCK) {
    const rows = group.rest.slice(start, start + BLOCK);
    const cosines = await multiplyVectors(unitRows(vectors, rows), columns, run);
    for (const [at, row] of rows.entries()) {
      const [near, next] = bestTwo(rowOf(cosines, at)).map((anchor) => 2 * anchors[anchor]);
      const [dx, dy] = [map.data[next] - map.data[near], map.data[next + 1] - map.data[near + 1]];
      // A step towards the runner-up, but never out into the space between two distant anchors.
      const step = random() * Math.min(0.5, (4 * scatter) / Math.hypot(dx, dy));
      const [radius, angle] = [scatter * Math.sqrt(-2 * Math.log(1 - random())), 2 * Math.PI * random()];
      map.data[2 * row] = map.data[near] + step * dx + radius * Math.cos(angle);
      map.data[2 * row + 1] = map.data[near + 1] + step * dy + radius * Math.sin(angle);
    }
  }
}

function bestTwo(values: Float32Array): number[] {
  let [best, second] = values[0] >= values[1] ? [0, 1] : [1, 0];
  for (let i = 2; i < values.length; i++) {
    if (values[i] <= values[second]) continue;
    [best, second] = values[i] > values[best] ? [i, best] : [best, i];
  }
  return [best, second];
}

/** Centres the map and scales both axes alike. NaN fails every comparison, so it takes no part. */
function fitUnitSquare(map: Matrix): Matrix {
  const { data } = map;
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (let at = 0; at < data.length; at++) {
    if (data[at] < low[at & 1]) low[at & 1] = data[at];
    if (data[at] > high[at & 1]) high[at & 1] = data[at];
  }
  const side = Math.max(high[0] - low[0], high[1] - low[1]) || 1;
  for (let at = 0; at < data.length; at++)
    data[at] = 0.5 + (data[at] - (low[at & 1] + high[at & 1]) / 2) / side;
  return map;
}
