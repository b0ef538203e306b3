import { readDocuments } from "../../io/documents.ts";
import { findEvents } from "../../matching/events/find.ts";
import { eventOptions } from "../../matching/options.ts";
import { batchCommand } from "../job.ts";
import { planReport, reportFlags } from "../match-report.ts";
import { eventTable } from "../match-views.ts";

export const eventsCommand = batchCommand({
  name: "events",
  schema: eventOptions.extend(reportFlags("write a page for reading the events")),
  async run(context) {
    const { report, reportLanguage, ...options } = context.options;
    const writeReport = await planReport({ report, reportLanguage }, context);
    const documents = await readDocuments(context.inputs, { ...context.reading, corpus: true });
    const result = await findEvents(documents, options, context.executor);
    await writeReport?.(({ eventReport }, chosen) =>
      eventReport(result, documents, { ...chosen, dateOrder: options.dateOrder }),
    );
    return {
      overview: { events: result.events },
      results: result.documents.map(({ event }, row) => ({
        document: documents[row],
        data: { event },
        cells: {
          event,
          event_label: result.events[event]?.label ?? "",
          event_size: result.events[event]?.size ?? "",
        },
      })),
      forReading: () => eventTable(result),
    };
  },
});
