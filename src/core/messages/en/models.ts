import type { Wordings } from "../wording.ts";

export const models = {} satisfies Wordings;
