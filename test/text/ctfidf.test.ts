import { test } from "vitest";
import { ctfidf } from "../../src/index.ts";
import { expectClose, fixture, rowsOf, sparse } from "../support/numbers.ts";

const { counts, cases } = fixture("ctfidf");

test.each(cases)("agrees with BERTopic under $options", ({ options, weights }) => {
  expectClose(rowsOf(ctfidf(sparse(counts), options)), weights);
});
