import type { Language } from "../data.ts";
import { en, type Strings } from "./strings/en.ts";
import { zh } from "./strings/zh.ts";

export { grouped as count } from "../../core/messages/format.ts";
export { share } from "../../topics/views/statistics/rounding.ts";
export type { Strings };

export const STRINGS: Record<Language, Strings> = { en, zh };
