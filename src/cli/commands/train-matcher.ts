import { z } from "zod";
import { OptionError } from "../../core/options.ts";
import { notify } from "../../core/run.ts";
import { readDocuments } from "../../io/documents.ts";
import { matcherTrainingOptions } from "../../matching/options.ts";
import { documentCommand } from "../command.ts";
import { textFlag } from "../flags.ts";
import { checkFolder } from "../folder.ts";
import { pairFlags, readPairs } from "../pair-table.ts";

export const matcherTrainer = documentCommand({
  name: "matcher",
  description: "fit a matcher of articles to labelled pairs",
  optionalInput: "the documents, as for --docs",
  schema: matcherTrainingOptions.extend({
    ...pairFlags,
    pairs: textFlag("file", "a table with two ids, or two texts, and a label in each row"),
    dev: textFlag(
      "file",
      "pairs that choose the epoch and calibrate the scores (default: a fifth of --pairs)",
    ),
    wordVectors: textFlag(
      "name",
      "add the Siamese encoder, on built-in, a file of word vectors, lsa or a static model",
    ),
    encoder: textFlag("name", "add the cosine of the whole articles by lsa, neural or another encoder"),
  }),
  writing: z.strictObject({
    out: z.string().min(1).meta({ title: "folder", description: "where to save the matcher" }),
  }),
  async run(
    { inputs: named, reading, options: { docs, pairs, pairFields, dev, ...options } },
    { writing: { out } },
  ) {
    if (!pairs) throw new OptionError("pairs", "matcher.needsPairs");
    const inputs = [...named, ...(docs ? [docs] : [])];
    await checkFolder(out, "matcher", [...inputs, pairs, dev, options.wordVectors, options.encoder]);
    const documents =
      inputs.length > 0 ? await readDocuments(inputs, { ...reading, corpus: true }) : undefined;
    const read = (file: string) => readPairs(file, { documents, pairFields, needsLabels: true }, reading);
    const { saveMatcher, trainMatcher } = await import("../../matching/index.ts");
    const matcher = await trainMatcher(await read(pairs), {
      ...options,
      dev: dev ? await read(dev) : undefined,
    });
    await saveMatcher(matcher, out);
    const percent = (100 * matcher.dev.accuracy).toFixed(1);
    notify(options, "matcher.saved", { percent, pairs: matcher.dev.pairs, file: out });
  },
});
