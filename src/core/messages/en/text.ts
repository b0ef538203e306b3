import type { Wordings } from "../wording.ts";

export const text = {} satisfies Wordings;
