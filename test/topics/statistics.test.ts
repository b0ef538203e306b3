import { describe, expect, test } from "vitest";
import { groupsOf, range, sum } from "../../src/core/arrays.ts";
import { randomSource } from "../../src/core/random.ts";
import { categoriesOf, readNumbers } from "../../src/topics/views/statistics/column.ts";
import { shareDifferences } from "../../src/topics/views/statistics/counts.ts";
import { fisherTest, student95 } from "../../src/topics/views/statistics/distributions.ts";
import { compareMeans, measureOf } from "../../src/topics/views/statistics/means.ts";
import { movementOf, peakOf } from "../../src/topics/views/statistics/movement.ts";
import { fixture } from "../support/numbers.ts";

describe("as in pandas and SciPy:", () => {
  const { columns, measures, groups, student } = fixture("measures");
  const close = (value) => (typeof value === "number" ? expect.closeTo(value, 7) : value);

  test.each(["rating", "likes"])("the means, intervals, pulls and differences of %s", (name) => {
    const values = columns[name].map((value) => value ?? Number.NaN);
    expect(compareMeans(values, range(values.length), groupsOf(columns.topic))).toEqual(
      measures[name].map((topic) =>
        Object.fromEntries(Object.entries(topic).map(([key, value]) => [key, close(value)])),
      ),
    );
  });

  test("the differences between groups", () => {
    const totals = groupsOf(columns.group).map(({ length }) => length);
    const chances = groups.sizes.flatMap((sizes) =>
      sizes.map((size, at) => fisherTest(size, sum(sizes), totals[at], sum(totals))),
    );
    expect(chances).toEqual(groups.chances.map(close));
    expect(shareDifferences(groups.sizes, totals).flat()).toEqual(groups.differences);
  });

  test.each(student)("Student's t with %i degrees of freedom", (freedom, t) => {
    expect(student95(freedom)).toBeCloseTo(t, 7);
  });
});

test("a measure without values, or without spread, claims nothing", () => {
  expect(measureOf([Number.NaN], [0])).toEqual({ count: 0, sum: 0, mean: null, low: null, high: null });
  const compared = compareMeans(Array(90).fill(0.1), range(90), [range(7), range(90), []]);
  expect(compared.map(({ difference }) => difference)).toEqual([null, null, null]);
});

test.each([
  ["4|-2.5|1e3|.5|４|−1|007", [4, -2.5, 1000, 0.5, 4, -1, 7]],
  ["1,250|$1,250.50|-¥3|85%|12 €", [1250, 1250.5, -3, 85, 12]],
  ["1,250|4,5|1.250,5", [1.25, 4.5, 1250.5]],
  ["TRUE|false||N/A|-", [1, 0, null, null, null]],
  ["good|5 stars|2024-01-05|1.2.3|0x10|1e999", Array(6).fill(Number.NaN)],
])("the cells %s as numbers", (cells, numbers) => {
  expect(readNumbers(cells.split("|"))).toEqual(numbers);
});

test("categories are in order if they are numbers, and otherwise by size", () => {
  expect(categoriesOf(["10", "N/A", "9", "10", " ", "-1"])).toMatchObject({
    labels: ["-1", "9", "10", "N/A"],
    places: [2, 3, 1, 2, -1, 0],
  });
  expect(categoriesOf(["1", "b", "b "])).toEqual({ labels: ["b", "1"], places: [1, 0, 0] });
});

describe("movement", () => {
  const random = randomSource(1);
  const draw = (total, share) => range(total).filter(() => random() < share).length;
  const growing = range(24).map((period) => 20 * (period + 1));
  const judge = (sizes, totals = sizes.map(() => 100)) => movementOf([{ sizes, totals }]);
  const flat = (length, size) => Array(length).fill(size);
  const STEADY = { trend: "steady", bursts: [] };

  test("is seldom seen in noise, however the volume grows", () => {
    const seen = range(400)
      .map((topic) => growing.map((total) => draw(total, topic % 2 ? 0.01 : 0.2)))
      .map((sizes) => judge(sizes, growing));
    expect(seen.filter(({ trend, bursts }) => trend !== "steady" || bursts.length > 0).length).toBeLessThan(
      8,
    );
    expect(seen.filter(({ latest }) => latest).length).toBeLessThan(2);
  });

  test("follows the share, not the count", () => {
    expect(judge(flat(24, 10), growing).trend).toBe("falling");
    const rising = growing.map((total, period) => draw(total, 0.05 + period / 100));
    expect(judge(rising, growing)).toEqual({ trend: "rising", bursts: [] });
  });

  test("does not call a topic rising once it has gone", () => {
    expect(judge([...flat(20, 1), ...flat(8, 30), 0, 0]).trend).toBe("steady");
    expect(judge([...flat(20, 1), ...flat(10, 30)]).trend).toBe("rising");
  });

  test("tells one spike from a rise", () => {
    expect(judge([...flat(11, 5), 40])).toMatchObject({ trend: "steady", bursts: [11] });
  });

  test.each([
    [[...flat(10, 0), 6, 7], { kind: "new", since: 10 }],
    [[0, 0, 0, 25], { kind: "new", since: 3 }],
    [[...flat(21, 5), 20, 25, 22], { kind: "surging", since: 21 }],
    [[...flat(21, 5), 40, 5, 5], undefined],
    [[...flat(23, 0), 2], undefined],
  ])("in the latest of %j is %j", (sizes, latest) => {
    expect(judge(sizes).latest).toEqual(latest);
  });

  test("is judged within groups, so one that starts late makes no trend", () => {
    const old = { sizes: flat(12, 2), totals: flat(12, 100) };
    const late = { sizes: [...flat(9, 0), 30, 30, 30], totals: [...flat(9, 0), 100, 100, 100] };
    const both = (key) => old[key].map((value, at) => value + late[key][at]);
    expect(judge(both("sizes"), both("totals"))).toMatchObject({ trend: "rising", latest: { since: 9 } });
    expect(movementOf([old, late])).toEqual(STEADY);
    expect(movementOf([{ ...old, sizes: range(12).map((period) => 2 * period) }, late]).trend).toBe("rising");
  });

  test("never rests on one document", () => {
    const series = { sizes: [1, 0, 0, 5, 3], totals: [1, 0, 2000, 2000, 2000] };
    expect([movementOf([series]).bursts, peakOf(series)]).toEqual([[], 3]);
    expect(peakOf({ sizes: [1, 2], totals: [1, 9] })).toBe(-1);
  });
});
