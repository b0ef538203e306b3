import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../core/errors.ts";
import type { Matrix } from "../core/matrix.ts";
import { message } from "../core/messages/message.ts";
import type { Message } from "../core/messages/wording.ts";
import { OptionError, parseOptions } from "../core/options.ts";
import { notify, runOf } from "../core/run.ts";
import type { ModelFiles } from "../models/model-files.ts";
import { isServerUrl, serverAt } from "../models/server/address.ts";
import type { BaseLoader } from "./base.ts";
import { type Encoder, isFittedAnew } from "./encoder.ts";
import { neuralModelFor } from "./neural.ts";
import {
  type LoadOptions,
  type LoadSettings,
  loadOptions,
  type Source,
  sourceSchema,
  transformerOptions,
} from "./options.ts";

const BUILT_IN = "built-in";
const FOR_SERVERS = ["encoderModel", "chunkTokens"];
const NOT_FOR_SERVERS = ["pooling", "precision", "longTexts"];
const NEEDS_URL = message("modelServer.needsUrl", { other: "encoder" });

/** Loads "built-in", "neural", a model from the hub or a folder, or a file of word vectors; or connects to a server. */
export async function loadEncoder(name: string, options: LoadOptions = {}): Promise<Encoder<Matrix>> {
  const settings = parseOptions(loadOptions, options);
  if (typeof name !== "string" || name === "") throw new InputError("encoders.nameNeeded");
  if (isFittedAnew(name)) {
    throw new InputError("encoders.fittedAnew", { encoder: name });
  }
  if (isServerUrl(name)) return fromServer(name, settings);
  refuseOptions(settings, FOR_SERVERS, NEEDS_URL);
  if (name === "neural") {
    const model = neuralModelFor(settings.sample);
    notify(settings, "encoders.using", { model });
    return loadEncoder(model, options);
  }

  const local = name !== BUILT_IN && existsSync(name) ? statSync(name) : undefined;
  const isWordVectors =
    local && !local.isDirectory() && !(await (await import("../models/zip.ts")).unzippedModel(name));
  const load = name === BUILT_IN ? fromWordTable : isWordVectors ? fromWordVectors : fromModel;
  const encoder = await load(name, settings);
  // An encoder that is built on this one is saved with its source.
  return Object.assign(encoder, {
    source: sourceSchema.parse({
      ...settings,
      precision: "precision" in encoder ? encoder.precision : undefined,
      name: local ? resolve(name) : name,
    }),
  });
}

async function fromWordTable(_name: string, settings: LoadSettings): Promise<Encoder<Matrix>> {
  refuseTransformerOptions(settings);
  return (await import("./built-in/encoder.ts")).builtInEncoder(settings);
}

async function fromServer(url: string, settings: LoadSettings): Promise<Encoder<Matrix>> {
  const server = serverAt("encoder", url, settings.encoderModel);
  refuseOptions(settings, NOT_FOR_SERVERS, message("modelServer.notForServer"));
  const encoder = await (await import("./server/encoder.ts")).serverEncoder(server, settings);
  return Object.assign(encoder, { source: sourceSchema.parse({ ...settings, name: server.url }) });
}

async function fromWordVectors(path: string, settings: LoadSettings): Promise<Encoder<Matrix>> {
  refuseTransformerOptions(settings);
  const [{ readWordVectors }, { wordAverageEncoder }] = await Promise.all([
    import("../models/word-vectors/read.ts"),
    import("./word-average.ts"),
  ]);
  return wordAverageEncoder(await readWordVectors(path, settings), settings);
}

async function fromModel(name: string, settings: LoadSettings): Promise<Encoder<Matrix>> {
  const { openModel } = await import("../models/model-files.ts");
  return fromFiles(await openModel(name, settings), settings);
}

async function fromFiles(files: ModelFiles, settings: LoadSettings): Promise<Encoder<Matrix>> {
  const config = await files.json("config.json");
  const { model_type: type, apply_pca: pca } = Object(config);
  const isStatic = type === "model2vec" || pca !== undefined;
  if (config !== undefined && !isStatic) {
    return (await import("./transformer/transformer.ts")).Transformer.load(files, config, settings);
  }

  const kind = (await (await import("./saved.ts")).savedKind(files)) ?? (isStatic ? "static" : undefined);
  if (!kind) throw new InputError("encoders.noConfig", { model: files.name });
  refuseTransformerOptions(settings);
  if (kind === "static") return (await import("./static.ts")).loadStatic(files);
  if (kind === "lsa") return (await import("./lsa.ts")).loadLsa(files);
  if (kind === "topics" || kind === "analysis")
    throw new InputError("encoders.holdsTopics", { model: files.name });
  if (kind === "matcher") throw new InputError("encoders.holdsMatcher", { model: files.name });
  if (kind === "flow") return (await import("./flow.ts")).loadFlow(files, baseLoader(settings));
  if (kind === "whitening")
    return (await import("./whitening.ts")).loadWhitening(files, baseLoader(settings));
  throw new InputError("encoders.lostConfig", { model: files.name });
}

/** Loads the encoder that a saved model is built on, as it was saved. */
export function baseLoader(settings: Omit<LoadSettings, "sample">, movedTo?: string): BaseLoader {
  const given = { cache: settings.cache, offline: settings.offline, ...runOf(settings), seed: settings.seed };
  return {
    fromFiles: (files) => fromFiles(files, given),
    async fromSource(source) {
      if (!movedTo && isServerUrl(source.name)) await checkNamed(source, settings.offline);
      const { name, ...saved } = source;
      // A model may move onto a server, or off one.
      const unfit = isServerUrl(movedTo ?? name) ? NOT_FOR_SERVERS : FOR_SERVERS;
      const kept = Object.fromEntries(Object.entries(saved).filter(([option]) => !unfit.includes(option)));
      const { encoderModel } = settings;
      return loadEncoder(movedTo ?? name, { ...kept, ...(encoderModel && { encoderModel }), ...given });
    },
  };
}

async function checkNamed({ name, encoderModel }: Source, offline = false): Promise<void> {
  const server = serverAt("encoder", name, encoderModel);
  const { isKnown } = await import("../models/server/known.ts");
  if (offline || !(await isKnown(server))) throw new InputError("modelServer.notNamed", { url: server.url });
}

export function refuseTransformerOptions(settings: object): void {
  refuseOptions(settings, FOR_SERVERS, NEEDS_URL);
  refuseOptions(settings, Object.keys(transformerOptions.shape), message("encoders.needsTransformer"));
}

function refuseOptions(settings: object, options: readonly string[], reason: Message): void {
  const stray = options.find((option) => Reflect.get(settings, option) !== undefined);
  if (stray) throw new OptionError(stray, reason);
}
