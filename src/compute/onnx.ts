import { InferenceSession, Tensor as RuntimeTensor } from "onnxruntime-node";
import type { Tensor, TensorGraph, Value } from "./graph.ts";
import { serialize } from "./onnx-format.ts";

/** A graph's inputs, by name. */
export type Feeds = Readonly<Record<string, Tensor<Float32Array | BigInt64Array>>>;

export interface Program<Result = Tensor<Float32Array>> {
  /** Runs the graph. It blocks the thread until it ends. */
  run(inputs: Feeds): Promise<Result>;
  /** Frees the weights now, since the collector cannot see how large they are. */
  release(): Promise<void>;
}

export async function compile(graph: TensorGraph, output: Value): Promise<Program> {
  const { run, release } = await compileAll(graph, [output]);
  return { run: async (inputs) => (await run(inputs))[0], release };
}

/** The runtime's own `threads` may change the order of sums, and so the last bits of a result. */
export async function compileAll(
  graph: TensorGraph,
  outputs: readonly Value[],
  threads = 1,
): Promise<Program<Tensor<Float32Array>[]>> {
  const { model, externalData } = serialize(graph, outputs);
  const session = await InferenceSession.create(model, {
    externalData,
    intraOpNumThreads: threads,
    // Threads that spin between runs would take the processor from the caller.
    extra: { session: { force_spinning_stop: "1" } },
    // Shapes change from run to run, so a plan of memory for each would only pile up.
    enableMemPattern: false,
    // Our graphs choose their own fused operators. The optimizer would put slower ones in.
    graphOptimizationLevel: "basic",
    logSeverityLevel: 3,
  });
  const run = async (inputs: Feeds) => {
    const feeds = Object.entries(inputs).map(([name, { shape, data }]) => {
      // The runtime refuses shared memory.
      const own = data.buffer instanceof SharedArrayBuffer ? data.slice() : data;
      return [name, new RuntimeTensor(own instanceof Float32Array ? "float32" : "int64", own, shape)];
    });
    const results = await session.run(Object.fromEntries(feeds));
    return outputs.map((name) => ({ shape: results[name].dims, data: results[name].data as Float32Array }));
  };
  return { run, release: () => session.release() };
}
