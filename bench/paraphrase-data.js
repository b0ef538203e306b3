import { readDocuments } from "../dist/index.js";

const UNSEEN = 50;
const recordsOf = async (path, textField) =>
  (await readDocuments([path], { textField })).map(({ text, fields }) => ({ ...fields, [textField]: text }));

const wordsOf = (text) => new Set(text.toLowerCase().match(/[a-z']+/g));

function overlap(a, b) {
  const common = [...a].filter((word) => b.has(word)).length;
  return common / (a.size + b.size - common);
}

/** The first hundred questions are kept out of training: every other one to choose settings by, and the rest to test. */
function split(questions) {
  const kept = questions.slice(0, 2 * UNSEEN);
  return { dev: kept.filter((_, at) => at % 2 === 0), test: kept.filter((_, at) => at % 2 === 1) };
}

/** Each short question with the two of its intent that share the most words with it. */
export async function englishParaphrases(pathOf) {
  const short = (await recordsOf(pathOf("en/banking77"), "text"))
    .map((record) => ({ ...record, words: wordsOf(record.text) }))
    .filter(({ text }) => text.split(/\s+/).length <= 14);
  const seen = short.slice(2 * UNSEEN);
  const pairs = seen.flatMap((question) =>
    seen
      .filter(({ label }) => label === question.label)
      .map(({ text, words }) => ({ text, overlap: overlap(words, question.words) }))
      .filter(({ overlap }) => overlap >= 0.25 && overlap < 1)
      .sort((a, b) => b.overlap - a.overlap)
      .slice(0, 2)
      .map(({ text }) => [question.text, text].sort())
      .map(([a, b]) => ({ a, b })),
  );
  return { pairs, ...split(short.map(({ text }) => text)) };
}

/** The pairs that people marked as meaning the same. Unseen questions come from the other pairs. */
export async function chineseParaphrases(pathOf) {
  const all = await recordsOf(pathOf("zh/paraphrase-train"), "a");
  const pairs = all.filter(({ score }) => score === 1).map(({ a, b }) => ({ a, b }));
  const seen = new Set(pairs.flatMap(({ a, b }) => [a, b]));
  const isQuestion = (text) => text.length >= 6 && text.length <= 16 && /吗|什么|怎么|哪|谁|多少/.test(text);
  return {
    pairs,
    ...split([...new Set(all.map(({ a }) => a))].filter((a) => isQuestion(a) && !seen.has(a))),
  };
}
