import type { server as english } from "../en/server.ts";
import { grouped, quoted } from "../format.ts";

export const server: typeof english = {
  "server.uncoded": ({ text }) => `旧版本留下的记录（原文）：${text}`,

  "server.badToken": ({ least }) =>
    `令牌至少要有 ${least} 个字符，只能用 ASCII 字母、数字或符号，不能有空格。`,
  "server.badTokenFile": ({ path }) => `${path} 中没有有效的令牌。请删除它，服务器会重新生成。`,
  "server.usingEncoder": ({ name }) => `使用 ${name}。`,
  "server.portInUse": ({ port }) => `${port} 已被占用，请另选一个。`,
  "server.cannotListen": ({ host, port }) => `无法在 ${host} 的 ${port} 端口上监听。`,

  "server.needsToken": () =>
    "需要这台服务器的令牌。如果没有自行设置，可在启动时显示的地址或数据文件夹中找到。",
  "server.otherHost": () => "这台服务器只响应 localhost。如需使用其他域名，请在启动时设置令牌。",
  "server.otherSite": () => "其他网站的页面不能调用这台服务器。",
  "server.noPath": () => "没有这个路径，可用的路径见 /openapi.json。",
  "server.wrongMethod": ({ allowed }) => `这个路径只接受 ${allowed}。`,
  "server.busy": () => "服务器繁忙，请稍后再试。",
  "server.shuttingDown": () => "服务器正在关闭。",
  "server.workDied": () => "处理意外中止，很可能是内存不足。",
  "server.cancelled": () => "操作已取消。",
  "server.bug": () => "服务器出错，原因见其日志。",

  "server.tooLarge": ({ megabytes }) => `内容超过了 ${megabytes} MB，请分开提交。`,
  "server.cutShort": () => "请求的内容没有传完。",
  "server.notJson": () => "请求体必须是 UTF-8 编码的 JSON。",
  "server.notObject": () => "请求体必须是一个 JSON 对象。",
  "server.unknownField": ({ field, known }) =>
    `这里没有“${field}”字段。${known ? `可用的字段有：${known.join("、")}。` : ""}`,
  "server.neededField": ({ field }) => `“${field}”不能省略。`,
  "server.invalidField": ({ field }) => `“${field}”的类型或取值不对。`,
  "server.tooManyItems": ({ field, items, most }) => `“${field}”有 ${items} 项，最多只能有 ${most} 项。`,
  "server.giveOne": ({ fields }) => `请给出以下字段中的一个：${fields.join("、")}。`,

  "server.noEncoder": () => "这台服务器没有编码器。请在启动时指定，例如 `wenmai serve --encoder neural`。",
  "server.noModel": () => "这台服务器没有主题模型。请在启动时用 --model 指定，或改用 /v1/jobs/{id}/assign。",
  "server.otherDimensions": ({ own, given }) => `这台服务器的编码器是 ${own} 维，不是 ${given} 维。`,

  "server.noFiles": () => "请以 multipart/form-data 发送至少一个文件。",
  "server.tooManyFiles": ({ files, most }) => `共有 ${files} 个文件，最多只能有 ${most} 个。`,
  "server.badFileName": ({ file }) => `文件名 ${quoted(file)} 无法使用，或有两个文件同名。请重命名。`,
  "server.tooManyUploads": ({ most }) => `同时进行的上传已达 ${most} 个的上限，请稍后再试。`,
  "server.noUpload": () => "上传的文件已不存在：可能已过期，或已用于分析。",
  "server.notUploadId": () => "“upload”不是某次上传的编号。",
  "server.uploadTooLarge": ({ documents, characters }) =>
    `上传的内容超过了 ${grouped(documents)} 篇文档或 ${grouped(characters)} 个字符。请拆分，或改用命令行。`,

  "server.notAnalysis": () => "这是不含文档的模型。请用 --keep-documents 保存完整的分析，再上传。",
  "server.damagedAnalysis": () => "这项分析不完整、已损坏，或由更新的版本保存。请上传完整的文件夹或压缩包。",
  "server.otherEncoder": () => "这项分析所用的编码器与服务器的不同。请用相同的 --encoder 启动服务器。",
  "server.documentsOrUpload": () => "“documents”和“upload”必须给出一个，且只能给出一个。",
  "server.readingNeedsUpload": () => "“reading”只用于上传的文件。",
  "server.allBlank": () => "所有文档都是空的，请检查所选的正文列。",
  "server.tooManyJobs": ({ most }) => `最多保留 ${most} 项分析，请先删除一些。`,
  "server.queueFull": ({ most }) => `已有 ${most} 项分析在等待或运行，请稍后再试。`,
  "server.noJob": () => "没有这项分析。",
  "server.newerJob": () => "这项分析由更新版本的文脉保存，请升级后再打开。",
  "server.damagedJob": () => "这项分析的记录已损坏，请将它删除。",
  "server.interrupted": () => "分析完成前服务器已停止，请重新开始。",
  "server.needsNoRetry": () => "这项分析正在进行或已经完成，无须重新开始。",
  "server.runsElsewhere": () => "另一台服务器正在运行这项分析，请在那里取消。",
  "server.noTopics": () => "这项分析尚未完成，还没有主题。",
  "server.staleRevision": () => "主题已在别处修改，请重新载入。",
  "server.jobChanged": () => "这项分析刚刚有改动，请重试。",
};
