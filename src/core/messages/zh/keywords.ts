import type { keywords as english } from "../en/keywords.ts";

export const keywords: typeof english = {};
