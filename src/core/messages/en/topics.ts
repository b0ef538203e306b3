import type { Wordings } from "../wording.ts";

export const topics = {} satisfies Wordings;
