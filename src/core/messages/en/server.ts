import { grouped, quoted } from "../format.ts";
import type { Wordings } from "../wording.ts";

export const server = {
  "server.uncoded": ({ text }: { text: string }) => text,

  "server.badToken": ({ least }: { least: number }) =>
    `The token must be ${least} or more ASCII letters, digits or signs, with no spaces.`,
  "server.badTokenFile": ({ path }: { path: string }) =>
    `${path} holds no valid token. Delete it, and a new one will be made.`,
  "server.usingEncoder": ({ name }: { name: string }) => `Using ${name}.`,
  "server.portInUse": ({ port }: { port: number }) => `${port} is in use. Choose another.`,
  "server.cannotListen": ({ host, port, reason }: { host: string; port: number; reason: string }) =>
    `Cannot listen on ${host}, port ${port} (${reason}).`,

  "server.needsToken": () =>
    "Send this server's token, as in `Authorization: Bearer TOKEN`. " +
    "Unless you chose it, it is in the address that the server printed, and in its data folder.",
  "server.otherHost": () =>
    "This server answers only to localhost. To use another name, start it with a token.",
  "server.otherSite": () => "Pages of other sites may not call this server.",
  "server.noPath": () => "There is no such path. /openapi.json lists them.",
  "server.wrongMethod": ({ allowed }: { allowed: string }) => `This path takes ${allowed}.`,
  "server.busy": () => "The server has too much waiting. Try again shortly.",
  "server.shuttingDown": () => "The server is shutting down.",
  "server.workDied": () => "The work stopped unexpectedly, most likely for want of memory.",
  "server.cancelled": () => "The work was cancelled.",
  "server.bug": () => "The server failed. Its log has the cause.",

  "server.tooLarge": ({ megabytes }: { megabytes: number }) =>
    `The request is larger than ${megabytes} MB. Send it in parts.`,
  "server.cutShort": () => "The request ended before its body did.",
  "server.notJson": ({ reason }: { reason: string }) => `The body must be JSON in UTF-8 (${reason}).`,
  "server.notObject": () => "The body must be a JSON object.",
  "server.unknownField": ({ field, known }: { field: string; known?: string[] }) =>
    `"${field}" is not known here.${known ? ` Choose from: ${known.join(", ")}.` : ""}`,
  "server.neededField": ({ field }: { field: string }) => `"${field}" is needed.`,
  "server.invalidField": ({ field, reason }: { field: string; reason: string }) =>
    `"${field}" is not valid: ${reason}.`,
  "server.tooManyItems": ({ field, items, most }: { field: string; items: number; most: number }) =>
    `"${field}" has ${items} items, and the limit is ${most}.`,
  "server.giveOne": ({ fields }: { fields: string[] }) => `Give one of ${fields.map(quoted).join(", ")}.`,

  "server.noEncoder": () =>
    "This server has no encoder. Start it with one, as in `wenmai serve --encoder neural`.",
  "server.noModel": () =>
    "This server has no topic model. Start it with --model, or use /v1/jobs/{id}/assign.",
  "server.otherDimensions": ({ own, given }: { own: number; given: number }) =>
    `This server's encoder has ${own} dimensions, not ${given}.`,

  "server.noFiles": () => "Send one or more files, as multipart/form-data.",
  "server.tooManyFiles": ({ files, most }: { files: number; most: number }) =>
    `There are ${files} files, and the limit is ${most}.`,
  "server.badFileName": ({ file }: { file: string }) =>
    `A file cannot be called ${quoted(file)}, or two are. Rename it.`,
  "server.tooManyUploads": ({ most }: { most: number }) =>
    `${most} uploads are arriving, which is the limit. Try again shortly.`,
  "server.noUpload": () => "There is no such upload. It may have expired, or gone into a job.",
  "server.notUploadId": () => '"upload" is not the id of an upload.',
  "server.uploadTooLarge": ({ documents, characters }: { documents: number; characters: number }) =>
    `The upload holds more than ${grouped(documents)} documents or ${grouped(characters)} characters. ` +
    "Use `wenmai topics` for that many.",

  "server.notAnalysis": () =>
    "That is a saved model, which holds no documents. Save the analysis with --keep-documents, and upload that.",
  "server.damagedAnalysis": () =>
    "That saved analysis is incomplete or damaged, or a newer release saved it. Upload its whole folder or zip.",
  "server.otherEncoder": () =>
    "That analysis needs an encoder that this server was not started with. Start it with the same --encoder.",
  "server.documentsOrUpload": () => 'Give either "documents" or "upload".',
  "server.readingNeedsUpload": () => '"reading" is for an upload.',
  "server.allBlank": () => "Every document is blank. Check which field is read as the text.",
  "server.tooManyJobs": ({ most }: { most: number }) => `The limit is ${most} jobs. Delete some.`,
  "server.queueFull": ({ most }: { most: number }) =>
    `${most} jobs are waiting or running, which is the limit. Try again later.`,
  "server.noJob": () => "There is no such job.",
  "server.newerJob": () => "A newer release of wenmai saved this job. Upgrade to open it.",
  "server.damagedJob": () => "The job's record is damaged. Delete the job.",
  "server.interrupted": () => "The server stopped before this job ended. Retry it.",
  "server.needsNoRetry": ({ status }: { status: string }) => `The job is ${status}, and needs no retry.`,
  "server.runsElsewhere": () => "Another server is running this job. Cancel it there.",
  "server.noTopics": ({ status }: { status: string }) => `The job has no topics: its status is "${status}".`,
  "server.staleRevision": () => "The topics have changed since that revision. Load them again.",
  "server.jobChanged": () => "The job changed meanwhile. Ask again.",
} satisfies Wordings;
