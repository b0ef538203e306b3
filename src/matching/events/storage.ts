/** A feed is saved as JSON Lines: a line about the whole, and then one for each article. */
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { PERIODS } from "../../text/dates/calendar.ts";
import type { EventFeed, FeedArticle } from "./feed.ts";

const FORMAT = 1;

const described = {
  id: z.int(),
  size: z.int(),
  label: z.string(),
  keywords: z.array(z.string()),
  firstDate: z.string().optional(),
  lastDate: z.string().optional(),
};

const version = z.object({ kind: z.literal("events"), format: z.int() });

const overview = z.object({
  level: z.enum(["event", "story"]),
  articles: z.int(),
  events: z.array(
    z.object({
      ...described,
      lead: z.int(),
      story: z.int(),
      summary: z.array(z.object({ text: z.string(), document: z.int() })),
    }),
  ),
  stories: z.array(z.object({ ...described, events: z.array(z.int()) })),
  frequencies: z.object({ articles: z.int(), holders: z.array(z.tuple([z.int(), z.int()])) }),
});

const article = z.object({
  id: z.union([z.string(), z.number()]),
  title: z.string(),
  text: z.string(),
  date: z.string().optional(),
  moment: z.object({ time: z.number(), precision: z.enum(PERIODS) }).optional(),
  event: z.int(),
  leading: z.object({ keys: z.array(z.int()), weights: z.array(z.number()) }),
});

/** Writes a feed, with its articles' texts, to a file that appears whole or not at all. */
export async function saveFeed({ documents, ...feed }: EventFeed, file: string): Promise<void> {
  const { writeText } = await import("../../io/writers/output.ts");
  function* lines() {
    yield `${JSON.stringify({ kind: "events", format: FORMAT, articles: documents.length, ...feed })}\n`;
    for (const document of documents) yield `${JSON.stringify(document)}\n`;
  }
  await writeText(lines(), file);
}

export async function loadFeed(file: string): Promise<EventFeed> {
  const values = linesOf(file);
  try {
    const { value: first } = await values.next();
    const { data } = version.safeParse(first);
    if (!data) throw new InputError("events.notFeed", { file });
    if (data.format > FORMAT) throw new InputError("events.newerFeed", { file });
    const whole = overview.safeParse(first).data;
    const documents: FeedArticle[] = [];
    for await (const value of values) {
      const document = article.safeParse(value).data;
      if (document) documents.push(document);
    }
    if (whole?.articles !== documents.length) throw new InputError("events.damagedFeed", { file });
    const { articles: _, ...feed } = whole;
    return { ...feed, documents };
  } finally {
    await values.return(undefined);
  }
}

/** The value of each line, which is `undefined` unless it is JSON. */
async function* linesOf(file: string): AsyncGenerator<unknown> {
  const [{ readBytes }, { splitLines }] = await Promise.all([
    import("../../io/sources/bytes.ts"),
    import("../../io/sources/lines.ts"),
  ]);
  async function* text() {
    const decoder = new TextDecoder();
    for await (const chunk of readBytes(file)) yield decoder.decode(chunk, { stream: true });
  }
  for await (const lines of splitLines(text(), file)) yield* lines.map(parsed);
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
