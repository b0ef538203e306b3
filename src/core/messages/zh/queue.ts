import type { queue as english } from "../en/queue.ts";

export const queue: typeof english = {
  "queue.badUrl": () =>
    "必须是 redis://host:6379 或 rediss://user:password@host:6379/0 这样的 URL，密码中的符号要做百分号编码。",
  "queue.unreachable": ({ address }) =>
    `无法连接 ${address} 上的队列。请检查 URL 和密码，并确认那里运行着 Redis 或 Valkey。`,
  "queue.silent": () => "没有应答",
  "queue.cluster": ({ address }) =>
    `${address} 上的服务器属于 Redis 集群，队列无法使用。请改用未开启集群模式的服务器。`,
  "queue.failed": ({ address }) => `${address} 上的队列出错了。`,
  "queue.lost": ({ address, minutes }) => `与 ${address} 上的队列断开，将在 ${minutes} 分钟内不断重试。`,
  "queue.gone": ({ address }) => `${address} 上的队列一直没有恢复。`,
  "queue.evicting": ({ address }) =>
    `${address} 上的服务器拒收或不断丢弃本次运行的数据，多半是内存不足。请调高 maxmemory，并把 maxmemory-policy 设为 noeviction。`,
  "queue.noWorker": ({ address }) =>
    `正在等待 ${address} 上的工作进程。可用 \`wenmai worker --queue URL\` 启动一个。`,
  "queue.batchFailed": ({ host, reason, ids }) =>
    `有一批任务每次都失败。${host} 报告：${reason}${ids ? ` 其中的文档：${ids}。` : ""}`,
  "queue.abandoned": ({ ids }) => `有一批任务没有任何工作进程能完成。${ids ? `其中的文档：${ids}。` : ""}`,
  "queue.fromPipe": ({ model }) => `模型 ${model} 只能读取一次。请先把它存成文件。`,

  "worker.ready": ({ address, threads }) => `正在用 ${threads} 个线程处理 ${address} 上的队列。`,
  "worker.lost": ({ address }) => `与 ${address} 上的队列断开，正在重试。`,
  "worker.batchFailed": ({ reason }) => `有一批任务失败了。${reason}`,
  "worker.otherVersion": ({ own, theirs }) =>
    `工作进程的 wenmai 版本是 ${own}，协调进程的是 ${theirs}。请安装相同的版本。`,
  "worker.unknownKernel": () => "这批任务指定的作业不是工作进程能做的。",
  "worker.foreignEncoder": () => "这批任务指定的编码器没有随任务一起传来。",
  "worker.otherModel": () => "收到的模型与协调进程加载的不一致。",

  "resume.resuming": () => "从上次中断前已完成的批次继续。",
  "resume.kept": ({ folder }) => `已完成的批次保存在 ${folder}，再次运行同一命令即可继续。`,
  "resume.cannotKeep": () => "无法保存进度，若本次运行中断，将不能从此处继续。",
  "resume.cannotRemove": ({ folder }) => `无法删除 ${folder}。`,
};
