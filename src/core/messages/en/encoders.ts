import { quoted, quotedList } from "../format.ts";
import type { OptionNamer, Wordings } from "../wording.ts";

export const encoders = {
  "encoders.nameNeeded": () =>
    "Name the encoder: built-in, neural, a hub model, a folder, a file or a server's URL.",
  "encoders.needed": () =>
    "is needed: built-in, neural, a hub model, a model folder, a file of word vectors or a server's URL.",
  "encoders.fittedAnew": ({ encoder }: { encoder: string }) =>
    `"${encoder}" is fitted anew to each corpus, so its vectors do not compare between runs. Save a fixed one with \`wenmai train lsa\` (in code, fitLsa), or use built-in or neural.`,
  "encoders.using": ({ model }: { model: string }) => `Using ${model}.`,
  "encoders.needsTransformer": () => "needs a transformer as the encoder, such as neural.",
  "encoders.noConfig": ({ model }: { model: string }) =>
    `${model} has no config.json. Name a folder or hub model that holds a whole checkpoint.`,
  "encoders.lostConfig": ({ model }: { model: string }) =>
    `${model} has lost its config.json. Copy or train it again.`,
  "encoders.holdsTopics": ({ model }: { model: string }) =>
    `${model} holds topics, not an encoder. Use it with \`wenmai assign\`.`,
  "encoders.holdsMatcher": ({ model }: { model: string }) =>
    `${model} holds a matcher, not an encoder. Use it with \`wenmai match --model\`.`,
  "encoders.notCached": ({ reason }: { reason: string }) => `The vectors were not cached. ${reason}`,
  "encoders.noTable": ({ model }: { model: string }) => `${model} has no table of embeddings. Get it again.`,
  "encoders.tooFewVectors": ({ tokens, vectors }: { tokens: number; vectors: number }) =>
    `The model has ${tokens} tokens and ${vectors} vectors. Get it again.`,

  "transformer.plainPooling": ({ model, pooling }: { model: string; pooling: string }, name: OptionNamer) =>
    `${model} does not say how to pool its tokens, so ${pooling} is used. ${name("pooling")} chooses another.`,
  "transformer.int8": (_: unknown, name: OptionNamer) =>
    `Computing in int8, which is faster and accurate for this model. Set ${name("precision")} to fp32 for exact vectors.`,
  "transformer.e5Prompts": ({ model }: { model: string }, name: OptionNamer) =>
    `E5 models expect the prompts "query: " and "passage: ", and ${model} names none. Give them with ${name("queryPrompt")} and ${name("documentPrompt")}.`,
  "transformer.cut": ({
    count,
    total,
    tokens,
    ids,
  }: {
    count: number;
    total: number;
    tokens: number;
    ids: readonly string[];
  }) =>
    `Cut ${count} of ${total} texts to ${tokens} tokens (${count > 1 ? "ids" : "id"} ${ids.join(", ")}${count > ids.length ? " and more" : ""}).`,
  "transformer.longPrompt": ({ tokens }: { tokens: number }) =>
    `The prompt fills more than half of the ${tokens} tokens that the model reads. Shorten it.`,
  "transformer.unknownArchitecture": ({
    model,
    type,
    types,
  }: {
    model: string;
    type: string;
    types: readonly string[];
  }) =>
    `${model} has the architecture ${quoted(type)}, which wenmai cannot run. Choose a model of one of these types: ${types.join(", ")}. Or run it in a model server, and give its URL as the encoder.`,
  "transformer.unknownSetting": ({
    model,
    file,
    setting,
    value,
  }: {
    model: string;
    file: string;
    setting: string;
    value: string;
  }) =>
    `${model} has ${quoted(setting)} = ${value} in its ${file}, which wenmai cannot run. Choose another model, or run it in a model server.`,
  "transformer.unknownModules": ({ model, modules }: { model: string; modules: readonly string[] }) =>
    `${model} uses the modules ${quotedList(modules)}, which wenmai cannot run. Choose another model, or run it in a model server.`,
  "transformer.noPooler": ({ model }: { model: string }) =>
    `${model} has no pooler. Use the pooling cls, last-avg or first-last-avg.`,
  "transformer.badWeights": ({ model, weights }: { model: string; weights: string }) =>
    `The "${weights}" weights of ${model} do not fit its config.json. Get both again.`,
  "transformer.missingWeights": ({ model, weights }: { model: string; weights: string }) =>
    `The weights of ${model} lack "${weights}". Check that they belong with its config.json.`,
  "transformer.tooManyTokens": ({ model }: { model: string }) =>
    `The tokenizer of ${model} has more tokens than its weights. Get both again.`,

  "saved.unsavable": () => "Only LSA, whitening, flow and static encoders can be saved.",
  "saved.ownEncoder": () =>
    "An encoder of your own cannot be saved. Build on one from loadEncoder or fitLsa.",
  "saved.noSharedWords": () =>
    "No word occurs in two different documents, so there is nothing to save. Give more documents, and check their text field.",
  "saved.newerFormat": ({ model, format }: { model: string; format: number }) =>
    `${model} was saved in a newer format (${format}). Upgrade wenmai.`,
  "saved.damagedWeights": ({ model }: { model: string }) =>
    `The weights of ${model} are damaged. Copy or save the model again.`,
  "saved.damagedSettings": ({ model, file, reason }: { model: string; file: string; reason: string }) =>
    `${file} of ${model} is damaged (${reason}). Get the model again.`,
  "saved.missingFile": ({ model, file }: { model: string; file: string }) =>
    `${model} lacks its ${file}. Get the model again.`,
  "saved.badShape": ({ model, weights }: { model: string; weights: string }) =>
    `The "${weights}" weights of ${model} do not fit its settings. Train or copy it again.`,
  "saved.needsBase": ({ model, base, reason }: { model: string; base: string; reason: string }) =>
    `${model} needs the encoder ${base}. ${reason}`,
  "saved.baseChanged": ({ model, base }: { model: string; base: string }) =>
    `${model} was fitted on ${base}, which has changed since. Train it again.`,
  "saved.damagedFlow": ({ model }: { model: string }) => `The flow in ${model} is damaged. Train it again.`,

  "fitting.needsEncoder": () => "Pass the encoder to build on, as loadEncoder gives.",
  "fitting.needsTeacher": () => "A static encoder is distilled from a transformer. Name one, such as neural.",
  "fitting.whitenSparse": () => "TF-IDF has too many dimensions to whiten. Use LSA, which reduces them.",
  "fitting.whitenAlike": () => "Whitening needs texts that differ: ideally thousands. Give it more.",
  "fitting.fewerDimensions": ({ dimensions }: { dimensions: number }) =>
    `The vectors vary in ${dimensions} dimensions, so whitening keeps that many.`,
  "fitting.flowSparse": () => "A flow needs dense vectors of two or more dimensions.",
  "fitting.flowDimensions": ({ given, dimensions }: { given: number; dimensions: number }) =>
    `Got vectors of ${given} dimensions for a flow of ${dimensions}.`,

  "embed.badExtension": () => "must end in .npy, .jsonl or .json, unless --format says what to write.",
  "embed.npyOnTerminal": () => "is needed: a terminal cannot show npy.",
} satisfies Wordings;
