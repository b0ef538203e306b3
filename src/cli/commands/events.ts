import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { OptionError } from "../../core/options.ts";
import { notify } from "../../core/run.ts";
import { readDocuments } from "../../io/documents.ts";
import { addToFeed, findEvents } from "../../matching/events/find.ts";
import { loadFeed, saveFeed } from "../../matching/events/storage.ts";
import { eventOptions } from "../../matching/options.ts";
import type { EventResult } from "../../matching/result.ts";
import { textFlag } from "../flags.ts";
import { batchCommand } from "../job.ts";
import { planReport, reportFlags } from "../match-report.ts";
import { eventTable } from "../match-views.ts";

export const eventsCommand = batchCommand({
  name: "events",
  schema: eventOptions.extend({
    feed: textFlag("file", "add the articles to the events in this file, or start it"),
    ...reportFlags("write a page for reading the events"),
  }),
  async run(context) {
    const { report, reportLanguage, feed: file, ...options } = context.options;
    const writeReport = await planReport({ report, reportLanguage }, context);
    for (const [other, path] of Object.entries({ out: context.out, report }))
      if (file && path && resolve(path) === resolve(file))
        throw new OptionError("feed", "match.sameFile", { other });
    await context.checkFile(file);
    const earlier = file && existsSync(file) ? await loadFeed(file) : undefined;
    const documents = await readDocuments(context.inputs, { ...context.reading, corpus: true });

    let result: EventResult;
    if (file) {
      const { feed, documents: placed } = await addToFeed(earlier, documents, options, context.executor);
      await saveFeed(feed, file);
      const articles = feed.documents.length - (earlier?.documents.length ?? 0);
      notify(options, "events.fed", {
        file,
        articles,
        events: feed.events.length - (earlier?.events.length ?? 0),
      });
      await writeReport?.(({ eventReport }, chosen) => eventReport(feed, feed.documents, chosen));
      result = { events: feed.events, stories: feed.stories, documents: placed };
    } else {
      result = await findEvents(documents, options, context.executor);
      const { dateOrder } = options;
      await writeReport?.(({ eventReport }, chosen) =>
        eventReport(result, documents, { ...chosen, dateOrder }),
      );
    }

    const { events, stories } = result;
    return {
      overview: { events, stories },
      results: result.documents.map(({ event }, row) => {
        const { label = "", size = "", story = -1 } = events[event] ?? {};
        return {
          document: documents[row],
          data: { event },
          cells: {
            event,
            event_label: label,
            event_size: size,
            story,
            story_label: stories[story]?.label ?? "",
          },
        };
      }),
      forReading: () => eventTable(result),
    };
  },
});
