// Rewrites models/keywords. Usage: node bench/fit-keyword-weights.js DATA_FOLDER
//
// English: the training split of Inspec (Hulth, 2003; data from the Inspec Database kindly supplied by The IET),
// and CNN/Daily Mail training articles (Hermann et al., 2015), whose highlights' noun phrases stand in for keywords.
// Chinese: the development split of CSL (Li et al., 2022), and the even rows of Xia Tian's Sohu news set and of the
// Fudan University corpus's papers on art.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { examplesOf, withHighlightPhrases } from "./phrase-examples.js";
import { fitNetwork } from "./phrase-network.js";
import { readRecords } from "./support.js";

const FOLDER = join(import.meta.dirname, "../models/keywords");
const read = (name) => readRecords(join(process.argv[2], `${name}.jsonl.gz`));
const evenRows = (name) => read(name).filter((_, row) => row % 2 === 0);
const all = (records, weight) => records.flatMap((record) => examplesOf(record, weight));

function write(language, examples) {
  const { units, bias, words } = fitNetwork(examples);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(
    join(FOLDER, `${language}.json`),
    JSON.stringify({ units, bias, words: Object.fromEntries(words) }),
  );
}

write("english", [
  ...all(read("en/inspec-train"), 1),
  ...all(read("en/cnndm-train").map(withHighlightPhrases), 0.7),
]);
// The few long documents weigh more, or the abstracts would decide everything.
write("chinese", [
  ...all(read("zh/keywords-csl-dev"), 1),
  ...all(evenRows("zh/keywords-papers"), 3),
  ...all(evenRows("zh/keywords-sohu-news"), 5),
]);
