import type { Wordings } from "../wording.ts";

export const server = {} satisfies Wordings;
