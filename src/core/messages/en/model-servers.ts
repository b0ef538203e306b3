import { quoted } from "../format.ts";
import type { OptionNamer, Wordings } from "../wording.ts";

export const modelServers = {
  "modelServer.badUrl": () => "must be a server's URL, such as http://localhost:11434/v1.",
  "modelServer.secretInUrl": ({ variable }: { variable: string }) =>
    `takes a URL without a password or a query. Put the key in the environment variable ${variable}.`,
  "modelServer.modelNeeded": () => "is needed: the name by which the server knows the model.",
  "modelServer.needsUrl": ({ other }: { other: string }, name: OptionNamer) =>
    `needs a server's URL as ${name(other)}, such as http://localhost:11434/v1.`,
  "modelServer.notForServer": () => "cannot be set for a model that a server runs.",
  "modelServer.notNamed": ({ url }: { url: string }, name: OptionNamer) =>
    `You have not named the server ${url} here, with your present key, so nothing was sent. If your texts may go there, give its URL as ${name("encoder")}; once is enough.`,
  "modelServer.sendingTexts": ({ url, model }: { url: string; model: string }) =>
    `Sending the texts to ${url}, to be encoded by ${quoted(model)}.`,
  "modelServer.unreachable": ({ url, reason }: { url: string; reason: string }) =>
    `Cannot reach ${url} (${reason}). Check the URL, and that the server is running.`,
  "modelServer.timeout": ({ url, seconds }: { url: string; seconds: number }) =>
    `${url} gave no answer in ${seconds} seconds. If it is only slow, set WENMAI_SERVER_TIMEOUT to more.`,
  "modelServer.keyNeeded": ({ url, variable }: { url: string; variable: string }) =>
    `${url} asks for a key. Put it in the environment variable ${variable}.`,
  "modelServer.badKey": ({ url, variable }: { url: string; variable: string }) =>
    `${url} refused the key. Check the environment variable ${variable}, and that the key may use this model.`,
  "modelServer.redirects": ({ url }: { url: string }) =>
    `${url} redirects elsewhere, and texts go only where you say. Name the address that it leads to.`,
  "modelServer.refused": ({ url, reason }: { url: string; reason: string }) =>
    `${url} refused the request (${reason}). Check the URL, the model's name and the server's log.`,
  "modelServer.nonsense": ({ url }: { url: string }) =>
    `${url} gave an answer that does not follow OpenAI's protocol. Check the URL, which usually ends in /v1, and the model's name.`,

  "namer.sending": ({ url, model, passages }: { url: string; model: string; passages: number }) =>
    `Sending each topic's words and up to ${passages} of its passages to ${url}, to be named by ${quoted(model)}.`,
  "namer.failed": ({ count, total, reason }: { count: number; total: number; reason: string }) =>
    `${count} of ${total} topics keep their offline names. ${reason}`,
  "namer.unfit": () => "The names given for them were missing, repeated, or not short plain text.",
  "namer.needed": (_: unknown, name: OptionNamer) => `Naming the topics needs ${name("llm")}.`,
} satisfies Wordings;
