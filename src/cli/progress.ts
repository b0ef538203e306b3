import { SingleBar } from "cli-progress";
import type { Progress } from "../core/run.ts";

/** Work that ends sooner than this needs no bar. */
const QUIET_MS = 400;

/** A bar on standard error that shows only on a terminal, and leaves nothing behind. */
export class ProgressBar {
  private readonly shownFrom = performance.now() + QUIET_MS;
  private readonly bar = new SingleBar({
    format: "{stage} {bar} {percentage}%",
    barsize: 30,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    gracefulExit: false,
    linewrap: true,
  });

  show({ stage, done, total }: Progress): void {
    if (performance.now() < this.shownFrom || !process.stderr.isTTY) return;
    const payload = { stage: stage.padEnd(18) };
    if (!this.bar.isActive) this.bar.start(total, done, payload);
    this.bar.setTotal(total);
    this.bar.update(done, payload);
  }

  hide(): void {
    this.bar.stop();
  }
}
