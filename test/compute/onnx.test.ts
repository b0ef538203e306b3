import { expect, test } from "vitest";
import { TensorGraph } from "../../src/compute/graph.ts";
import { compile } from "../../src/compute/onnx.ts";

test.each([3, 100_000])("a program keeps its own copy of a constant of %i numbers", async (length) => {
  const constant = Float32Array.from({ length: length + 5 }, (_, at) => at).subarray(5);
  const expected = constant.map((value) => value + 1);
  const graph = new TensorGraph();
  const program = await compile(graph, graph.apply("Add", [graph.input("x"), graph.constant(constant)]));
  constant.fill(0);
  const { data } = await program.run({ x: { shape: [1], data: Float32Array.of(1) } });
  expect(data).toEqual(expected);
});
