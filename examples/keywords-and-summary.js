// Marks a text's keywords where they stand, and picks its key sentence.
import { keywords, summarize } from "wenmai";

const text =
  "固态电池用固体电解质代替液体电解质。与锂离子电池相比，固态电池的能量密度更高，也更安全。" +
  "不过，固体电解质的成本仍然很高。多家车企计划在五年内量产固态电池。";

const spans = keywords(text, { top: 3 }).flatMap((keyword) => keyword.spans);
let marked = text;
for (const { start, end } of spans.sort((a, b) => b.start - a.start))
  marked = `${marked.slice(0, start)}[${marked.slice(start, end)}]${marked.slice(end)}`;
console.log(marked);

const [sentence] = await summarize(text, { sentences: 1 });
console.log(sentence.text);
