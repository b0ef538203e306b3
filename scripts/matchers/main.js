// Trains the two built-in matchers. Usage: npm run build && node scripts/matchers/main.js DATA_FOLDER
import { join } from "node:path";
import { saveMatcher, trainMatcher } from "../../dist/index.js";
import { pairsFor } from "./pairs.js";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node scripts/matchers/main.js DATA_FOLDER");
  process.exit(2);
}
const pathOf = (name) => join(folder, `${name}.jsonl.gz`);

for (const level of ["event", "story"]) {
  const [train, dev] = ["train", "dev"].map((split) => pairsFor(pathOf, level, split));
  const matcher = await trainMatcher(train, { dev, graph: false });
  await saveMatcher(matcher, join(import.meta.dirname, "../../models", level));
  const { accuracy, pairs } = matcher.dev;
  console.log(`${level}: ${(100 * accuracy).toFixed(1)}% right on ${pairs} development pairs`);
}
