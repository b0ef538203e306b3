import type { training as english } from "../en/training.ts";

export const training: typeof english = {};
