import type { Wordings } from "../wording.ts";

export const queue = {} satisfies Wordings;
