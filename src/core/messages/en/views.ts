import type { Wordings } from "../wording.ts";

export const views = {} satisfies Wordings;
