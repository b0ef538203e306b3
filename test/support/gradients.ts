/** A gradient's pieces as one array. */
export function denseGradient(gradient, length) {
  const dense = new Float32Array(length);
  for (const [offset, piece] of gradient ?? []) dense.set(piece, offset);
  return dense;
}
