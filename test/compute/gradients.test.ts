import { describe, expect, test } from "vitest";
import { Elementwise } from "../../src/compute/gradients/elementwise.ts";
import { compileLoss } from "../../src/compute/gradients/loss.ts";
import { compileNetwork, filledTensor, Network, SEED } from "../../src/compute/gradients/network.ts";
import { Operators } from "../../src/compute/gradients/operators.ts";
import { integerTensor } from "../../src/compute/graph.ts";
import { fillRandom } from "../../src/core/random.ts";
import { denseGradient } from "../support/gradients.ts";
import { expectClose } from "../support/numbers.ts";

function randomTensor(shape, seed) {
  const tensor = filledTensor(shape);
  fillRandom(tensor.data, seed);
  // Away from zero, where some operators have a corner.
  return { shape, data: tensor.data.map((value) => value + 0.1 * Math.sign(value)) };
}

const positive = (n, x) => n.add(n.square(x), 0.5);
const unary = (name) => [name, [[3, 4]], (n, x) => n[name](x)];
const binary = (name) =>
  [[3, 4], [4], [3, 1], [1]].map((shape) => [name, [[3, 4], shape], (n, a, b) => n[name](a, positive(n, b))]);

/** An operator, the shapes of its operands, and a use of it. */
const CASES = [
  ...["add", "sub", "mul", "div"].flatMap(binary),
  ...["square", "exp", "abs", "relu", "tanh", "sigmoid", "softplus", "gelu", "geluTanh"].map(unary),
  ...["softmax", "logSoftmax", "unitRows", "sum", "mean"].map(unary),
  ...["sqrt", "log"].map((name) => [name, [[3, 4]], (n, x) => n[name](positive(n, x))]),
  ...["sum", "mean", "max"].flatMap((name) =>
    [0, 1, -1].map((axis) => [name, [[2, 3, 4]], (n, x) => n[name](x, axis)]),
  ),
  ...[0, 1].map((axis) => ["standardize", [[5, 4]], (n, x) => n.standardize(x, axis, 1e-5)]),
  ["addAll", [[3], [3]], (n, a, b) => n.addAll(a, b, a)],
  ["linear", [[3, 4], [2, 4], [2]], (n, x, weight, bias) => n.linear(x, weight, bias)],
  ["linear", [[3, 4]], (n, x) => n.linear(x, x)],
  [
    "matmul",
    [
      [2, 3, 4],
      [2, 4, 5],
    ],
    (n, a, b) => n.matmul(a, b),
  ],
  [
    "matmul",
    [
      [2, 3, 4],
      [2, 5, 4],
    ],
    (n, a, b) => n.matmul(a, b, { transposed: true }),
  ],
  ["reshape", [[3, 4]], (n, x) => n.reshape(x, [2, -1])],
  ["transpose", [[2, 3, 4]], (n, x) => n.transpose(x, [2, 0, 1])],
  [
    "concat",
    [
      [3, 2],
      [3, 4],
    ],
    (n, a, b) => n.concat([a, b, a], 1),
  ],
  ["rows", [[3, 4]], (n, x) => n.rows(x, n.integers(2, 0, 2, 2))],
  ["columns", [[3, 4]], (n, x) => n.columns(x, [3, 0, 1])],
  ["moveRows", [[3, 2]], (n, x) => n.moveRows(x, n.integers(2, -1, -1, 0), n.integers(3, -1, 0))],
  ["crossEntropy", [[3, 4]], (n, x) => n.crossEntropy(x, n.integers(1, 3, 1))],
  ["binaryCrossEntropy", [[3]], (n, x) => n.binaryCrossEntropy(x, n.constant(Float32Array.of(1, 0, 1)))],
  ["dropout", [[9, 11]], (n, x) => n.dropout(x, 0.3)],
  ["lookUp", [[4, 3]], (n) => n.lookUp("0", "rows")],
  ["lookUp", [[4, 3]], (n, table) => n.linear(n.lookUp("0", "rows"), table)],
];

describe("gradients", () => {
  test.each(CASES)("%s of %j agrees with finite differences", async (_, shapes, use) => {
    const weights = Object.fromEntries(shapes.map((shape, index) => [index, randomTensor(shape, index)]));
    const loss = await compileLoss(weights, (n) => {
      const operands = shapes.slice(0, use.length - 1).map((_, index) => n.weight(`${index}`));
      const flat = n.reshape(use(n, ...operands), [-1]);
      // Each output counts differently, so that one in the wrong place shows.
      const factors = n.apply("Slice", [
        n.constant(randomTensor([99], 9).data),
        n.integers(0),
        n.shape(flat),
      ]);
      return n.sum(n.mul(flat, factors));
    });
    const evaluate = () => loss.evaluate({ rows: integerTensor([2, 0, 2]) }, 7);
    const { gradients } = await evaluate();
    for (const [name, { data }] of Object.entries(weights)) {
      const slopes = [];
      for (const [at, value] of data.entries()) {
        data[at] = value + 0.004;
        const above = (await evaluate()).loss;
        data[at] = value - 0.004;
        slopes.push((above - (await evaluate()).loss) / 0.008);
        data[at] = value;
      }
      expectClose(denseGradient(gradients.get(name), data.length), slopes, 1e-3);
    }
  });

  test("repeated rows sum rightly on several threads", async () => {
    const indices = integerTensor(Array.from({ length: 9000 }, (_, at) => at % 3));
    const build = (n) => n.sum(n.rows(n.weight("x"), n.input("indices", "int64")));
    const loss = await compileLoss({ x: filledTensor([3, 200]) }, build, 4);
    const { gradients } = await loss.evaluate({ indices }, 0);
    expect(new Set(gradients.get("x").get(0))).toEqual(new Set([3000]));
  });

  test("every operator has a case", () => {
    const internal = ["constructor", "unary", "oneMinus", "asValue", "scatter", "reduce", "toFloat"];
    const methods = [Elementwise, Operators].flatMap(({ prototype }) =>
      Object.getOwnPropertyNames(prototype),
    );
    const tested = CASES.map(([name]) => name);
    expect(methods.filter((name) => !internal.includes(name) && !tested.includes(name))).toEqual([]);
  });

  test("an operator without a gradient is refused, not skipped", async () => {
    const build = (n) => n.sum(n.apply("Sin", [n.weight("x")]));
    await expect(compileLoss({ x: filledTensor([2]) }, build)).rejects.toThrow("Sin");
  });
});

describe("dropout", () => {
  const ones = { x: filledTensor([300, 333], 1) };
  const mean = (values) => values.reduce((total, value) => total + value) / values.length;

  test("drops its share, keeps the mean, and is independent between seeds and places", async () => {
    const network = new Network(ones, true);
    const program = await network.compile([0, 1].map(() => network.dropout(network.weight("x"), 0.2)));
    const masks = async (seed) =>
      (await program.run({ [SEED]: integerTensor([seed], []) })).map(({ data }) => data);
    const [[first, elsewhere], [again], [other]] = [await masks(1), await masks(1), await masks(2)];
    expect(again).toEqual(first);
    expect(mean(first.map((value) => value === 0))).toBeCloseTo(0.2, 2);
    expect(mean(first)).toBeCloseTo(1, 1);
    for (const second of [elsewhere, other])
      expect(mean(first.map((value, at) => value === 0 && second[at] === 0))).toBeCloseTo(0.04, 2);
  });

  test("does nothing outside training", async () => {
    const program = await compileNetwork(ones, (n) => n.mul(n.dropout(n.weight("x"), 0.5), 1));
    expect((await program.run({})).data).toEqual(ones.x.data);
  });
});
