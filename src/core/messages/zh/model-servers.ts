import type { modelServers as english } from "../en/model-servers.ts";
import { quoted } from "../format.ts";

export const modelServers: typeof english = {
  "modelServer.badUrl": () => "必须是服务器的 URL，例如 http://localhost:11434/v1。",
  "modelServer.secretInUrl": ({ variable }) =>
    `的 URL 不能带密码或查询参数。请把密钥放进环境变量 ${variable}。`,
  "modelServer.modelNeeded": () => "不能省略：请填写模型在服务器上的名称。",
  "modelServer.needsUrl": ({ other }, name) =>
    `需要用 ${name(other)} 指定服务器的 URL，例如 http://localhost:11434/v1。`,
  "modelServer.notForServer": () => "不适用于在服务器上运行的模型。",
  "modelServer.notNamed": ({ url }, name) =>
    `你还没有在本机用当前密钥指定过服务器 ${url}，因此没有发送任何内容。如果可以把文本发往那里，请用 ${name("encoder")} 指定它的 URL，一次即可。`,
  "modelServer.sendingTexts": ({ url, model }) => `即将把文本发送到 ${url}，由 ${quoted(model)} 编码。`,
  "modelServer.unreachable": ({ url }) => `无法连接 ${url}。请检查 URL，并确认服务器正在运行。`,
  "modelServer.timeout": ({ url, seconds }) =>
    `${url} 在 ${seconds} 秒内没有应答。如果它只是比较慢，请调大 WENMAI_SERVER_TIMEOUT。`,
  "modelServer.keyNeeded": ({ url, variable }) => `${url} 需要密钥。请把它放进环境变量 ${variable}。`,
  "modelServer.badKey": ({ url, variable }) =>
    `${url} 拒绝了密钥。请检查环境变量 ${variable}，并确认该密钥有权使用这个模型。`,
  "modelServer.redirects": ({ url }) =>
    `${url} 要求跳转到别处，而文本只会发往你指定的地址。请直接指定跳转后的地址。`,
  "modelServer.refused": ({ url }) => `${url} 拒绝了请求。请检查 URL、模型名称和服务器日志。`,
  "modelServer.nonsense": ({ url }) =>
    `${url} 的应答不符合 OpenAI 协议。请检查 URL（通常以 /v1 结尾）和模型名称。`,

  "namer.sending": ({ url, model, passages }) =>
    `即将把每个主题的关键词和至多 ${passages} 段原文发送到 ${url}，由 ${quoted(model)} 命名。`,
  "namer.failed": ({ count, total, reason }) => `${total} 个主题中有 ${count} 个沿用离线名称。${reason}`,
  "namer.unfit": () => "得到的名称缺失、重复，或不是简短的纯文本。",
  "namer.needed": (_, name) => `给主题命名需要 ${name("llm")}。`,
};
