import { afterEach, describe, expect, test, vi } from "vitest";
import { InputError } from "../../src/core/errors.ts";
import { OptionError } from "../../src/core/options.ts";
import { readDates } from "../../src/text/dates/column.ts";

const moments = (dates, order?) =>
  readDates(
    dates.map((date) => ({ text: "", date })),
    order,
  );
const read = (dates, order?) =>
  moments(dates, order).map(
    (moment) => moment && new Date(moment.time).toJSON().slice(0, 16).replace("T00:00", ""),
  );

function errorOf(dates, order?) {
  try {
    return read(dates, order);
  } catch (error) {
    return error;
  }
}

const SPELLINGS = [
  [
    "2024-01-05",
    "day",
    [
      "2024-01-05",
      "2024/1/5",
      "2024.1.5",
      "2024. 1. 5.",
      " ２０２４／０１／０５ ",
      "20240105",
      20240105,
      "20240105.0",
    ],
    ["2024年1月5日", "2024 年 01 月 05 号", "24年1月5日", "二〇二四年一月五日", "2024年1月5日（星期五）"],
    [
      "Jan 5 2024",
      "Jan. 5, 2024",
      "Friday, January 5th, 2024",
      "the 5th of January 2024",
      "05-Jan-24",
      "05JAN2024",
    ],
    [45296, "45296"],
  ],
  [
    "2024-12-21",
    "day",
    ["二零二四年十二月二十一日", "二〇二四年十二月廿一日", "21/12/2024", "12/21/24", "21.12.24"],
  ],
  ["2024-10-30", "day", ["二〇二四年十月三十日", "30 Oct 2024"]],
  [
    "2024-01-05T18:30",
    "hour",
    [
      "2024-01-05T18:30",
      "2024-01-05 18:30:00.123456",
      "2024-01-05 18:30:00 +0800 CST",
      "2024-01-05T18:30:00Z",
      "2024-01-05T18:30:00+08:00",
    ],
    ["Fri, 05 Jan 2024 18:30:00 -0500", "Fri, 5 Jan 2024 18:30:00 GMT", "Fri Jan 05 18:30:00 +0000 2024"],
    ["Fri Jan 05 2024 18:30:00 GMT+0800 (China Standard Time)", "January 5, 2024 at 6:30 p.m. CET"],
    ["2024年1月5日 下午6:30", "2024年1月5日18时30分", "2024年01月05日 18：30", "20240105T183000Z"],
    [202401051830, "20240105183000", 45296.770833333, 1704479400, "1704479400000", 1704479400000000],
    [new Date("2024-01-05T18:30Z")],
  ],
  ["2024-01-05T00:10", "hour", ["Jan 5 2024 12:10 AM"]],
  [
    "2024-09-01",
    "month",
    ["2024-09", "2024年9月", "2024.9", "09/2024", "Sept 2024", 202409, "二〇二四年九月"],
  ],
  ["2024-04-01", "quarter", ["2024Q2", "2024-Q2", "Q2 2024", "2024年第二季度"]],
  ["1790-01-01", "year", [1790, "1790", "1790年", "1790.0"]],
];

afterEach(() => vi.unstubAllEnvs());

describe.each(["UTC", "Asia/Shanghai", "America/Los_Angeles"])("on a machine in %s", (zone) => {
  test.each(SPELLINGS)("reads every spelling of %s", (expected, precision, ...spellings) => {
    vi.stubEnv("TZ", zone);
    for (const date of spellings.flat())
      expect([date, read([date])[0], moments([date])[0].precision]).toEqual([date, expected, precision]);
  });
});

test("passes over blank dates", () => {
  expect(read([null, undefined, " ", "N/A", "NaT", 2024])).toEqual([...Array(5), "2024-01-01"]);
});

test.each([
  ...[
    "2024-02-30",
    "2023年2月29日",
    "30/02/2024",
    "Feb 30 2024",
    20240230,
    "2024-13",
    "2024Q5",
    "31/31/2024",
  ],
  ...["2024-01-05 25:00", "10:30", "Jan 5", "yesterday", "Smarch 2024", 17, 9999, true, new Date(Number.NaN)],
])("refuses %s, and names the document", (date) => {
  const error = errorOf(["2024-01-05", date]);
  expect(error).toBeInstanceOf(InputError);
  expect(error).not.toBeInstanceOf(OptionError);
  expect(error.message).toContain(`Document 1 has "${date}"`);
});

describe("a column decides", () => {
  test("the order of day and month", () => {
    expect(read(["05/01/2024", "13/01/2024"])[0]).toBe("2024-01-05");
    expect(read(["05/01/2024", "01/13/2024"])[0]).toBe("2024-05-01");
    expect(read(["01/01/2024", "02/02/2024"])[1]).toBe("2024-02-02");
    expect(errorOf(["13/01/2024", "14/01/2024", "01/15/2024"]).message).toMatch(/"01\/15\/2024".*day-first/);
  });

  test("whether the 24 of Jan-24 is a year", () => {
    expect(read(["Dec-23", "Jan-24", "Feb-24"])).toEqual(["2023-12-01", "2024-01-01", "2024-02-01"]);
    expect(read(["99-Jan"])).toEqual(["1999-01-01"]);
    for (const days of [
      ["Jan-24", "Jan-25", "Feb-03"],
      ["01-Jan", "01-Feb"],
      ["01-Jan", "15-Feb", "15-Mar"],
    ])
      expect(errorOf(days).message).toContain("a day without one");
  });

  test("or asks for it", () => {
    expect(errorOf(["1.1.24", "5.1.24"])).toMatchObject({
      option: "dateOrder",
      problem: expect.stringContaining('"5.1.24" could be 2024-01-05 or 2024-05-01'),
    });
    expect(read(["5.1.24"], "day-first")).toEqual(["2024-01-05"]);
    expect(read(["5.1.24"], "month-first")).toEqual(["2024-05-01"]);
  });

  test("whether a short year may come first", () => {
    expect(errorOf(["24/01/05", "24/02/17"])).toBeInstanceOf(OptionError);
    expect(read(["24/01/05", "24/02/17"], "year-first")).toEqual(["2024-01-05", "2024-02-17"]);
    expect(errorOf(["05/01/24", "13/01/24", "45/01/24"]).message).toContain("45/01/24");
  });

  test("what its numbers count", () => {
    expect(read([1704479400, 1704479401, 0])[2]).toBe("1970-01-01");
    expect(read([2024010518, 2024010519])[0]).toBe("2024-01-05T18:00");
    expect(errorOf([2024.1, 2024.9, 2024.11]).message).toContain("October");
  });

  test("that a few unreadable values are undated, and says so", () => {
    const notes: string[] = [];
    const documents = ["13/01/2024", "TBD", "14/01/2024", "15/01/2024", ""].map((date) => ({
      text: "",
      date,
    }));
    const dates = readDates(documents, undefined, { onNote: (note) => notes.push(note) });
    expect(dates.map(Boolean)).toEqual([true, false, true, true, false]);
    expect(notes).toEqual(['Document 1 counts as undated, since "TBD" is not a date.']);
    expect(errorOf(["1/2/2024", "3/4/2024", "5/6/2024", "31/31/2024"])).toMatchObject({
      option: "dateOrder",
    });
  });
});

test("a time counts as written, in its own zone, and is rounded", () => {
  const times = ["2024-01-05T01:00-08:00", "2024-01-06T01:00-08:00", "2024-04-01T00:30-07:00"];
  expect(read(times)).toEqual(["2024-01-05T01:00", "2024-01-06T01:00", "2024-04-01T00:30"]);
  expect(read(["2024-01-31 23:59:59.999997", "24-02-2015 11.35"])).toEqual([
    "2024-02-01",
    "2015-02-24T11:35",
  ]);
});
