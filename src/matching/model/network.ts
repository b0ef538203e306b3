/** The matcher of Liu et al. (2019), written once for training and for scoring. */
import { createHash } from "node:crypto";
import { denseWeights, Network, type Weights } from "../../compute/gradients/network.ts";
import type { Value } from "../../compute/graph.ts";
import { range } from "../../core/arrays.ts";
import { type Example, widthsOf } from "./example.ts";
import { feedsOf } from "./feeds.ts";
import type { Matcher, Reader } from "./matcher.ts";

const FILTERS = 32;
const HIDDEN = 16;
const CLASSIFIER = 32;
const DROPOUT = 0.1;

/** The width of each layer of each stack of graph convolutions, from its input on. */
function stacksOf(reader: Reader): [name: string, widths: number[]][] {
  const { vertex, word } = widthsOf(reader);
  const stacks: [string, number[]][] = [];
  if (vertex > 0) stacks.push(["terms", [vertex, 2 * HIDDEN, HIDDEN]]);
  if (word > 0) stacks.push(["siamese", [2 * FILTERS, 2 * HIDDEN, HIDDEN]]);
  return stacks;
}

export function newWeights(reader: Reader, seed: number, classifier = CLASSIFIER): Weights {
  const { word, whole } = widthsOf(reader);
  const stacks = stacksOf(reader);
  const heard = reader.design.gcn ? 2 : 1;
  return Object.assign(
    {},
    word > 0 && denseWeights("convolution", word, FILTERS, seed),
    ...stacks.flatMap(([name, widths]) =>
      widths
        .slice(1)
        .map((width, layer) => denseWeights(`${name}.${layer}`, heard * widths[layer], width, seed)),
    ),
    denseWeights("hidden", 2 * HIDDEN * stacks.length + whole, classifier, seed),
    denseWeights("output", classifier, 1, seed),
  );
}

/** The log-odds that each pair of a batch matches. */
export function logOdds(network: Network, reader: Reader): Value {
  const summaries = stacksOf(reader).map(([name, widths]) => {
    const byPair = (rows: Value) => network.reshape(rows, network.input("byPair", "int64"));
    let states = name === "terms" ? network.input("features") : siamese(network);
    for (let layer = 0; layer < widths.length - 1; layer++) {
      if (layer > 0) states = network.dropout(states, DROPOUT);
      if (reader.design.gcn) {
        // Liu et al.'s code keeps only the neighbours' mean. Nearly all concepts are neighbours, so that blurs them into one.
        const heard = network.matmul(network.input("edges"), byPair(states));
        states = network.concat([states, network.reshape(heard, [-1, widths[layer]])], 1);
      }
      states = network.relu(network.dense(states, `${name}.${layer}`));
    }
    // The plain mean over the vertices, and the mean by their weights.
    return network.reshape(network.matmul(network.input("pooling"), byPair(states)), [-1, 2 * HIDDEN]);
  });
  if (widthsOf(reader).whole > 0) summaries.push(network.input("whole"));
  return network.dense(network.relu(network.dense(network.concat(summaries, 1), "hidden")), "output");
}

/** A convolution of width 1 sees a word alone, so each word is convolved once, however many vertices hold it. */
function siamese(network: Network): Value {
  const filtered = network.relu(network.dense(network.input("vectors"), "convolution"));
  const [a, b] = ["a", "b"].map((side) => maxOverRows(network, filtered, network.input(side, "int64")));
  return network.concat([network.mul(a, b), network.abs(network.sub(a, b))], 1);
}

/** For each list of rows of x, the largest value in each column. Only that cell gets a gradient. */
function maxOverRows(network: Network, x: Value, lists: Value): Value {
  const places = network.apply("ArgMax", [network.apply("Gather", [x, lists])], { axis: 1, keepdims: 0 });
  const rows = network.apply("GatherElements", [lists, places], { axis: 1 });
  const starts = network.apply("Mul", [rows, network.integers(FILTERS)]);
  const cells = network.apply("Add", [starts, network.integers(...range(FILTERS))]);
  return network.reshape(network.rows(network.reshape(x, [-1, 1]), network.reshape(cells, [-1])), [
    -1,
    FILTERS,
  ]);
}

/** Holds its weights as constants. Handing them over with each pair would cost more than the sums do. */
class FrozenNetwork extends Network {
  override weight(name: string): Value {
    return this.constant(this.weights[name].data, this.weights[name].shape);
  }
}

const MOST_PROGRAMS = 8;
/** By their weights' digest, since a worker gets a new copy of its matcher with each batch. */
const programs = new Map<string, ReturnType<Network["compile"]>>();

/** Makes a function that gives the log-odds of some pairs, by the weights as they are now. */
export async function compileMatcher(
  matcher: Matcher,
): Promise<(examples: readonly Example[]) => Promise<Float32Array>> {
  const hash = createHash("sha1").update(JSON.stringify([matcher.design, widthsOf(matcher)]));
  const key = Object.values(matcher.weights)
    .reduce((sum, { data }) => sum.update(data), hash)
    .digest("hex");
  let program = programs.get(key);
  if (!program) {
    const network = new FrozenNetwork(matcher.weights, false);
    program = network.compile([logOdds(network, matcher)]);
    if (programs.size === MOST_PROGRAMS) programs.clear();
    programs.set(key, program);
  }
  const { run } = await program;
  return (examples) => run(feedsOf(examples, matcher)).then(([{ data }]) => data);
}

export const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));
