import type { Progress } from "../core/run.ts";
import type { TrainingProgress } from "../training/meter.ts";
import { tell } from "./terminal.ts";

/** Work that ends sooner than this needs no bar. */
const QUIET_MS = 400;
const REDRAW_MS = 100;
const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\x1b[K";
const LOG_EVERY_MS = 30_000;

/** A bar on standard error that leaves nothing behind. With no terminal, only training is logged, now and then. */
export class ProgressBar {
  private shownFrom = performance.now() + QUIET_MS;
  private loggedAt = performance.now();
  private isDrawn = false;

  show(progress: Progress | TrainingProgress): void {
    const { stage, done, total } = progress;
    const details = "loss" in progress ? detailsOf(progress) : "";
    if (performance.now() < this.shownFrom) return;
    if (!process.stderr.isTTY) {
      if (!details || performance.now() < this.loggedAt + LOG_EVERY_MS) return;
      this.loggedAt = performance.now();
      tell(`${stage} ${details}`);
      return;
    }
    const filled = Math.round((BAR_WIDTH * done) / total);
    // A stream's length is not known.
    const gauge = total === Infinity ? done : "█".repeat(filled).padEnd(BAR_WIDTH, "░");
    // A line that wrapped could not be drawn over.
    const line = `${stage.padEnd(18)} ${gauge} ${details}`.slice(0, (process.stderr.columns || Infinity) - 1);
    process.stderr.write(CLEAR_LINE + line);
    this.isDrawn = true;
    this.shownFrom = performance.now() + REDRAW_MS;
  }

  /** Hides the bar for good. */
  close(): void {
    this.shownFrom = Infinity;
    this.hide();
  }

  hide(): void {
    if (this.isDrawn) process.stderr.write(CLEAR_LINE);
    this.isDrawn = false;
  }
}

function detailsOf({ done, total, loss, secondsLeft }: TrainingProgress): string {
  const left = secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`;
  return `${done}/${total}, loss ${loss.toFixed(3)}, ${left} left`;
}
