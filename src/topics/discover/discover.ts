/** The default way to topics: search a sample, let more documents settle, place all, and look again for rare themes. */
import type { BatchOptions } from "../../compute/stream.ts";
import { labelSizes, numberBySize, range } from "../../core/arrays.ts";
import { notify } from "../../core/run.ts";
import { columnCounts, type SparseMatrix } from "../../core/sparse.ts";
import { unitRows } from "../../core/vectors.ts";
import { type Evidence, pickEvidence, sliceEvidence } from "../assign/evidence.ts";
import { type Scores, score, sumProfiles } from "../assign/scorer.ts";
import type { TopicSettings } from "../options.ts";
import type { Assignment } from "./assignment.ts";
import { refine } from "./refine.ts";
import { FITTED } from "./sample.ts";
import { fewestInTopic, searchTopics } from "./search.ts";
import { stabilityOf } from "./stability.ts";
import { fewestInTheme, newThemes, strangersAmong } from "./themes.ts";

type Settings = TopicSettings & BatchOptions;

/** The search looks at this many documents, or this many a topic. More find the same topics, only later. */
const SEARCHED = { documents: 6000, eachTopic: 20 };
const ROUNDS_AT_END = 6;
/** A theme with a larger share of the documents than this shows in the search itself. */
const RARE = 0.01;
const DETAIL_FACTORS = { broad: 0.5, fine: 5 };

/** The documents that shape the topics. */
interface Sample {
  readonly rows: readonly number[];
  readonly evidence: Evidence;
  readonly labels: Int32Array;
}

/** Gives topics to `rows`, which are distinct documents in random order. What it returns is in that order too. */
export async function discoverTopics(
  evidence: Evidence,
  rows: readonly number[],
  settings: Settings,
): Promise<Assignment> {
  const scoreAll = ({ evidence: own, labels }: Sample) => {
    const owners = range(labelSizes(labels).length);
    return score(
      { profiles: sumProfiles(own, labels, owners.length), owners },
      evidence,
      settings,
      settings.executor,
    );
  };
  let sample = await settledSample(evidence, rows.slice(0, FITTED), settings);
  if (rows.length > FITTED) notify(settings, "discovery.sampled", { sample: FITTED, all: rows.length });
  let scores = await scoreAll(sample);
  const mayHideThemes =
    !settings.topics && !settings.detail && RARE * rows.length >= fewestInTheme(rows.length);
  const wider = mayHideThemes && (await withRareThemes(sample, evidence, rows, scores, settings));
  if (wider) [sample, scores] = [wider, await scoreAll(wider)];

  for (const [at, row] of sample.rows.entries()) scores.profiles[row] = sample.labels[at];
  let labels: Int32Array = Int32Array.from(rows, (row) => scores.profiles[row]);
  if (settings.keepOutliers) {
    const { withoutOutliers } = await import("./outliers.ts");
    labels = await withoutOutliers(unitRows(evidence.vectors, rows), labels, settings);
  }
  return {
    labels,
    confidences: Float32Array.from(rows, (row) => scores.confidences[row]),
    stabilities: await stabilityOf(sample.evidence.vectors, sample.labels, settings),
  };
}

async function settledSample(all: Evidence, rows: readonly number[], settings: Settings): Promise<Sample> {
  const evidence = pickEvidence(all, rows);
  const search = (count?: number) => {
    const size = Math.max(SEARCHED.documents, SEARCHED.eachTopic * (count ?? 0));
    return searchTopics(
      sliceEvidence(evidence, 0, Math.min(rows.length, size)),
      { count, corpusWords: evidence.words?.values.length },
      settings,
    );
  };
  let found = await search(settings.topics);
  if (settings.detail) {
    const usual = labelSizes(found).length;
    const count = Math.max(Math.min(usual, 2), Math.floor(usual * DETAIL_FACTORS[settings.detail]));
    found = await search(Math.min(count, Math.max(usual, rows.length >> 2)));
  }
  const labels = await refine(
    evidence,
    Int32Array.from(rows, (_, at) => found[at] ?? -1),
    ROUNDS_AT_END,
    settings,
  );

  // A topic that has shrunk to a scrap is dissolved, unless so many were asked for.
  const isScrap = labelSizes(labels).map((size) => size < fewestInTopic(rows.length));
  if (settings.topics || !isScrap.includes(true) || !isScrap.includes(false))
    return { rows, evidence, labels };
  const kept = numberBySize(labels.map((label) => (isScrap[label] ? -1 : label)));
  return { rows, evidence, labels: await refine(evidence, kept, 1, settings) };
}

/** The sample with the themes that its topics lack, if there are any. Their documents may come from beyond it. */
async function withRareThemes(
  sample: Sample,
  all: Evidence,
  rows: readonly number[],
  { closeness }: Scores,
  settings: Settings,
): Promise<Sample | undefined> {
  const usualness = all.words ? commonnessOf(all.words) : closeness;
  const places = strangersAmong(rows.map((row) => usualness[row]));
  const [topics, isStranger] = [labelSizes(sample.labels).length, new Set(places)];
  const others = sample.labels.map((label, place) => (isStranger.has(place) ? -1 : label));
  const batch = {
    evidence: pickEvidence(
      all,
      places.map((place) => rows[place]),
    ),
    homes: Int32Array.from(places, (place) => sample.labels[place] ?? -1),
    strangers: range(places.length),
    fewest: fewestInTheme(rows.length),
    // The search has already chosen to merge whatever lay near these topics.
    caution: 2,
  };
  const themes = await newThemes(sumProfiles(sample.evidence, others, topics), batch, settings);
  if (themes.every((theme) => theme < 0)) return undefined;

  const [wider, labels] = [[...sample.rows], [...sample.labels]];
  for (const [at, place] of places.entries())
    if (themes[at] >= 0)
      labels[place < sample.rows.length ? place : wider.push(rows[place]) - 1] = topics + themes[at];
  const evidence = wider.length > sample.rows.length ? pickEvidence(all, wider) : sample.evidence;
  return { rows: wider, evidence, labels: numberBySize(labels) };
}

/**
 * The mean logarithm of how many texts have each text's words. A rare theme is made of rare words, so this finds its
 * texts even where they lie close enough to some topic.
 */
function commonnessOf(words: SparseMatrix): Float32Array {
  const { rows, offsets, columns, values } = words;
  const logs = Float32Array.from(columnCounts(words), Math.log);
  return new Float32Array(rows).map((_, row) => {
    let [total, weight] = [0, 0];
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      total += values[at] * logs[columns[at]];
      weight += values[at];
    }
    return weight && total / weight;
  });
}
