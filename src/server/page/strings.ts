import type { Language } from "../../report/data.ts";
import { en } from "./strings/en.ts";
import { zh } from "./strings/zh.ts";

export type AppStrings = typeof en;

export const APP_STRINGS: Record<Language, AppStrings> = { en, zh };
