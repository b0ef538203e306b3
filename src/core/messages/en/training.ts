import type { Wordings } from "../wording.ts";

export const training = {} satisfies Wordings;
