import { createRequire } from "node:module";
import type { SingleBar } from "cli-progress";
import type { Progress } from "../core/run.ts";
import type { TrainingProgress } from "../training/meter.ts";
import { tell } from "./terminal.ts";

/** Work that ends sooner than this needs no bar. */
const QUIET_MS = 400;
const BAR_WIDTH = 30;
const LOG_EVERY_MS = 30_000;

/** A bar on standard error that leaves nothing behind. With no terminal, only training is logged, now and then. */
export class ProgressBar {
  private shownFrom = performance.now() + QUIET_MS;
  private loggedAt = performance.now();
  private bar: SingleBar | undefined;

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
    const payload = { stage: stage.padEnd(18), gauge, details };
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

function detailsOf({ done, total, loss, secondsLeft }: TrainingProgress): string {
  const left = secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`;
  return `${done}/${total}, loss ${loss.toFixed(3)}, ${left} left`;
}

/** Most runs end without a bar, and so never load it. */
function createBar(): SingleBar {
  const { SingleBar } = createRequire(import.meta.url)("cli-progress") as typeof import("cli-progress");
  return new SingleBar({
    format: "{stage} {gauge} {details}",
    clearOnComplete: true,
    gracefulExit: false,
    linewrap: true,
  });
}
