import { quoted, quotedList } from "../format.ts";
import type { Wordings } from "../wording.ts";

export const training = {
  "training.tooFew": ({ least, count, what }: { least: number; count: number; what: string }) =>
    `Training needs at least ${least} different ${what}, and ideally thousands, but got ${count}. Give it more, and check that the right column is read.`,

  "training.sentences": () => "sentences",
  "training.pairs": () => "pairs",
  "training.sides": () => "texts on each side of its pairs",
  "training.knownTexts": () => "texts in tokens that the model knows",
  "training.vectors": () => "texts with a word that the encoder knows",
  "training.notPairs": ({ place }: { place: string }) =>
    `Pass pairs as { a, b }, with strings. ${place} is not like that.`,
  "training.needsScores": () => "needs pairs of texts with scores.",
  "training.noPositives": () =>
    "No pair has a score above 0, so none is known to mean the same. Check the score column.",
  "training.blankPairs": ({ count }: { count: number }) => `Left out ${count} pairs with a blank text.`,
  "training.unscoredPairs": ({ count }: { count: number }) => `Left out ${count} pairs without a score.`,
  "training.alikePairs": ({ count, total, least }: { count: number; total: number; least: number }) =>
    `Learning from the ${count} of ${total} pairs that score ${least} or more.`,
  "training.cut": ({ tokens, count, total }: { tokens: number; count: number; total: number }) =>
    `Learning from only the first ${tokens} tokens of ${count} of ${total} texts.`,
  "training.fewDevPairs": ({ least }: { least: number }) => `needs at least ${least} whole pairs.`,
  "training.sameDevScores": () =>
    "has the same score for every pair. Leave out the scores, or add pairs that differ.",
  "training.blankDevPairs": ({ count }: { count: number }) =>
    `Left out ${count} dev pairs with a blank text or score.`,

  "training.startingFrom": ({ model }: { model: string }) => `Starting from ${model}.`,
  "training.notTransformer": ({ model }: { model: string }) =>
    `${model} is not a transformer. Name a BERT-family model, or use neural.`,
  "training.poolingNeeded": ({ model }: { model: string }) =>
    `is needed, since ${model}'s own cannot be trained.`,
  "training.residual": ({ model }: { model: string }) =>
    `${model} has a dense layer with a residual connection, which wenmai cannot train. Choose another model.`,
  "training.alreadyTrained": ({ model }: { model: string }) =>
    `${model} is trained for sentences already. Plain text changes it little; pairs teach it more.`,
  "training.replacesStart": () => "would replace the model that training starts from. Name another folder.",
  "training.stepsAndEpochs": () => "cannot be used with a number of epochs. Choose one.",
  "training.tooMuchMemory": ({ size, gigabytes }: { size: number; gigabytes: number }) =>
    `of ${size} needs about ${gigabytes} GB, more than this machine has. Make it smaller.`,
  "training.sampled": ({ steps, count, total }: { steps: number; count: number; total: number }) =>
    `Training for ${steps} steps, on a sample of about ${count} of the ${total} examples. Set the epochs to use them all.`,
  "training.devScore": ({ step, score }: { step: number; score: number }) =>
    `Step ${step}: dev score ${score.toFixed(4)}.`,
  "training.noGain": () => "No step beat the first dev score, so the weights are saved as they were.",
  "training.diverged": ({ how, rate, kept }: { how: string; rate: number; kept?: string }) =>
    `Training diverged ${how}. Try a rate below ${rate}.${kept ? ` ${kept}` : ""}`,
  "training.lossClimbed": ({ step, from, to }: { step: number; from: string; to: string }) =>
    `at step ${step}: the loss went from ${from} to ${to}`,
  "training.collapsed": ({ step }: { step: number }) =>
    `by step ${step}: all texts have nearly the same vector`,
  "training.keptStep": ({ step, folder }: { step: number; folder: string }) =>
    `The model of step ${step} is in ${folder}.`,
  "training.done": ({
    steps,
    loss,
    kept,
    out,
  }: {
    steps: number;
    loss: string;
    kept?: string;
    out: string;
  }) =>
    `Trained for ${steps} steps, to a loss of ${loss}.${kept ? ` ${kept}` : ""} Use it with --encoder ${out}`,
  "training.keptBest": ({ step, score }: { step: number; score: number }) =>
    `Kept step ${step}, whose dev score is ${score.toFixed(4)}.`,
  "training.saved": ({ dimensions, out }: { dimensions: number; out: string }) =>
    `Saved an encoder of ${dimensions} dimensions. Use it with --encoder ${out}`,

  "checkpoint.resuming": ({ step, steps, folder }: { step: number; steps: number; folder: string }) =>
    `Going on from step ${step} of ${steps}, as saved in ${folder}.`,
  "checkpoint.keeping": ({ step, folder }: { step: number; folder: string }) =>
    `Keeping step ${step} in ${folder}. The same command goes on from there.`,
  "checkpoint.missing": ({ folder }: { folder: string }) =>
    `${folder} holds no checkpoint, and is needed for one. Move or delete it, or save elsewhere.`,
  "checkpoint.damaged": ({ folder }: { folder: string }) =>
    `${folder} holds a damaged checkpoint. Move or delete it, or save elsewhere.`,
  "checkpoint.otherRun": ({
    folder,
    step,
    changes,
  }: {
    folder: string;
    step: number;
    changes: readonly string[];
  }) =>
    `${folder} holds step ${step} of a run that differs in its ${changes.join(", ")}. Repeat that run's settings to go on. To start anew, save elsewhere, or move or delete that folder.`,

  "pairs.taken": ({ columns, source }: { columns: readonly string[]; source: string }) =>
    `Took pairs from ${quotedList(columns)} of ${source}.`,
  "pairs.withTextField": () => "cannot be used with --text-field.",
  "pairs.badFields": () => "takes two or three different names, with commas.",
  "pairs.noSuchColumn": ({ columns }: { columns: readonly string[] }) =>
    `names a column that is not among ${quotedList(columns)}.`,
  "pairs.noColumns": ({ source, columns }: { source: string; columns: readonly string[] }) =>
    `Found no pairs of texts in ${source}. ${columns.length > 1 ? `Give --pair-fields two of: ${quotedList(columns)}.` : "Give a table with the columns a and b."}`,
  "pairs.orPairFields": ({ reason }: { reason: string }) =>
    `${reason} For pairs, name two columns with --pair-fields.`,
  "pairs.missingColumn": ({ column, record, source }: { column: string; record: number; source: string }) =>
    `There is no ${quoted(column)} in record ${record} of ${source}. Give every input the same columns.`,
  "pairs.notText": ({
    column,
    cell,
    record,
    source,
  }: {
    column: string;
    cell: string;
    record: number;
    source: string;
  }) => `In record ${record} of ${source}, ${quoted(column)} holds ${quoted(cell)}, not text.`,
  "pairs.notScore": ({
    column,
    cell,
    record,
    source,
  }: {
    column: string;
    cell: string;
    record: number;
    source: string;
  }) =>
    `In record ${record} of ${source}, ${quoted(column)} holds ${quoted(cell)}, not a number, yes or no. Mend it, or give --score-field another column or none.`,
  "pairs.maybeScores": ({ source, columns }: { source: string; columns: readonly string[] }) =>
    `In ${source}, ${quotedList(columns)} may say how alike a pair is. If so, name it with --score-field, or head it "score". If every pair means the same, give --score-field none.`,
  "pairs.maybeClasses": ({ column }: { column: string }) =>
    `${quoted(column)} holds 0, 1 and 2, which may be classes. If 2 is the most alike, give --min-score 2. If not, write entailment, neutral and contradiction in their place.`,

  "simbert.wrongModel": ({ model }: { model: string }) =>
    `SimBERT needs a BERT, ERNIE or DistilBERT with WordPiece tokens, which ${model} is not. Try google-bert/bert-base-uncased or google-bert/bert-base-chinese.`,
  "simbert.noHead": ({ model }: { model: string }) =>
    `${model} has no head for predicting words, so writing will take long to learn.`,
  "paraphrase.cannotWrite": ({ model }: { model: string }) =>
    `${model} cannot write text. Name a SimBERT model, such as \`wenmai train simbert\` makes.`,
  "paraphrase.blank": () => "The text is blank. Give a sentence to paraphrase.",
  "paraphrase.tooLong": ({ tokens, most }: { tokens: number; most: number }) =>
    `The text has ${tokens} tokens, and at most ${most} fit. Give one sentence at a time.`,
  "paraphrase.none": () =>
    "The model wrote no paraphrase that it is sure of. Train it for longer, on sentences like this one.",
} satisfies Wordings;
