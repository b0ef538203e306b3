// Prints how many texts a second transformers.js encodes in 8 bits. Usage: MODEL MAX_TOKENS TEXTS.json
import { readFileSync } from "node:fs";
import { AutoModel, AutoTokenizer, mean_pooling } from "@huggingface/transformers";
import { warm } from "../support.js";

const [name, maxTokens, path] = process.argv.slice(2);
const tokenizer = await AutoTokenizer.from_pretrained(name);
const model = await AutoModel.from_pretrained(name, { dtype: "q8" });
// Sorted by length, as sentence-transformers does, so that little is padding.
const texts = JSON.parse(readFileSync(path, "utf8")).sort((a, b) => b.length - a.length);
const batchSize = texts[0].length > 1000 ? 4 : 32;

const { seconds } = await warm(async () => {
  for (let start = 0; start < texts.length; start += batchSize) {
    const inputs = tokenizer(texts.slice(start, start + batchSize), {
      padding: true,
      truncation: true,
      max_length: Number(maxTokens),
    });
    mean_pooling((await model(inputs)).last_hidden_state, inputs.attention_mask);
  }
}, 2);
console.log(texts.length / seconds);
