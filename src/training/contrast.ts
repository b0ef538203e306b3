import { filledTensor, type Network } from "../compute/gradients/network.ts";
import { integerTensor, type Value } from "../compute/graph.ts";
import type { Feeds } from "../compute/onnx.ts";
import { HIDDEN } from "../encoders/transformer/trainable/packing.ts";

/** The loss of picking each anchor's partner from among the candidates by cosine. All are unit vectors. */
export function contrastiveLoss(network: Network, anchors: Value, candidates: Value, scale: number): Value {
  const logits = network.mul(network.linear(anchors, candidates), scale);
  return network.crossEntropy(
    network.add(logits, network.input("excluded")),
    network.input("partners", "int64"),
  );
}

/**
 * The loss's inputs, from the number of each anchor's and candidate's text, and the place of each anchor's partner.
 * No text is a negative for itself, or for one that it is paired with anywhere in the batch.
 */
export function contrastFeeds(
  anchors: readonly number[],
  candidates: readonly number[],
  partners: readonly number[],
): Feeds {
  const alike = new Map<number, Set<number>>();
  const link = (text: number, other: number) =>
    alike.set(text, (alike.get(text) ?? new Set([text])).add(other));
  for (const [row, text] of anchors.entries()) {
    link(text, candidates[partners[row]]);
    link(candidates[partners[row]], text);
  }
  const excluded = filledTensor([anchors.length, candidates.length]);
  for (const [row, text] of anchors.entries()) {
    for (const [column, other] of candidates.entries())
      if (column !== partners[row] && alike.get(text)?.has(other))
        excluded.data[row * candidates.length + column] = HIDDEN;
  }
  return { excluded, partners: integerTensor(partners) };
}
