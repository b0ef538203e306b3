import { createRequire } from "node:module";
import type { SingleBar } from "cli-progress";
import type { Progress } from "../core/run.ts";

/** Work that ends sooner than this needs no bar. */
const QUIET_MS = 400;
const BAR_WIDTH = 30;

/** A bar on standard error that shows only on a terminal, and leaves nothing behind. */
export class ProgressBar {
  private shownFrom = performance.now() + QUIET_MS;
  private bar: SingleBar | undefined;

  show({ stage, done, total }: Progress): void {
    if (performance.now() < this.shownFrom || !process.stderr.isTTY) return;
    const filled = Math.round((BAR_WIDTH * done) / total);
    // A stream's length is not known.
    const gauge = total === Infinity ? done : "█".repeat(filled).padEnd(BAR_WIDTH, "░");
    const payload = { stage: stage.padEnd(18), gauge };
    this.bar ??= createBar();
    if (this.bar.isActive) this.bar.update(payload);
    else this.bar.start(1, 0, payload);
  }

  /** Hides the bar for good. */
  close(): void {
    this.shownFrom = Infinity;
    this.hide();
  }

  hide(): void {
    this.bar?.stop();
  }
}

/** Most runs end without a bar, and so never load it. */
function createBar(): SingleBar {
  const { SingleBar } = createRequire(import.meta.url)("cli-progress") as typeof import("cli-progress");
  return new SingleBar({
    format: "{stage} {gauge}",
    clearOnComplete: true,
    gracefulExit: false,
    linewrap: true,
  });
}
