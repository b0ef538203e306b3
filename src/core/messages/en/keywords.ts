import type { Wordings } from "../wording.ts";

export const keywords = {} satisfies Wordings;
