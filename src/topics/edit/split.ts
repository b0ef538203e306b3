import { groupsOf, range } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { type RunOptions, runOf } from "../../core/run.ts";
import type { Analysis, Topic } from "../analysis.ts";
import { pickEvidence } from "../assign/evidence.ts";
import { corpusOf, layoutOf } from "../derived.ts";
import { clusterVectors } from "../discover/cluster-vectors.ts";
import { groupCopies } from "../discover/copies.ts";
import { parseTopicOptions } from "../options.ts";
import { heirOf } from "./names.ts";
import type { Draft } from "./regroup.ts";

/** Splits one topic into several. */
export async function split(
  analysis: Analysis,
  topic: number,
  into: number,
  run: RunOptions,
): Promise<Draft> {
  const members = groupsOf(analysis.assignments.topics)[topic] ?? [];
  const parts = await clustersAmong(analysis, members, into, run);
  if (parts.length < into)
    throw new InputError("topics.cannotSplit", {
      label: analysis.topics[topic].label,
      into,
      distinct: parts.length,
    });
  return withParts(analysis, new Map([[topic, parts]]));
}

/**
 * Raises the number of topics by splitting some, so that the others stay as they are. A fit with that many topics shows
 * where: it cuts each topic into pieces, and the largest pieces become topics.
 */
export async function raiseCount(analysis: Analysis, count: number, run: RunOptions): Promise<Draft> {
  const { topics } = analysis.assignments;
  const placed = range(topics.length).filter((row) => topics[row] >= 0);
  const pieces = (await clustersAmong(analysis, placed, count, run))
    .flatMap((rows) => groupsOf(rows.map((row) => topics[row])).map((piece) => piece.map((at) => rows[at])))
    .filter((piece) => piece.length > 0)
    .sort((a, b) => b.length - a.length);

  const parts = new Map<number, number[][]>();
  let missing = count - analysis.topics.length;
  for (const piece of pieces) {
    const own = parts.get(topics[piece[0]]);
    if (!own) parts.set(topics[piece[0]], [piece]);
    else if (missing-- > 0) own.push(piece);
  }
  if (missing > 0) throw new InputError("topics.cannotRaise", { wanted: count, most: count - missing });
  return withParts(analysis, new Map([...parts].filter(([, own]) => own.length > 1)));
}

/** Up to `count` clusters of some texts, largest first. There are fewer only if the texts are copies of so few. */
async function clustersAmong(analysis: Analysis, rows: readonly number[], count: number, run: RunOptions) {
  const evidence = pickEvidence(await layoutOf(analysis, run), rows);
  const texts = rows.map((row) => corpusOf(analysis).texts[row]);
  const topics = Math.min(count, groupCopies(texts, evidence).firsts.length);
  if (topics === 0) return [];
  const settings = parseTopicOptions({
    ...runOf(run),
    onNote: undefined,
    seed: analysis.settings.seed,
    topics,
  });
  const { labels } = await clusterVectors(texts, evidence, settings);
  return groupsOf(labels).map((members) => members.map((at) => rows[at]));
}

/** The first part of a topic takes its place. The topic's other texts then choose among its parts. */
function withParts(
  { topics: old, model, assignments }: Analysis,
  parts: ReadonlyMap<number, number[][]>,
): Draft {
  const topics: Partial<Topic>[] = old.map((topic) => (parts.has(topic.id) ? heirOf(topic) : topic));
  const parents = old.map(({ id }) => id);
  // A profile keeps its place even when no topic has it any more, since that is how a code knows its own.
  const owners = model.owners.map((topic) => (parts.has(topic) ? -1 : topic));
  const labels = assignments.topics.slice();
  const profiles = assignments.profiles.map((profile) => (owners[profile] >= 0 ? profile : -1));
  for (const [parent, own] of parts) {
    for (const [at, rows] of own.entries()) {
      const topic = at === 0 ? parent : topics.push({}) - 1;
      parents[topic] = parent;
      const profile = owners.push(topic) - 1;
      for (const row of rows) [labels[row], profiles[row]] = [topic, profile];
    }
  }
  return {
    topics,
    owners,
    assignments: { ...assignments, topics: labels, profiles },
    follows: (row, topic) => parts.has(assignments.topics[row]) && parents[topic] === assignments.topics[row],
  };
}
