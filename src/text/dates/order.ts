import { OptionError } from "../../core/options.ts";
import { DATE_ORDERS, type DateOrder, inOrder, type Unordered } from "./written.ts";

/** The order in which most of a column's dates exist. It is an error if a rival order reads as many, differently. */
export function chooseOrder(dates: ReadonlyMap<string, Unordered>): DateOrder {
  const values = [...dates.values()];
  const [best, ...rivals] = DATE_ORDERS.filter((order) => order !== "year-first" || mayStartWithYear(values))
    .map((order) => {
      const times = values.map((date) => inOrder(date, order)?.time);
      return { order, times, read: times.filter((time) => time !== undefined).length };
    })
    .sort((a, b) => b.read - a.read);
  for (const { order, times, read } of rivals) {
    const differs = times.findIndex((time, at) => time && best.times[at] && time !== best.times[at]);
    if (read < best.read || differs < 0) continue;
    const days = [best.times[differs], times[differs]].map((time) =>
      new Date(time ?? 0).toJSON().slice(0, 10),
    );
    const value = [...dates.keys()][differs];
    throw new OptionError("dateOrder", "dates.ambiguous", { value, days, orders: [best.order, order] });
  }
  return best.order;
}

/** 24/01/05 is also a day-first date, but days vary more than years do. */
function mayStartWithYear(dates: readonly Unordered[]): boolean {
  const variety = (position: number) => new Set(dates.map(({ numbers }) => numbers[position])).size;
  return variety(0) < variety(2) || dates.every(({ numbers }) => Number(numbers[0]) > 31);
}
