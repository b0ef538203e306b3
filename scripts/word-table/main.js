// Writes models/word-vectors.bin. It takes about five minutes, and downloads two models from the hub.
// Usage: micromamba create -p FOLDER -c conda-forge --no-deps spacy-model-en_core_web_lg=3.8.0 spacy-model-zh_core_web_md=3.8.0
//        npm run build && node scripts/word-table/main.js FOLDER
// FOLDER is wherever the two spaCy packages are installed; with Python beside them, that is its site-packages.
import { writeFileSync } from "node:fs";
import { normalizeRows, rowOf, sliceRows, zeros } from "../../dist/core/matrix.js";
import { DIMENSIONS, packWordTable } from "../../dist/encoders/built-in/word-table.js";
import { loadEncoder } from "../../dist/index.js";
import { beside, components, mutualNearest, standardize, turnedTowards } from "./space.js";
import { readSpacy } from "./spacy.js";
import { chineseWords, englishWords } from "./vocabulary.js";

const WORDS = { english: 50_000, chinese: 85_000 };
/** Translations are sought among so many of each language's commonest words. */
const TRANSLATED = 18_000;

const load = (name) => loadEncoder(`sentence-transformers/${name}`, { precision: "int8", cache: true });
const [miniLm, multilingual] = [
  await load("all-MiniLM-L6-v2"),
  await load("paraphrase-multilingual-MiniLM-L12-v2"),
];
const spacy = {
  english: await readSpacy(process.argv[2], "en_core_web_lg", "3.8.0"),
  chinese: await readSpacy(process.argv[2], "zh_core_web_md", "3.8.0"),
};
const english = englishWords(spacy.english, Object.keys(miniLm.tokenizer.model.vocab), WORDS.english);
const chinese = chineseWords(spacy.chinese, WORDS.chinese);

/** Unit vectors around their mean. Partial whitening keeps a few broad directions, such as spam's, from drowning the rest. */
const evened = async (vectors, whitening = 0.5) =>
  normalizeRows(await components(normalizeRows(vectors), 256, whitening));

/** spaCy's vectors, evened, with zeros for the words that it lacks. */
async function spacyVectors(words, { rows, vectors }, whitening) {
  const sources = words.map(({ term, spellings }) =>
    [...spellings, term].map((word) => rows.get(word)).find((row) => row >= 0),
  );
  const picked = zeros(words.length, vectors.cols);
  for (const [row, source] of sources.entries())
    if (source >= 0) rowOf(picked, row).set(rowOf(vectors, source));
  const result = await evened(picked, whitening);
  for (const [row, source] of sources.entries()) if (source === undefined) rowOf(result, row).fill(0);
  return result;
}

/** One language's sources as one. Its mean in running text is taken out, or texts would group by language. */
async function blend(words, ...sources) {
  const frequencies = words.map(({ rank }) => 1 / (rank + 1000));
  return standardize(await components(beside(...sources), DIMENSIONS, 0.4), frequencies);
}

const written = english.map(({ spellings }) => spellings[0]);
const shared = [
  await multilingual.encode(chinese.map(({ term }) => term)),
  await multilingual.encode(written.slice(0, TRANSLATED)),
];
const translations = await mutualNearest(
  ...shared
    .map((vectors) => normalizeRows(standardize(normalizeRows(vectors), Array(vectors.rows).fill(1))))
    .map((vectors) => sliceRows(vectors, 0, TRANSLATED)),
);

// Vectors from running text know subjects best. The transformers add synonyms, and give the languages common ground.
const inEnglish = await blend(
  english,
  [await spacyVectors(english, spacy.english, 0.5), 1],
  [await evened(await miniLm.encode(written)), 1],
);
const inChinese = await blend(
  chinese,
  [await spacyVectors(chinese, spacy.chinese, 0.7), 1],
  [await evened(shared[0]), 0.6],
);

const vectors = zeros(english.length + chinese.length, DIMENSIONS);
vectors.data.set(inEnglish.data);
vectors.data.set((await turnedTowards(inChinese, inEnglish, translations)).data, inEnglish.data.length);
const words = [...english, ...chinese].map(({ term, rank }) => ({ term, rarity: Math.log(rank + 10) }));
writeFileSync(new URL("../../models/word-vectors.bin", import.meta.url), packWordTable(words, vectors));
console.log(`${words.length} words, aligned on ${translations.length} translations`);
