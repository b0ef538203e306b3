import { SingleBar } from "cli-progress";
import type { Progress } from "../core/run.ts";

/** Work that ends sooner than this needs no bar. */
const QUIET_MS = 400;
const BAR_WIDTH = 30;

/** A bar on standard error that shows only on a terminal, and leaves nothing behind. */
export class ProgressBar {
  private shownFrom = performance.now() + QUIET_MS;
  private readonly bar = new SingleBar({
    format: "{stage} {gauge}",
    clearOnComplete: true,
    gracefulExit: false,
    linewrap: true,
  });

  show({ stage, done, total }: Progress): void {
    if (performance.now() < this.shownFrom || !process.stderr.isTTY) return;
    const filled = Math.round((BAR_WIDTH * done) / total);
    // A stream's length is not known.
    const gauge = total === Infinity ? done : "█".repeat(filled).padEnd(BAR_WIDTH, "░");
    const payload = { stage: stage.padEnd(18), gauge };
    if (this.bar.isActive) this.bar.update(payload);
    else this.bar.start(1, 0, payload);
  }

  /** Hides the bar for good. */
  close(): void {
    this.shownFrom = Infinity;
    this.hide();
  }

  hide(): void {
    this.bar.stop();
  }
}
