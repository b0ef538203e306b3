/**
 * How the user's codes and corrections shape the profiles. A code starts as its own words and its coded texts: its
 * anchors. The uncoded texts that it fits best then follow it and teach it their words, for a few rounds.
 */
import { argmax, groupsOf, range, sum, topIndices } from "../../core/arrays.ts";
import { type Matrix, rowOf } from "../../core/matrix.ts";
import { sampleOf } from "../../core/random.ts";
import { checkpoint, type RunOptions } from "../../core/run.ts";
import { type AnalysisState, BY } from "../analysis.ts";
import { SHARPNESS } from "../assign/affinity.ts";
import { pickEvidence } from "../assign/evidence.ts";
import { learnProfiles, type Profiles } from "../assign/scorer.ts";
import { type Basis, corpusOf, evidenceOf } from "../derived.ts";
import { addAnchors, namesOf } from "./anchors.ts";
import { listedIn } from "./listed-words.ts";
import { relativeAffinities, rowsWithEvidence } from "./relative.ts";
import { CLEAR_FIT, holdBack, scarceCodes } from "./scarce.ts";
import { addText, noSums } from "./sums.ts";

/** More rounds gain nothing, and let a code drift from its meaning. */
const ROUNDS = 3;
/** Followers are sought among this many texts at most, which bounds the time of a correction. */
const MOST_JUDGED = 20_000;
/** A text fits a code if its affinity is this far above that of the average text. */
const FIT = 0.11;
/** A follower's weight is its probability to this power, so that doubtful ones teach little. */
const CAUTION = 3;
/** Seed words have no name to say how broad they are meant. Their topic may have this many followers for each text that has one. */
const MOST_FOR_A_SEED = 1.5;

/** About this share of the texts with a seed word mention it only in passing. */
const PASSING_MENTIONS = 0.3;

export type Lesson = Pick<AnalysisState, "owners" | "assignments">;

/** The profile that each text teaches, or -1, and how much. */
interface Followers {
  readonly groups: Int32Array;
  readonly weights: Float32Array;
}

/** The profiles that an analysis's state stands for. */
export async function profilesOf(basis: Basis, lesson: Lesson, run: RunOptions): Promise<Profiles> {
  const { owners, assignments } = lesson;
  if (basis.model.codebook || assignments.by.includes(BY.user))
    return (await teach(basis, lesson, run)).profiles;
  return learnProfiles(await evidenceOf(basis, run), assignments.profiles, owners.length);
}

/** Also tells which texts fit no code. With `hasRivals` these teach none, since other topics are still to come. */
export async function teach(basis: Basis, lesson: Lesson, run: RunOptions, hasRivals = false) {
  const setting = await settingOf(basis, lesson, run);
  const { evidence, anchors, codes, rivals, examples, judged, isPlaced } = setting;
  const count = lesson.owners.length;
  const sample = pickEvidence(evidence, codes.length > 0 ? judged : []);

  let followers = follow(setting);
  let scarce: readonly number[] = [];
  for (let round = 0; ; round++) {
    const { groups, weights } = followers;
    const sums = noSums(evidence, count);
    for (const [row, group] of groups.entries())
      if (group >= 0 && !isPlaced(row)) addText(sums, evidence, row, group, weights[row]);
    addAnchors(sums, anchors, examples);
    const found = codes.length > 0 ? await relativeAffinities(sample, sums, examples, rivals) : undefined;
    if (found && round === 0) scarce = scarceCodes(found.affinities, examples);
    if (found && round < ROUNDS) {
      await checkpoint(run, "Coding", round, ROUNDS);
      holdBack(found.affinities, scarce);
      followers = follow(setting, found.affinities, hasRivals || rivals.length > 0 ? FIT : -Infinity);
      continue;
    }
    const plain = learnProfiles(evidence, groups, count);
    const sizes = plain.sizes.map((size, at) => (examples.has(at) ? Math.max(1, size) : size));
    return {
      profiles: {
        ...plain,
        ...sums,
        sizes,
        biases: found?.biases.map(
          (bias, at) =>
            bias - Math.max(scarce.includes(at) ? CLEAR_FIT : 0, reserveOf(setting, found.affinities, at)),
        ),
      },
      left: judged.filter((row) => groups[row] < 0 && !isPlaced(row)),
    };
  }
}

/** What stays the same from round to round. */
async function settingOf(basis: Basis, { owners, assignments }: Lesson, run: RunOptions) {
  const { codebook = [] } = basis.model;
  const [evidence, anchors] = [await evidenceOf(basis, run), await namesOf(basis, owners, run)];
  const isPlaced = (row: number) => assignments.by[row] === BY.user;
  const members = groupsOf(assignments.profiles);
  const [examples, rivals] = [new Map<number, number>(), [] as number[]];
  for (const [profile, topic] of owners.entries()) {
    const [own = [], placed] = [members[profile], members[profile]?.filter(isPlaced) ?? []];
    for (const row of placed) addText(anchors, evidence, row, profile, 1);
    // A topic that the user made by moving texts to it is a code too.
    const isCode = profile < codebook.length || (own.length > 0 && placed.length === own.length);
    if (isCode && topic >= 0) examples.set(profile, placed.length);
    else if (own.length > 0) rivals.push(profile);
  }
  const rows = rowsWithEvidence(evidence);
  return {
    ...{
      evidence,
      anchors,
      rivals,
      isPlaced,
      examples,
      codes: [...examples.keys()],
      start: assignments.profiles,
    },
    seeds: range(codebook.length).filter((code) => codebook[code].name === undefined),
    listed: listedIn({ ...basis.model, owners }, corpusOf(basis).texts),
    judged:
      rows.length > MOST_JUDGED
        ? sampleOf(rows.length, MOST_JUDGED, basis.settings.seed).map((at) => rows[at])
        : rows,
  };
}

type Setting = Awaited<ReturnType<typeof settingOf>>;

/** Who follows which code: by listed words, and by any `affinities` of the judged texts that beat the bar. */
function follow(
  { start, codes, seeds, listed, judged, isPlaced }: Setting,
  affinities?: Matrix,
  bar = 0,
): Followers {
  const [groups, weights] = [start.slice(), new Float32Array(start.length).fill(1)];
  for (const [row, found] of listed) if (!isPlaced(row) && found.length === 1) groups[row] = found[0];
  if (!affinities) return { groups, weights };

  for (const [at, row] of judged.entries()) {
    const [own, found] = [rowOf(affinities, at), listed.get(row)];
    if (isPlaced(row) || found?.length === 1) continue;
    const best = found
      ? choose(own, found, -Infinity)
      : choose(own, codes, Math.max(bar, own[start[row]] ?? bar));
    if (best) [groups[row], weights[row]] = [best.profile, best.probability ** CAUTION];
  }
  for (const seed of seeds) {
    const own = range(judged.length).filter((at) => groups[judged[at]] === seed);
    const strays = own.filter((at) => !listed.has(judged[at]) && !isPlaced(judged[at]));
    const room = Math.floor(MOST_FOR_A_SEED * (own.length - strays.length));
    const ranked = topIndices(
      strays.map((at) => rowOf(affinities, at)[seed]),
      strays.length,
    );
    for (const row of ranked.slice(room).map((place) => judged[strays[place]]))
      [groups[row], weights[row]] = [start[row], 1];
  }
  return { groups, weights };
}

/**
 * How far the topic of some seed words holds back. A text without them joins it only if it beats the other topics as
 * clearly as most texts with them do.
 */
function reserveOf({ seeds, rivals, listed, judged }: Setting, affinities: Matrix, code: number): number {
  if (!seeds.includes(code) || rivals.length === 0) return 0;
  const leads = judged.flatMap((row, at) => {
    const own = rowOf(affinities, at);
    return listed.get(row)?.includes(code) ? own[code] - Math.max(...rivals.map((rival) => own[rival])) : [];
  });
  return Math.max(0, leads.sort((a, b) => a - b)[Math.floor(PASSING_MENTIONS * leads.length)] ?? 0);
}

/** The best of some profiles with its probability, unless none beats the bar. */
function choose(affinities: Float32Array, profiles: readonly number[], bar: number) {
  const profile = profiles[argmax(profiles.map((at) => affinities[at]))];
  const best = affinities[profile];
  if (!(best > bar)) return undefined;
  const odds = (affinity: number) => Math.exp(SHARPNESS * (affinity - best));
  return { profile, probability: 1 / (odds(bar) + sum(profiles.map((at) => odds(affinities[at])))) };
}
