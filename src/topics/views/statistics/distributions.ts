// The report's page recounts under its filters, so nothing in this folder may need Node.

/** ln Γ(x) for x > 0, by Stirling's series from 15 on. */
function logGamma(x: number): number {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  const square = x * x;
  const series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * square)) / square) / square) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

const logChoose = (n: number, k: number) => logGamma(n + 1) - logGamma(k + 1) - logGamma(n - k + 1);

/** The regularized incomplete beta function, by the continued fraction of DLMF 8.17.22 and Lentz's method. */
function incompleteBeta(x: number, a: number, b: number): number {
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);
  let [fraction, above, below] = [1, 1, 0];
  for (let step = 1, change = 0; Math.abs(change - 1) > 1e-14; step++) {
    const m = step >> 1;
    const term = (x * (step % 2 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + step - 1) * (a + step));
    above = 1 + term / above;
    below = 1 / (1 + term * below);
    change = above * below;
    fraction *= change;
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta) / (a * fraction);
}

/** The chance that Student's t is at least this far from zero, on either side. */
export const studentTail = (t: number, freedom: number) =>
  incompleteBeta(freedom / (freedom + t * t), freedom / 2, 0.5);

/** The t that 95% of Student's distribution lies within. */
export function student95(freedom: number): number {
  let [low, high] = [1.9, 12.8];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    if (studentTail(middle, freedom) > 0.05) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * Fisher's exact test, as twice the nearer tail: the chance that two sets of `first` and `second` items, out of
 * `total`, have a number in common as far from the usual as `both`.
 */
export function fisherTest(both: number, first: number, second: number, total: number): number {
  if (both * total < first * second) return fisherTest(first - both, first, total - second, total);
  let chance = Math.exp(
    logChoose(second, both) + logChoose(total - second, first - both) - logChoose(total, first),
  );
  let tail = 0;
  for (let shared = both; chance > tail * 1e-16; shared++) {
    tail += chance;
    chance *= ((first - shared) * (second - shared)) / ((shared + 1) * (total - first - second + shared + 1));
  }
  return Math.min(1, 2 * tail);
}

/** The lower end of Wilson's 95% interval for a share. */
export function leastShare(size: number, total: number): number {
  const z = 1.959964;
  return (size + z ** 2 / 2 - z * Math.sqrt((size * (total - size)) / total + z ** 2 / 4)) / (total + z ** 2);
}
