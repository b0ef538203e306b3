import { beforeEach } from "vitest";
import { Helpers } from "../../src/compute/workers.ts";

// No test's work would repay the start of threads, and tests that compare numbers of threads must really use them.
beforeEach(() => {
  for (let threads = 2; threads <= 8; threads++) Helpers.of({ threads }).forgoneMs = Infinity;
});
