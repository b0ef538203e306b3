import { mapBatches } from "../../compute/stream.ts";
import { range, sum } from "../../core/arrays.ts";
import type { RunOptions } from "../../core/run.ts";
import { CALENDAR, isFiner, type Moment } from "../../text/dates/calendar.ts";
import type { Parts } from "../../text/document.ts";
import type { NewsEvent } from "../result.ts";
import { WORDING, type WordingTask } from "./wording.ts";

/** An event is described by this many of its articles, spread over its course. */
const SAMPLE = 12;
const BATCH_CHARACTERS = 100_000;
const CHARACTERS_PER_MS = 1500;

/** `members` has each event's rows in the order of their dates, with undated ones last. */
export async function describeEvents(
  members: readonly number[][],
  parts: readonly Parts[],
  dates: readonly (Moment | undefined)[],
  task: Omit<WordingTask, "samples">,
  run: RunOptions,
): Promise<NewsEvent[]> {
  const samples = members.map((rows) => {
    const size = Math.min(SAMPLE, rows.length);
    return range(size).map((at) => rows[Math.floor((at * rows.length) / size)]);
  });
  async function* inBatches() {
    for (let next = 0; next < samples.length; ) {
      const items: number[] = [];
      let size = 0;
      for (; next < samples.length && size < BATCH_CHARACTERS; next++) {
        items.push(next);
        size += sum(samples[next].map((row) => parts[row].text.length + 100));
      }
      const chosen = items.map((id) => samples[id].map((row) => parts[row]));
      yield { items, task: { ...task, samples: chosen }, estimatedMs: size / CHARACTERS_PER_MS };
    }
  }

  const events: NewsEvent[] = [];
  for await (const [id, found] of mapBatches(WORDING, inBatches(), run)) {
    const known = members[id].flatMap((row) => dates[row] ?? []);
    events.push({
      id,
      size: members[id].length,
      ...found,
      summary: found.summary.map(({ text, document }) => ({ text, document: samples[id][document] })),
      ...(known.length > 0 && { firstDate: dayLabel(known[0]), lastDate: dayLabel(known[known.length - 1]) }),
    });
    run.onProgress?.({ stage: "Describing events", done: events.length, total: members.length });
  }
  return events;
}

function dayLabel({ time, precision }: Moment): string {
  return CALENDAR[isFiner(precision, "day") ? "day" : precision].label(new Date(time).toISOString());
}
