import type { Wordings } from "../wording.ts";

export const queue = {
  "queue.badUrl": () =>
    "must be a URL such as redis://host:6379 or rediss://user:password@host:6379/0, with symbols in the password percent-encoded.",
  "queue.unreachable": ({ address, reason }: { address: string; reason: string }) =>
    `Cannot reach the queue at ${address} (${reason}). Check the URL, and that Redis or Valkey runs there.`,
  "queue.silent": () => "it does not answer",
  "queue.cluster": ({ address }: { address: string }) =>
    `The server at ${address} is part of a Redis Cluster, which the queue cannot use. Name a server without cluster mode.`,
  "queue.failed": ({ address, reason }: { address: string; reason: string }) =>
    `The queue at ${address} failed (${reason}).`,
  "queue.lost": ({ address, minutes }: { address: string; minutes: number }) =>
    `Lost the queue at ${address}. Trying again for ${minutes} minutes.`,
  "queue.gone": ({ address }: { address: string }) => `The queue at ${address} has not come back.`,
  "queue.evicting": ({ address }: { address: string }) =>
    `The server at ${address} refuses or keeps dropping this run's data, as one does that is short of memory. Raise its maxmemory, and set its maxmemory-policy to noeviction.`,
  "queue.noWorker": ({ address }: { address: string }) =>
    `Waiting for a worker at ${address}. Start one with \`wenmai worker --queue URL\`.`,
  "queue.batchFailed": ({ host, reason, ids }: { host: string; reason: string; ids?: string }) =>
    `A batch failed every time that it was tried. On ${host}: ${reason.replace(/\.?$/, ".")}${ids ? ` Its documents: ${ids}.` : ""}`,
  "queue.abandoned": ({ reason, ids }: { reason: string; ids?: string }) =>
    `No worker finished a batch (${reason}).${ids ? ` Its documents: ${ids}.` : ""}`,
  "queue.fromPipe": ({ model }: { model: string }) =>
    `The model ${model} can be read only once. Save it to a file first.`,

  "worker.ready": ({ address, threads }: { address: string; threads: number }) =>
    `Working for the queue at ${address}, on ${threads} thread${threads > 1 ? "s" : ""}.`,
  "worker.lost": ({ address }: { address: string }) => `Lost the queue at ${address}. Trying again.`,
  "worker.batchFailed": ({ reason }: { reason: string }) => `A batch failed. ${reason}`,
  "worker.otherVersion": ({ own, theirs }: { own: string; theirs: string }) =>
    `The worker has wenmai ${own} and the coordinator ${theirs}. Install the same.`,
  "worker.unknownKernel": () => "The batch names no job that a worker does.",
  "worker.foreignEncoder": () => "The batch names an encoder that did not come with it.",
  "worker.otherModel": () => "The model is not the one that the coordinator loaded.",

  "resume.resuming": () => "Going on from the finished batches of an interrupted run.",
  "resume.kept": ({ folder }: { folder: string }) =>
    `The same command will go on from the finished batches, kept in ${folder}.`,
  "resume.cannotKeep": ({ reason }: { reason: string }) =>
    `If this run is interrupted, it cannot resume from here on (${reason}).`,
  "resume.cannotRemove": ({ folder, reason }: { folder: string; reason: string }) =>
    `Cannot remove ${folder} (${reason}).`,
} satisfies Wordings;
