import type { Executor } from "../../compute/stream.ts";
import { groupsOf } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { OptionError, parseOptions } from "../../core/options.ts";
import { forEachWithBreaks, notify, runOf } from "../../core/run.ts";
import { readDates } from "../../text/dates/column.ts";
import { type Document, idOf, partsOf } from "../../text/document.ts";
import { chooseMatcher } from "../model/storage.ts";
import { type EventOptions, type EventSettings, eventOptions } from "../options.ts";
import { isBlank } from "../pairs.ts";
import type { EventResult, NewsEvent } from "../result.ts";
import { Archive, type Arrival } from "./archive.ts";
import { describeEvent } from "./describe.ts";
import { dayLabel, type EventFeed } from "./feed.ts";
import { linkItems } from "./link.ts";
import { readAll } from "./read.ts";
import { findStories } from "./stories.ts";

const EVENT_DAYS = 7;
const NEIGHBOURS = 5;

/** Groups articles by the event that they report, and the events by their stories. */
export async function findEvents(
  documents: readonly Document[],
  options: EventOptions = {},
  executor?: Executor,
): Promise<EventResult> {
  const settings = parseOptions(eventOptions, options);
  const { events, stories, archive } = await grow(
    undefined,
    arrivalsOf(documents, settings),
    settings,
    executor,
  );
  return { events, stories, documents: archive.documents.map(({ id, event }) => ({ id, event })) };
}

/**
 * Adds articles to a feed, or starts one. Earlier articles, events and stories keep their ids, and an article that the
 * feed has already is not added again. The result has the new feed, and the event of each of the given documents.
 */
export async function addToFeed(
  feed: EventFeed | undefined,
  documents: readonly Document[],
  options: EventOptions = {},
  executor?: Executor,
): Promise<{ feed: EventFeed; documents: EventResult["documents"] }> {
  const given = parseOptions(eventOptions, options);
  if (feed !== undefined && !(feed?.frequencies && Array.isArray(feed.documents)))
    throw new InputError("events.feedNeeded");
  const level = feed?.level ?? given.level ?? "event";
  if ((given.level ?? level) !== level) throw new OptionError("level", "events.otherLevel", { level });
  const settings = { ...given, level: given.model ? given.level : level };

  const arrivals = arrivalsOf(documents, settings);
  const earlier = feed?.documents ?? [];
  const rowsByText = new Map<string, number[]>();
  for (const [row, { text }] of earlier.entries())
    rowsByText.set(text, [...(rowsByText.get(text) ?? []), row]);
  const fresh: Arrival[] = [];
  const rows = arrivals.map((arrival) => {
    const isSame = (row: number) =>
      earlier[row].title === arrival.title && earlier[row].date === arrival.date;
    return rowsByText.get(arrival.text)?.find(isSame) ?? earlier.length + fresh.push(arrival) - 1;
  });

  const { events, stories, archive } = await grow(feed, fresh, settings, executor);
  const { articles, holders } = archive.frequencies;
  return {
    feed: {
      level,
      events,
      stories,
      documents: archive.documents,
      frequencies: { articles, holders: [...holders] },
    },
    documents: rows.map((row, at) => ({ id: arrivals[at].id, event: archive.documents[row].event })),
  };
}

function arrivalsOf(documents: readonly Document[], settings: EventSettings): Arrival[] {
  if (!Array.isArray(documents)) throw new InputError("text.notArray");
  const parts = Array.from(documents, partsOf);
  const moments = readDates(documents, settings.dateOrder, settings);
  if (settings.days !== undefined && !moments.some(Boolean)) notify(settings, "events.noDates");
  return moments.map((moment, row) => ({
    id: idOf(documents[row], row),
    ...parts[row],
    ...(moment && { date: dayLabel(moment), moment }),
  }));
}

async function grow(
  feed: EventFeed | undefined,
  arrivals: Arrival[],
  settings: EventSettings,
  executor?: Executor,
) {
  const { level, threshold, days = level === "story" ? Infinity : EVENT_DAYS } = settings;
  const run = runOf(settings);
  const matcher = await chooseMatcher(settings);
  const archive = new Archive(
    feed,
    arrivals,
    await readAll(arrivals, matcher, { ...run, executor }),
    matcher,
  );
  const { documents } = archive;

  const rows = archive.inOrder([...documents.keys()].filter((row) => !isBlank(documents[row])));
  const ids = await linkItems(
    rows.map((row) => ({ row, id: documents[row].event, isNew: archive.isNew(row) })),
    {
      archive,
      matcher,
      threshold,
      neighbours: NEIGHBOURS,
      days,
    },
    run,
  );
  for (const [at, row] of rows.entries()) if (archive.isNew(row)) documents[row].event = ids[at];

  const earlier = feed?.events ?? [];
  const events: NewsEvent[] = [];
  await forEachWithBreaks(groupsOf(ids), run, "Describing events", (group, id) => {
    if (earlier[id]?.size === group.length) events.push(earlier[id]);
    else {
      const members = group.map((at) => rows[at]);
      events.push({
        id,
        ...describeEvent(members, archive, level !== "story"),
        story: earlier[id]?.story ?? -1,
      });
    }
  });
  return {
    archive,
    ...(level === "story" ? { events, stories: [] } : await findStories(events, feed, archive, run)),
  };
}
