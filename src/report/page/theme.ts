import { styled } from "./dom.ts";
import { NO_TOPIC, PALETTES } from "./palette.ts";

export type Theme = "light" | "dark";

export const darkness = matchMedia("(prefers-color-scheme: dark)");

export const systemTheme = (): Theme => (darkness.matches ? "dark" : "light");

export function applyTheme(theme: Theme): void {
  const colours = Object.fromEntries(PALETTES[theme].map((colour, at) => [`--colour-${at}`, colour]));
  styled(document.documentElement, { ...colours, "--colour-none": NO_TOPIC }).dataset.theme = theme;
}
