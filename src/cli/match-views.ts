import type { EventResult, Mentions, PairMatch, Sentence } from "../matching/result.ts";
import type { PairRow } from "./pair-table.ts";

type Results = AsyncIterable<{ pair: PairRow } & PairMatch>;

const CONCEPTS_SHOWN = 6;
const EVENTS_SHOWN = 50;

const verdictOf = ({ match }: PairMatch) => (match ? "match" : "no match");
const clipped = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** One pair's verdict, its facts, and how the articles treat their leading concepts. */
export async function* explanation(results: Results): AsyncGenerator<string> {
  const { section, table } = await import("./table.ts");
  for await (const result of results) {
    const { pair, score, concepts, facts } = result;
    yield section(`${verdictOf(result)}, score ${score.toFixed(2)}`, [`A: ${pair.a.id}`, `B: ${pair.b.id}`]);
    if (concepts.length === 0) continue;
    // A lead holds every concept, and would fill each row.
    const seen = new Set<Sentence>();
    const unseenOf = (sentences: readonly Sentence[]) => {
      const sentence = sentences.find((each) => !seen.has(each)) ?? sentences[0];
      seen.add(sentence);
      return sentence?.text ?? "";
    };
    const listed = ([kind, { both, a, b }]: [string, Mentions]) => [
      kind,
      ...[both, a, b].map((list) => list.join(", ")),
    ];
    const shares = (...headings: string[]) => headings.map((heading) => ({ heading, share: 2 }));
    yield `${table([{ heading: "", share: 1 }, ...shares("In both", "Only in A", "Only in B")], Object.entries(facts).map(listed))}\n`;
    yield table(
      [{ heading: "Concept", share: 1 }, { heading: "Agreement" }, ...shares("A says", "B says")],
      concepts
        .slice(0, CONCEPTS_SHOWN)
        .map(({ kind, keywords, agreement, a, b }) => [
          keywords.join(", ") || `(${kind})`,
          agreement.toFixed(2),
          ...[a, b].map((sentences) => clipped(unseenOf(sentences), 120)),
        ]),
    );
  }
}

export async function* pairLines(results: Results): AsyncGenerator<string> {
  const rows: string[][] = [];
  for await (const result of results) {
    const { pair, score } = result;
    rows.push([
      ...[pair.a, pair.b].map(({ id }) => clipped(String(id), 80)),
      score.toFixed(2),
      verdictOf(result),
    ]);
  }
  const columns = [
    { heading: "A", share: 1 },
    { heading: "B", share: 1 },
    { heading: "Score" },
    { heading: "" },
  ];
  yield (await import("./table.ts")).table(columns, rows);
}

/** The largest events that the documents report. Lone articles are only counted, unless there is nothing else. */
export async function* eventTable({ events: all, stories, documents }: EventResult): AsyncGenerator<string> {
  const { table } = await import("./table.ts");
  const reported = new Set(documents.map(({ event }) => event));
  const events = all.filter(({ id }) => reported.has(id)).sort((a, b) => b.size - a.size);
  const shared = events.filter(({ size }) => size > 1);
  const shown = (shared.length > 0 ? shared : events).slice(0, EVENTS_SHOWN);
  const hasStories = shown.some(({ story }) => stories[story]);
  const isDated = shown.some(({ firstDate }) => firstDate);
  yield table(
    [
      { heading: "Event" },
      { heading: "Articles" },
      ...(isDated ? [{ heading: "From" }, { heading: "To" }] : []),
      ...(hasStories ? [{ heading: "Story" }] : []),
      { heading: "Label", share: 3 },
      { heading: "Keywords", share: 2 },
    ],
    shown.map(({ id, size, firstDate = "", lastDate = "", story, label, keywords }) => [
      id,
      size,
      ...(isDated ? [firstDate, lastDate] : []),
      ...(hasStories ? [stories[story]?.id ?? ""] : []),
      label,
      keywords.slice(0, 4).join(", "),
    ]),
  );
  const hidden = events.slice(shown.length);
  const lone = hidden.filter(({ size }) => size === 1).length;
  if (hidden.length > 0)
    yield `\nAnd ${hidden.length} more, ${lone} of them with one article. --format json lists all.\n`;
}
