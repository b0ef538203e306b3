import type { commandLine as english } from "../en/command-line.ts";

export const commandLine: typeof english = {};
