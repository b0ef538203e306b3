import { describe, expect, test } from "vitest";
import { fitLsa, fitTfidf } from "../../src/index.ts";
import { expectClose, fixture, rowsOf } from "../support/numbers.ts";

const { texts, cases } = fixture("tfidf");

describe.each(cases)("under $options", ({ options, dimensions, rows, singularValues }) => {
  test("TF-IDF agrees with scikit-learn", async () => {
    const { features, vectors } = await fitTfidf(texts, options);
    expect(features).toHaveLength(dimensions);
    const expected = rows.map((row) => features.map((feature) => row[feature.replaceAll('"', "")] ?? 0));
    expectClose(rowsOf(vectors).slice(0, rows.length), expected);
  });

  test("LSA has the exact singular values, and encodes its own texts as it fitted them", async () => {
    const lsa = await fitLsa(texts, { ...options, dimensions: 6 });
    expectClose(lsa.singularValues, singularValues, 5e-3);
    expectClose(rowsOf(await lsa.encoder.encode(texts)), rowsOf(lsa.vectors));
  });
});

test("Chinese words that share a character are related, unless that is turned off", async () => {
  expect((await fitTfidf(["球队 球员"])).features).toEqual(["球队", "球员", "球", "队", "员"]);
  expect((await fitTfidf(["球队 球员"], { hanCharacters: false })).features).toEqual(["球队", "球员"]);
});
