// Writes models/news-terms.json. Usage: npm run build && node scripts/matchers/news-terms.js DATA_FOLDER
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readRecords } from "../../bench/support.js";
import { readArticle } from "../../dist/matching/articles/article.js";

/** Two corpora in each language, and which of their articles are counted. No test split is. */
export const NEWS = {
  "en/roundups-docs": ({ event }) => event.startsWith("train"),
  "en/cnndm-train": () => true,
  "zh/dated": (_, at) => at % 3 === 0,
  "zh/news": (_, at) => at % 2 === 0,
};
/** So many tokens of each article are counted, so that corpora of long and of short ones compare. */
const OPENING = 60;
const FEWEST_HOLDERS = 4;
/** A term in no more than this share of the news keeps its whole weight. */
const RARE = 0.001;

/** The factor on the weight of each term that is common in the news, by its key. */
export function newsFactors(pathOf, names = Object.keys(NEWS)) {
  const shares = new Map();
  for (const name of names) {
    const articles = readRecords(pathOf(name)).filter(NEWS[name]);
    const holders = new Map();
    for (const { text } of articles) {
      const { keys, firsts } = readArticle(
        { title: "", text: text.slice(0, name.startsWith("zh") ? 400 : 900) },
        {},
      ).terms;
      for (const [term, key] of keys.entries())
        if (firsts[term] < OPENING) holders.set(key, (holders.get(key) ?? 0) + 1);
    }
    const corpora = names.filter((other) => other.slice(0, 2) === name.slice(0, 2)).length;
    for (const [key, count] of holders)
      if (count >= FEWEST_HOLDERS)
        shares.set(key, (shares.get(key) ?? 0) + count / articles.length / corpora);
  }
  const common = [...shares].filter(([, share]) => share > RARE).sort(([a], [b]) => a - b);
  return new Map(common.map(([key, share]) => [key, Number((Math.log(share) / Math.log(RARE)).toFixed(2))]));
}

if (process.argv[1] === import.meta.filename) {
  const factors = newsFactors((name) => join(process.argv[2], `${name}.jsonl.gz`));
  writeFileSync(
    new URL("../../models/news-terms.json", import.meta.url),
    `${JSON.stringify([...factors])}\n`,
  );
  console.log(`${factors.size} terms`);
}
