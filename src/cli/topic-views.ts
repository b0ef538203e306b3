import { argmax, sum, topIndices } from "../core/arrays.ts";
import type { ModelTopic } from "../topics/model.ts";
import type { Analyses } from "../topics/views/analyses.ts";
import type { Trends } from "../topics/views/time/trends.ts";

type ShownTopic = ModelTopic & { readonly summary?: readonly string[] };

/** The topics, then whatever else was asked about them. */
export async function* topicTables(
  topics: readonly ShownTopic[],
  documents: number,
  { trends, groups, evaluation }: Analyses = {},
): AsyncGenerator<string> {
  const { table } = await import("./table.ts");
  yield table(
    [
      { heading: "Topic" },
      { heading: "Size" },
      { heading: "Label", share: 2 },
      { heading: "About", share: 5 },
    ],
    topics.flatMap(({ id, size, label, words, summary: [sentence] = [] }) => [
      [id, size, label, words.map(({ text }) => text).join(", ")],
      ...(sentence || trends
        ? [["", "", trends ? movementOf(trends, id) : "", sentence ? `“${sentence}”` : ""]]
        : []),
    ]),
  );
  if (groups) {
    yield "\n";
    yield table(
      [{ heading: "Size" }, { heading: "Group", share: 2 }, { heading: "Main topics", share: 5 }],
      groups.groups.map(({ label, size }, group) => {
        const shares = groups.topics.map(({ sizes }) => sizes[group] / size);
        const main = topIndices(shares, 3).filter((topic) => shares[topic] >= 0.005);
        return [
          size,
          label,
          main.map((topic) => `${Math.round(100 * shares[topic])}% ${topics[topic].label}`).join("; "),
        ];
      }),
    );
  }
  const unassigned = documents - sum(topics.map(({ size }) => size));
  const count = (number: number, noun: string) =>
    `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
  const rest = unassigned > 0 ? `, ${unassigned.toLocaleString("en")} of them without one` : "";
  yield `\n${count(topics.length, "topic")} in ${count(documents, "document")}${rest}.\n`;
  if (evaluation)
    yield `${Object.entries(evaluation)
      .map(([name, value]) => `${name} ${value.toFixed(3)}`)
      .join(", ")}\n`;
}

function movementOf({ topics, periods }: Trends, id: number): string {
  const { trend, bursts, sizes } = topics[id];
  const peak = bursts[argmax(bursts.map((period) => sizes[period] / periods[period].size))];
  return `(${trend}${peak === undefined ? "" : `, burst in ${periods[peak].label}`})`;
}
