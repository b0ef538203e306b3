import type { Wordings } from "../wording.ts";

/** The sentence of an `OptionError` follows the option's name. */
export const options = {
  "options.notObject": () => "The options must be an object.",
  "options.unknown": ({ known }: { known: string[] }) => `does not exist. Choose from: ${known.join(", ")}.`,
  "options.needed": () => "is needed.",
  "options.invalid": ({ value = "that", reason }: { value?: string; reason: string }) =>
    `cannot be ${value}: ${reason}.`,
  "options.expected": ({ expected }: { expected: string }) => expected,
  "options.atLeast": ({ least }: { least: number }) => `expected number to be >=${least}`,
  "options.atMost": ({ most }: { most: number }) => `expected number to be <=${most}`,
  "options.notTexts": () => "Pass the texts as an array of strings.",
  "options.notText": ({ index, type }: { index: number; type: string }) =>
    `Text ${index} is ${type}. Every text must be a string.`,
} satisfies Wordings;
