import type { Architecture } from "./architecture.ts";

/**
 * The layers that a transformer is made of, over states of some type, each with its weights' name.
 * Inference makes them of fused and quantized operators; anything that can be differentiated can make them too.
 */
export interface Layers<State> {
  linear(input: State, name: string): State;
  /** Layer normalization of the input plus the residual. */
  normalize(input: State, name: string, residual?: State): State;
  attend(query: State, key: State, value: State): State;
  activate(input: State): State;
}

/** The BERT encoder (Devlin et al., 2019). Returns the embeddings' output, then each block's. */
export function hiddenStates<State>(
  architecture: Architecture,
  layers: Layers<State>,
  embeddings: State,
): State[] {
  const { projection, blocks } = architecture;
  const embedded = layers.normalize(embeddings, "embeddings.LayerNorm");
  const states = [projection ? layers.linear(embedded, projection) : embedded];
  for (const block of blocks) {
    const input = states[states.length - 1];
    const [query, key, value] = [block.query, block.key, block.value].map((name) =>
      layers.linear(input, name),
    );
    const attention = layers.linear(layers.attend(query, key, value), block.attended);
    const attended = layers.normalize(attention, block.attendedNorm, input);
    const expanded = layers.activate(layers.linear(attended, block.expand));
    states.push(layers.normalize(layers.linear(expanded, block.contract), block.outputNorm, attended));
  }
  return states;
}
