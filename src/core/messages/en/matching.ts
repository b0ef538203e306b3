import type { Wordings } from "../wording.ts";

export const matching = {} satisfies Wordings;
