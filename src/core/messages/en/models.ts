import { grouped, quoted } from "../format.ts";
import type { Wordings } from "../wording.ts";

export const models = {
  "hub.badEndpoint": () => "HF_ENDPOINT is not a web address. Set it to one such as https://hf-mirror.com.",
  "hub.notHub": ({ origin }: { origin: string }) =>
    `${origin} does not answer as a model hub does. Check HF_ENDPOINT and any proxy.`,
  "hub.unreachable": ({ origin, reason }: { origin: string; reason: string }) =>
    `Cannot reach ${origin} (${reason}). Check the network, set HTTPS_PROXY to a proxy or HF_ENDPOINT to a mirror, or name a folder that holds the model.`,
  "hub.status": ({ status, model }: { status: number; model: string }) =>
    `The hub answered with status ${status} for ${model}. Try again later, or set HF_ENDPOINT to a mirror.`,
  "hub.offline": ({ model, cache }: { model: string; cache: string }) =>
    `The model ${model} is not wholly in ${cache}, and HF_HUB_OFFLINE forbids downloads. Unset it for one run, or name a folder that holds the model.`,
  "hub.notDownloaded": ({ model, cache }: { model: string; cache: string }) =>
    `The model ${model} is not wholly in ${cache}, and may not be downloaded here. Download it first, or name a folder that holds it.`,
  "hub.gated": ({ model }: { model: string }) =>
    `The model ${model} is gated. Accept its terms on its hub page, then set HF_TOKEN to your access token.`,
  "hub.unknown": ({ model }: { model: string }) =>
    `${model} is neither a folder nor a model on the hub. Check the spelling; for a private model, set HF_TOKEN.`,
  "hub.badToken": ({ model }: { model: string }) =>
    `The hub refused your access token, and gives ${model} to nobody without one. Renew HF_TOKEN or log in again, and check the model's name.`,
  "hub.withoutToken": () => "The hub refused your access token, which may have expired. Going on without it.",
  "hub.waiting": ({ seconds }: { seconds: number }) => `The hub is busy. Trying again in ${seconds} seconds.`,
  "hub.modulesUnknown": ({ model }: { model: string }) =>
    `The cached copy of ${model} has no modules.json, and the hub cannot be asked for one. If it is a sentence-transformers model, load it once online.`,
  "hub.cutShort": ({ file, model }: { file: string; model: string }) =>
    `The download of ${file} from ${model} was cut short. Check the network and run again to resume it.`,
  "hub.badChecksum": ({ file, model }: { file: string; model: string }) =>
    `The download of ${file} from ${model} does not match its checksum or size, and was deleted. Run again, or set HF_ENDPOINT to another mirror.`,

  "models.noSuchPath": ({ path }: { path: string }) =>
    `Cannot read ${path}: no such file or folder. Check the path.`,
  "models.isFile": ({ path }: { path: string }) =>
    `${path} is a file, not a model. Name the folder that holds the model, or a zip of it.`,
  "models.badZip": ({ path, reason }: { path: string; reason: string }) =>
    `Cannot unpack the model ${path} (${reason}). Download it again.`,
  "models.hugeZip": ({ path }: { path: string }) =>
    `${path} is too large to unpack here. Unpack it yourself, and name the folder.`,
  "models.hugeFile": ({ path, most }: { path: string; most: number }) =>
    `${path} has more than ${grouped(most)} bytes. Choose another model.`,
  "models.outside": ({ model, file }: { model: string; file: string }) =>
    `The model ${model} names a file outside its folder, ${quoted(file)}. Choose another model.`,
  "models.noWeights": ({ model, files }: { model: string; files: readonly string[] }) =>
    `The model ${model} has neither ${files.join(" nor ")}. Choose a model with PyTorch weights in one file: ONNX, TensorFlow and sharded weights are not read.`,
  "models.noTensor": ({ path, tensor }: { path: string; tensor: string }) =>
    `${path} has no tensor ${quoted(tensor)}. Check that it belongs to this model.`,
  "models.lfsPointer": ({ path }: { path: string }) =>
    `${path} is a Git LFS pointer, not the weights. Run "git lfs pull" in its folder.`,
  "models.runsCode": ({ path, code }: { path: string; code: string }) =>
    `${path} asks to run ${quoted(code)}, which plain weights never do; nothing was run. Use a copy of the model with a model.safetensors file.`,

  "weights.unreadable": ({ path, reason }: { path: string; reason: string }) =>
    `Cannot read the weights in ${path}: ${reason}. Download or save the model again.`,
  "weights.cutShort": () => "the file is cut short",
  "weights.unknownFormat": () => "it is neither a safetensors nor a PyTorch file",
  "weights.hugeHeader": ({ megabytes }: { megabytes: number }) =>
    `its header claims more than ${megabytes} MB`,
  "weights.badHeader": () => "its header is damaged",
  "weights.badPickle": () => "its pickle is damaged or cut short",
  "weights.badZip": ({ reason }: { reason: string }) => `its zip archive is damaged or cut short (${reason})`,
  "weights.foreignZip": () => "it is a zip archive, but not as PyTorch writes them",
  "weights.badStorages": () => "its list of storages is damaged",
  "weights.noTensors": () => "it holds no dictionary of tensors",
  "weights.noData": ({ tensor }: { tensor: string }) => `the data of ${quoted(tensor)} is missing`,
  "weights.badEntry": ({ tensor }: { tensor: string }) => `the description of ${quoted(tensor)} is damaged`,
  "weights.badShape": ({ tensor }: { tensor: string }) =>
    `the shape of ${quoted(tensor)} does not fit its data`,
  "weights.hugeTensor": ({ tensor }: { tensor: string }) => `${quoted(tensor)} is too large`,
  "weights.badType": ({ tensor, type }: { tensor: string; type: string }) =>
    `${quoted(tensor)} holds ${quoted(type)} numbers; F32, F16 or BF16 are needed`,

  "modelFolder.needed": () => "Name the folder to save the model in.",
  "modelFolder.refused": ({ path, reason }: { path: string; reason: string }) =>
    `Cannot write ${path}: ${reason}. Name a new or empty folder.`,
  "modelFolder.holdsFile": ({ file, folder }: { file: string; folder: string }) =>
    `${file} lies in ${folder}, which saving replaces. Keep it somewhere else.`,
  "modelFolder.inInput": ({ folder, input }: { folder: string; input: string }) =>
    `${folder} lies in the input ${input}. Save it somewhere else.`,
  "modelFolder.working": () => "it holds the working folder",
  "modelFolder.isFile": () => "it is a file",
  "modelFolder.notModel": () => "it holds files that are not a saved model",
  "modelFolder.wouldRemove": ({ file }: { file: string }) => `saving would remove ${file} from it`,
  "modelFolder.otherKind": ({ kind }: { kind: string }) => `it holds a model of another kind (${kind})`,
} satisfies Wordings;
