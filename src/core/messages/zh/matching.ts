import type { matching as english } from "../en/matching.ts";

export const matching: typeof english = {};
