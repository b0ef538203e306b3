import { grouped, quoted } from "../format.ts";
import type { Wordings } from "../wording.ts";

type Example = {
  id: string | number;
  value: string;
};

const refusal = ({ id, value }: Example, problem: string) =>
  `Document ${JSON.stringify(id)} has ${quoted(value)} for a date, which ${problem}. Write it like 2024-01-05, or leave it blank.`;

export const dates = {
  "dates.invalid": (date: Example & { order: string }) =>
    refusal(date, date.order ? `is not one in a ${date.order} column` : "is not one"),
  "dates.clippedOctober": (date: Example) => refusal(date, "could be January, or October without its 0"),
  "dates.monthOrDay": (date: Example) => refusal(date, "could be a month of that year, or a day without one"),
  "dates.unreadable": ({ id, value, count }: Example & { count: number }) =>
    count === 1
      ? `Document ${JSON.stringify(id)} counts as undated, since ${quoted(value)} is not a date.`
      : `${grouped(count)} documents count as undated, since their dates cannot be read. The first, ${JSON.stringify(id)}, has ${quoted(value)}.`,
  "dates.ambiguous": ({ value, days, orders }: { value: string; days: string[]; orders: string[] }) =>
    `is needed: ${quoted(value)} could be ${days.join(" or ")}. Choose ${orders.join(" or ")}.`,
} satisfies Wordings;
