import { beforeEach } from "vitest";
import { SharedPool } from "../../src/compute/pools.ts";

// No test's work would repay the start of threads, and tests that compare numbers of threads must really use them.
beforeEach(() => {
  for (let threads = 2; threads <= 8; threads++) SharedPool.of({ threads }).aloneMs = Infinity;
});
