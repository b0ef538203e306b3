import type { Wordings } from "../wording.ts";

export const commandLine = {} satisfies Wordings;
