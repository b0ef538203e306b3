import type { Wordings } from "../wording.ts";

export const encoders = {} satisfies Wordings;
