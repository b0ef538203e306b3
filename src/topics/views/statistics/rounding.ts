/** A mean or a sum as people read it: two decimals for a rating, and none for a salary. */
export function rounded(value: number): string {
  const size = Math.abs(value);
  if (size > 0 && size < 0.1)
    return value.toLocaleString("en", { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
  const digits = size < 100 ? 2 : size < 1000 ? 1 : 0;
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export const roundedSum = (sum: number) => (Number.isInteger(sum) ? sum.toLocaleString("en") : rounded(sum));

/** Pulls with their signs, and all with the decimals that give the strongest two digits. */
export function roundedPulls(pulls: readonly number[]): string[] {
  const strongest = Math.max(0, ...pulls.map(Math.abs)) || 1;
  const digits = Math.min(8, Math.max(0, 1 - Math.floor(Math.log10(strongest))));
  const style = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return pulls.map((pull) => pull.toLocaleString("en", { ...style, signDisplay: "exceptZero" }));
}

/** A share as a percentage, with a decimal below 10%. */
export const share = (fraction: number) =>
  fraction > 0 && fraction < 0.001
    ? "<0.1%"
    : `${(100 * fraction).toFixed(fraction < 0.0995 && fraction > 0 ? 1 : 0)}%`;
