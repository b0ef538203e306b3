import { groupsOf, sum } from "../../core/arrays.ts";
import type { RunOptions } from "../../core/run.ts";
import { listOf } from "../../text/characters.ts";
import { chooseMatcher } from "../model/storage.ts";
import type { NewsEvent, Story } from "../result.ts";
import type { Archive } from "./archive.ts";
import { LABEL_WORDS, sampleOf } from "./describe.ts";
import { type EventFeed, timeOf } from "./feed.ts";
import { keywordsOf } from "./keywords.ts";
import { linkItems } from "./link.ts";

const NEIGHBOURS = 3;

/** Groups events as articles are grouped, each by its lead article, and with no limit of days. */
export async function findStories(
  events: readonly NewsEvent[],
  feed: EventFeed | undefined,
  archive: Archive,
  run: RunOptions,
): Promise<{ events: NewsEvent[]; stories: Story[] }> {
  const leadOf = ({ lead }: NewsEvent) => archive.documents[lead];
  const inOrder = events.toSorted((a, b) => timeOf(leadOf(a)) - timeOf(leadOf(b)));
  const groups = await linkItems(
    inOrder.map((event) => ({ row: event.lead, id: event.story, isNew: event !== feed?.events[event.id] })),
    {
      archive,
      matcher: await chooseMatcher({ level: "story" }),
      threshold: 0.5,
      neighbours: NEIGHBOURS,
      days: Infinity,
    },
    {
      ...run,
      onProgress:
        run.onProgress && ((progress) => run.onProgress?.({ ...progress, stage: "Finding stories" })),
    },
  );

  // New groups are numbered from the largest, so lone events come after all the stories.
  const members = groupsOf(groups).filter(({ length }) => length > 1);
  const placed = [...events];
  const stories = members.map((group, id) => {
    const own = group.map((at) => inOrder[at]);
    for (const event of own) placed[event.id] = { ...event, story: id };
    const size = sum(own.map((event) => event.size));
    return feed?.stories[id]?.size === size ? feed.stories[id] : { id, size, ...describeStory(own, archive) };
  });
  return { events: placed, stories };
}

function describeStory(events: readonly NewsEvent[], archive: Archive): Omit<Story, "id" | "size"> {
  const keywords = keywordsOf(
    sampleOf([
      ...new Set(events.flatMap(({ lead, summary }) => [lead, ...summary.map(({ document }) => document)])),
    ]),
    archive,
  );
  // Dates are written so that they sort as text.
  const dates = events
    .flatMap(({ firstDate, lastDate }) => (firstDate && lastDate ? [firstDate, lastDate] : []))
    .sort();
  const startOf = ({ firstDate = "~" }: NewsEvent) => firstDate;
  return {
    label: listOf(keywords.slice(0, LABEL_WORDS)) || events[0].label,
    keywords,
    events: events
      .toSorted((a, b) => +(startOf(a) > startOf(b)) - +(startOf(a) < startOf(b)))
      .map(({ id }) => id),
    ...(dates.length > 0 && { firstDate: dates[0], lastDate: dates.at(-1) }),
  };
}
