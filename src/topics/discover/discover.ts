import type { BatchOptions } from "../../compute/stream.ts";
import { labelSizes, numberBySize, range, topIndices } from "../../core/arrays.ts";
import { notify } from "../../core/run.ts";
import { unitRows } from "../../core/vectors.ts";
import { type Evidence, pickEvidence, sliceEvidence } from "../assign/evidence.ts";
import { type Profiles, score, sumProfiles } from "../assign/scorer.ts";
import type { TopicSettings } from "../options.ts";
import type { Assignment } from "./cluster-vectors.ts";
import { withoutOutliers } from "./outliers.ts";
import { refine } from "./refine.ts";
import { FITTED } from "./sample.ts";
import { fewestInTopic, searchTopics } from "./search.ts";
import { stabilityOf } from "./stability.ts";
import { newThemes } from "./themes.ts";

type Settings = TopicSettings & BatchOptions;

/** The search looks at this many documents, or this many a topic. A theme too rare to show in them is found later. */
const SEARCHED = { documents: 6000, eachTopic: 20 };
const ROUNDS_AT_END = 8;
const DETAIL_FACTORS = { broad: 0.5, fine: 5 };
/** Rare themes are looked for among this share of the documents, those farthest from their topics. */
const STRANGERS = { share: 0.1, most: 2000 };

/** Gives topics to `rows`, which are distinct documents in random order. What it returns is in that order too. */
export async function discoverTopics(
  evidence: Evidence,
  rows: readonly number[],
  settings: Settings,
): Promise<Assignment> {
  const shaping = rows.slice(0, FITTED);
  let sample = pickEvidence(evidence, shaping);
  let labels = await topicsOfSample(sample, settings);
  if (rows.length > FITTED) notify(settings, "discovery.sampled", { sample: FITTED, all: rows.length });
  const scoreAll = (profiles: Profiles) =>
    score({ profiles, owners: range(profiles.sizes.length) }, evidence, settings, settings.executor);
  const profilesOf = (groups: Int32Array) => sumProfiles(sample, groups, labelSizes(labels).length);
  let verdicts = await scoreAll(profilesOf(labels));

  if (!settings.topics && settings.detail !== "broad" && rows.length > SEARCHED.documents) {
    const farness = rows.map((row) => -verdicts.closeness[row]);
    const places = topIndices(
      farness,
      Math.ceil(Math.min(STRANGERS.share * rows.length, STRANGERS.most)),
    ).sort((a, b) => a - b);
    const others = labels.slice();
    for (const place of places) if (place < others.length) others[place] = -1;
    const themes = await newThemes(
      profilesOf(others),
      pickEvidence(
        evidence,
        places.map((place) => rows[place]),
      ),
      { strangers: range(places.length), fewest: fewestInTopic(rows.length) },
      settings,
    );
    if (themes.some((theme) => theme >= 0)) {
      const [first, start] = [labelSizes(labels).length, [...labels]];
      for (const [at, place] of places.entries()) {
        if (themes[at] < 0) continue;
        start[place < FITTED ? place : shaping.push(rows[place]) - 1] = first + themes[at];
      }
      if (shaping.length > labels.length) sample = pickEvidence(evidence, shaping);
      labels = await settle(sample, Int32Array.from(start), settings);
      verdicts = await scoreAll(profilesOf(labels));
    }
  }

  const all = verdicts.profiles.slice();
  for (const [at, row] of shaping.entries()) all[row] = labels[at];
  const found = Int32Array.from(rows, (row) => all[row]);
  return {
    labels: settings.keepOutliers
      ? await withoutOutliers(unitRows(evidence.vectors, rows), found, settings)
      : found,
    confidences: Float32Array.from(rows, (row) => verdicts.confidences[row]),
    stabilities: await stabilityOf(sample.vectors, labels, settings),
  };
}

async function topicsOfSample(sample: Evidence, settings: Settings): Promise<Int32Array> {
  const { rows } = sample.vectors;
  const search = (count?: number) => {
    const size = Math.max(SEARCHED.documents, SEARCHED.eachTopic * (count ?? 0));
    return searchTopics(sliceEvidence(sample, 0, Math.min(rows, size)), count, settings);
  };
  let labels = await search(settings.topics);
  if (settings.detail) {
    const usual = labelSizes(labels).length;
    const count = Math.floor(usual * DETAIL_FACTORS[settings.detail]);
    labels = await search(Math.min(Math.max(count, Math.min(usual, 2)), Math.max(usual, rows >> 2)));
  }
  return settle(
    sample,
    Int32Array.from(range(rows), (row) => labels[row] ?? -1),
    settings,
  );
}

/** Lets all documents settle. Unless a number of topics was asked for, one that has shrunk to a scrap is dissolved. */
async function settle(sample: Evidence, start: Int32Array, settings: Settings): Promise<Int32Array> {
  const labels = await refine(sample, start, ROUNDS_AT_END, settings);
  const isScrap = labelSizes(labels).map((size) => size < fewestInTopic(labels.length));
  if (settings.topics || !isScrap.includes(true) || !isScrap.includes(false)) return labels;
  return refine(sample, numberBySize(labels.map((label) => (isScrap[label] ? -1 : label))), 1, settings);
}
