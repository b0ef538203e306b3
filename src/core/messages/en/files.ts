import type { Wordings } from "../wording.ts";

export const files = {} satisfies Wordings;
