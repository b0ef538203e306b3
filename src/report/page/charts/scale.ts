import { range } from "../../../core/arrays.ts";
import { percent } from "../dom.ts";

export interface Scale {
  /** Where a value lies, from 0 to 1. One beyond either end lies at that end. */
  fraction(value: number): number;
  at(value: number): string;
  readonly ticks: readonly { readonly value: number; readonly label: string }[];
}

/** A linear scale that covers some values with a margin, and has about `count` ticks at round numbers. */
export function scaleOver(values: readonly number[], count = 4): Scale {
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const margin = 0.08 * (most - least) || 1;
  const [low, high] = [least - margin, most + margin];
  const power = 10 ** Math.floor(Math.log10((high - low) / count));
  const step = power * ([1, 2, 5].find((factor) => (high - low) / (factor * power) <= count + 1) ?? 10);
  const first = Math.ceil(low / step);
  const fraction = (value: number) => Math.max(0, Math.min(1, (value - low) / (high - low)));
  const ticks = range(Math.floor(high / step) - first + 1).map((at) => {
    const value = (first + at) * step;
    return { value, label: value.toLocaleString("en", { maximumSignificantDigits: 10 }) };
  });
  return { fraction, at: (value) => percent(fraction(value)), ticks };
}
