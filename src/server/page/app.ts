import type { Preferences } from "../../report/page/context.ts";
import type { Store } from "../../report/page/store.ts";
import type { AppStrings } from "./strings.ts";

/** What every screen gets. A screen is built anew when the address or the language changes. */
export interface App {
  readonly text: AppStrings;
  readonly preferences: Store<Preferences>;
  /** Aborts when the screen is left. */
  readonly signal: AbortSignal;
}

export function go(path: string): void {
  location.hash = `/${path}`;
}

/** Goes on from a screen that has had its use, so that Back skips it. */
export const goOn = (path: string) => location.replace(`#/${path}`);
