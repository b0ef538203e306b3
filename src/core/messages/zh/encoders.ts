import type { encoders as english } from "../en/encoders.ts";

export const encoders: typeof english = {};
