import type { App } from "../app.ts";
import { frame, heading } from "../frame.ts";

export function compareScreen(app: App): HTMLElement {
  return frame(app, "compare", heading(app.text.compareHeadline, app.text.comparePromise));
}
