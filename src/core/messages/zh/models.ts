import type { models as english } from "../en/models.ts";
import { grouped, quoted } from "../format.ts";

export const models: typeof english = {
  "hub.badEndpoint": () => "HF_ENDPOINT 不是网址。请设为 https://hf-mirror.com 这样的地址。",
  "hub.notHub": ({ origin }) => `${origin} 的应答不像模型仓库。请检查 HF_ENDPOINT 和代理设置。`,
  "hub.unreachable": ({ origin }) =>
    `无法连接 ${origin}。请检查网络，用 HTTPS_PROXY 指定代理、用 HF_ENDPOINT 指定镜像，或改用存有模型的文件夹。`,
  "hub.status": ({ status, model }) =>
    `请求 ${model} 时，模型仓库返回了状态码 ${status}。请稍后再试，或用 HF_ENDPOINT 指定镜像。`,
  "hub.offline": ({ model, cache }) =>
    `${cache} 中没有完整的模型 ${model}，而 HF_HUB_OFFLINE 禁止下载。请暂时取消该变量，或改用存有模型的文件夹。`,
  "hub.notDownloaded": ({ model, cache }) =>
    `${cache} 中没有完整的模型 ${model}，而此处不允许下载。请先下载，或改用存有模型的文件夹。`,
  "hub.gated": ({ model }) =>
    `模型 ${model} 需要授权。请先在它的页面上接受条款，再把 HF_TOKEN 设为你的访问令牌。`,
  "hub.unknown": ({ model }) =>
    `${model} 既不是文件夹，也不是仓库中的模型。请检查拼写；私有模型需要设置 HF_TOKEN。`,
  "hub.badToken": ({ model }) =>
    `模型仓库拒绝了你的访问令牌，而不带令牌又取不到 ${model}。请更新 HF_TOKEN 或重新登录，并检查模型名称。`,
  "hub.withoutToken": () => "模型仓库拒绝了你的访问令牌，它可能已经过期。现改为不带令牌继续。",
  "hub.waiting": ({ seconds }) => `模型仓库繁忙，${seconds} 秒后重试。`,
  "hub.modulesUnknown": ({ model }) =>
    `缓存中的 ${model} 没有 modules.json，现在也无法向仓库查询。如果它是 sentence-transformers 模型，请联网加载一次。`,
  "hub.cutShort": ({ file, model }) =>
    `${model} 的 ${file} 下载中断。请检查网络后重新运行，下载会从断点继续。`,
  "hub.badChecksum": ({ file, model }) =>
    `下载的 ${model} 的 ${file} 校验值或大小不符，已删除。请重新运行，或用 HF_ENDPOINT 换一个镜像。`,

  "models.noSuchPath": ({ path }) => `无法读取 ${path}：没有这个文件或文件夹。请检查路径。`,
  "models.isFile": ({ path }) => `${path} 是普通文件，不是模型。请指定存有模型的文件夹或它的 zip 压缩包。`,
  "models.badZip": ({ path }) => `无法解压模型 ${path}。请重新下载。`,
  "models.hugeZip": ({ path }) => `${path} 太大，无法自动解压。请自行解压后指定文件夹。`,
  "models.hugeFile": ({ path, most }) => `${path} 超过了 ${grouped(most)} 字节。请换一个模型。`,
  "models.outside": ({ model, file }) =>
    `模型 ${model} 引用了其文件夹之外的文件 ${quoted(file)}。请换一个模型。`,
  "models.noWeights": ({ model, files }) =>
    `模型 ${model} 没有 ${files.join(" 或 ")}。请选择 PyTorch 权重存于单个文件的模型：不支持 ONNX、TensorFlow 和分片权重。`,
  "models.noTensor": ({ path, tensor }) => `${path} 中没有张量 ${quoted(tensor)}。请确认它属于这个模型。`,
  "models.lfsPointer": ({ path }) =>
    `${path} 只是 Git LFS 指针，不是权重。请在它所在的文件夹运行 "git lfs pull"。`,
  "models.runsCode": ({ path, code }) =>
    `${path} 要求执行 ${quoted(code)}，普通的权重文件不会这样做，因此未执行任何代码。请改用带 model.safetensors 的版本。`,

  "weights.unreadable": ({ path, reason }) => `无法读取 ${path} 中的权重：${reason}。请重新下载或保存模型。`,
  "weights.cutShort": () => "文件不完整",
  "weights.unknownFormat": () => "它既不是 safetensors 文件，也不是 PyTorch 文件",
  "weights.hugeHeader": ({ megabytes }) => `文件头声称超过 ${megabytes} MB`,
  "weights.badHeader": () => "文件头已损坏",
  "weights.badPickle": () => "其中的 pickle 已损坏或不完整",
  "weights.badZip": () => "其 zip 包已损坏或不完整",
  "weights.foreignZip": () => "它是 zip 包，但不是 PyTorch 写出的格式",
  "weights.badStorages": () => "其存储列表已损坏",
  "weights.noTensors": () => "其中没有张量字典",
  "weights.noData": ({ tensor }) => `缺少 ${quoted(tensor)} 的数据`,
  "weights.badEntry": ({ tensor }) => `${quoted(tensor)} 的描述已损坏`,
  "weights.badShape": ({ tensor }) => `${quoted(tensor)} 的形状与数据不符`,
  "weights.hugeTensor": ({ tensor }) => `${quoted(tensor)} 太大`,
  "weights.badType": ({ tensor, type }) =>
    `${quoted(tensor)} 的数值类型是 ${quoted(type)}，需要 F32、F16 或 BF16`,

  "modelFolder.needed": () => "请指定保存模型的文件夹。",
  "modelFolder.refused": ({ path, reason }) => `无法写入 ${path}：${reason}。请指定一个新文件夹或空文件夹。`,
  "modelFolder.holdsFile": ({ file, folder }) =>
    `${file} 位于 ${folder} 之中，而保存会替换整个文件夹。请把它放到别处。`,
  "modelFolder.inInput": ({ folder, input }) => `${folder} 位于输入 ${input} 之中。请保存到别处。`,
  "modelFolder.working": () => "当前工作目录就在其中",
  "modelFolder.isFile": () => "它是一个文件",
  "modelFolder.notModel": () => "其中的文件不是已保存的模型",
  "modelFolder.wouldRemove": ({ file }) => `保存会删除其中的 ${file}`,
  "modelFolder.otherKind": ({ kind }) => `其中是另一种模型（${kind}）`,
};
