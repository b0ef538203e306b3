import type { Review } from "../../../api/responses.ts";
import { backend } from "../../client.ts";
import { kept } from "../../kept.ts";
import { persist } from "../../polling.ts";

export type Item = Review["items"][number];

/** A topic by its key, none, or one by a name that may be new. */
export type Answer = { topic: string | -1 } | { label: string };

interface Listener {
  /** The topics have learnt from the answers so far. */
  onRefit(): void;
  onTrouble(error?: unknown): void;
}

const placeOf = ({ index, start, field }: Item) => ({ index, start, field });
const keyOf = (item: Item) => JSON.stringify(placeOf(item));

/** By job. Answers go on being sent after the screen is left. */
const sending = new Map<string, Promise<void>>();

export const correctionsSaved = (job: string) => sending.get(job);

/** The texts that the user goes through. Answers are sent in the background, so the next text never waits for a refit. */
export class Session {
  review?: Review;
  private readonly job: string;
  private readonly signal: AbortSignal;
  private readonly listener: Listener;
  private readonly unsent;
  /** The texts that have been shown, in order. */
  private readonly seen: Item[] = [];
  private readonly answers = new Map<Item, Answer>();
  private place = 0;

  constructor(job: string, signal: AbortSignal, listener: Listener) {
    [this.job, this.signal, this.listener] = [job, signal, listener];
    this.unsent = kept<{ corrections: object[] }>(`corrections.${job}`, { corrections: [] });
  }

  /** The one on show. A refit changes only which come after it. */
  get item(): Item | undefined {
    if (this.place === this.seen.length) {
      const shown = new Set(this.seen.map(keyOf));
      const next = this.review?.items.find((item) => !shown.has(keyOf(item)));
      if (next) this.seen.push(next);
    }
    return this.seen[this.place];
  }

  get isSaving(): boolean {
    return sending.has(this.job);
  }

  answerTo(item: Item): Answer | undefined {
    return this.answers.get(item);
  }

  step(by: 1 | -1): void {
    this.place = Math.max(0, Math.min(this.place + by, this.seen.length));
  }

  answer(item: Item, answer: Answer): void {
    this.answers.set(item, answer);
    const { value, save } = this.unsent;
    save({ corrections: [...value.corrections, { documents: [placeOf(item)], ...answer }] });
    this.step(1);
    if (!this.isSaving) this.sync();
  }

  /** Sends what is unsent, a reload's leftovers too, and fetches what is least certain then. */
  sync(): void {
    const { job, listener } = this;
    const work = Promise.resolve(sending.get(job))
      .then(() => this.exchange())
      .catch(listener.onTrouble)
      .finally(() => {
        if (sending.get(job) === work) sending.delete(job);
        listener.onRefit();
      });
    sending.set(job, work);
  }

  private async exchange(): Promise<void> {
    const { job, signal, listener } = this;
    const { value, save } = this.unsent;
    do {
      const batch = value.corrections;
      const drop = () => save({ corrections: value.corrections.slice(batch.length) });
      if (batch.length > 0)
        await persist(() => backend.correct(job, batch), signal, listener.onTrouble).then(drop, (error) => {
          // What the server refuses would be refused again.
          if (!signal.aborted) drop();
          throw error;
        });
      if (signal.aborted) continue;
      this.review = await persist(() => backend.review(job), signal, listener.onTrouble);
      listener.onRefit();
    } while (value.corrections.length > 0);
  }
}
