/**
 * How the user's codes and corrections shape the profiles. A code starts as its own words and its coded texts: its
 * anchors. The uncoded texts that it fits best then follow it and teach it their words, for a few rounds.
 */
import { argmax, groupsOf, range, sum, topIndices } from "../../core/arrays.ts";
import { type Matrix, rowOf } from "../../core/matrix.ts";
import { checkpoint, type RunOptions } from "../../core/run.ts";
import { valuesOf } from "../../core/vectors.ts";
import { type AnalysisState, BY } from "../analysis.ts";
import { affinitiesOf, SHARPNESS, tablesOf } from "../assign/affinity.ts";
import type { Evidence } from "../assign/evidence.ts";
import { learnProfiles, type Profiles } from "../assign/scorer.ts";
import { type Basis, codeEvidenceOf, corpusOf, evidenceOf } from "../derived.ts";
import { listedIn } from "./listed-words.ts";
import { addText, lengthsOf, massesOf, mixInto, noSums, type Sums } from "./sums.ts";

/** More rounds gain nothing, and let a code drift from its meaning. */
const ROUNDS = 3;
/** A code's own words count as this many coded texts. */
const NAME_WEIGHT = 2;
/** In a topic that wenmai found, a text that the user placed counts as this many others. */
const CORRECTION_WEIGHT = 5;
/** A text fits a code if its affinity is this far above that of the average text. */
const FIT = 0.1;
/** A follower's weight is its probability to this power, so that doubtful ones teach little. */
const CAUTION = 3;
/** Seed words have no name to say how broad they are meant. They may gather this many texts for each that has one. */
const MOST_FOR_A_SEED = 2.5;

export type Lesson = Pick<AnalysisState, "owners" | "assignments">;

/** The profiles that an analysis's state stands for. */
export async function profilesOf(basis: Basis, lesson: Lesson, run: RunOptions): Promise<Profiles> {
  return (await teach(basis, lesson, run)).profiles;
}

/** Also tells which profile each text taught. With `hasRivals`, a text that fits no code is left for other topics. */
export async function teach(basis: Basis, lesson: Lesson, run: RunOptions, hasRivals = false) {
  const { owners, assignments } = lesson;
  const { codebook = [] } = basis.model;
  const evidence = await evidenceOf(basis, run);
  const isPlaced = (row: number) => assignments.by[row] === BY.user;
  if (codebook.length === 0 && !assignments.by.includes(BY.user))
    return {
      profiles: learnProfiles(evidence, assignments.profiles, owners.length),
      groups: assignments.profiles,
    };

  const anchors = await namesOf(basis, owners, run);
  const members = groupsOf(assignments.profiles);
  for (const [profile, rows] of members.entries())
    for (const row of rows) if (isPlaced(row)) addText(anchors, evidence, row, profile, 1);
  // A topic that the user made by moving texts to it is a code too.
  const isCode = owners.map(
    (topic, at) =>
      topic >= 0 &&
      (at < codebook.length || Boolean(members[at]?.[0] !== undefined && members[at].every(isPlaced))),
  );
  const [codes, rivals] = [true, false].map((wanted) =>
    range(owners.length).filter((at) => isCode[at] === wanted && (wanted || members[at]?.length > 0)),
  );

  const listed = listedIn({ ...basis.model, owners }, corpusOf(basis).texts);
  const open = rowsWithEvidence(evidence).filter((row) => !isPlaced(row));
  let groups = assignments.profiles.slice();
  let weights = new Float32Array(groups.length).fill(1);
  for (const [row, found] of listed) if (!isPlaced(row) && found.length === 1) groups[row] = found[0];

  for (let round = 0; ; round++) {
    const sums = noSums(evidence, owners.length);
    for (const row of open) addText(sums, evidence, row, groups[row], weights[row]);
    addAnchors(sums, anchors, isCode);
    const found = codes.length > 0 ? await relativeAffinities(evidence, sums, codes, rivals) : undefined;
    if (!found || round === ROUNDS) {
      const plain = learnProfiles(evidence, groups, owners.length);
      const sizes = plain.sizes.map((size, at) => (isCode[at] ? Math.max(1, size) : size));
      return { profiles: { ...plain, ...sums, sizes, biases: found?.biases }, groups };
    }

    await checkpoint(run, "Coding", round, ROUNDS);
    [groups, weights] = [assignments.profiles.slice(), weights.fill(1)];
    const bar = hasRivals || rivals.length > 0 ? FIT : -Infinity;
    for (const row of open) {
      const affinities = rowOf(found.affinities, row);
      const choices = listed.get(row);
      const best = choose(
        affinities,
        choices ?? codes,
        choices ? -Infinity : Math.max(bar, affinities[groups[row]] ?? bar),
      );
      if (best) [groups[row], weights[row]] = [best.profile, best.probability ** CAUTION];
    }
    for (const code of codes) {
      if (code >= codebook.length || codebook[code].name !== undefined) continue;
      const strays = open.filter((row) => groups[row] === code && !listed.has(row));
      const room = (MOST_FOR_A_SEED - 1) * [...listed.keys()].filter((row) => groups[row] === code).length;
      const kept = new Set(
        topIndices(
          strays.map((row) => rowOf(found.affinities, row)[code]),
          Math.floor(room),
        ),
      );
      for (const [at, row] of strays.entries())
        if (!kept.has(at)) [groups[row], weights[row]] = [assignments.profiles[row], 1];
    }
  }
}

/** Sums that hold what each code says of itself. */
export async function namesOf(basis: Basis, owners: readonly number[], run: RunOptions): Promise<Sums> {
  const sums = noSums(await evidenceOf(basis, run), owners.length);
  const names = basis.model.codebook && (await codeEvidenceOf(basis, run));
  for (let code = 0; names && code < names.vectors.rows; code++)
    if (owners[code] >= 0) addText(sums, names, code, code, NAME_WEIGHT);
  return sums;
}

export function rowsWithEvidence({ vectors, words }: Evidence): number[] {
  return range(vectors.rows).filter(
    (row) => (words && valuesOf(words, row).length > 0) || valuesOf(vectors, row).some(Boolean),
  );
}

/**
 * A code's anchors keep at least half of the say, however many texts follow. Its words then get the average topic's
 * total weight, or a small code would lose to a large one whatever a text says.
 */
export function addAnchors(sums: Sums, anchors: Sums, isCode: readonly boolean[]): void {
  const [lengths, anchorLengths] = [lengthsOf(sums), lengthsOf(anchors)];
  const [masses, anchorMasses] = [massesOf(sums), massesOf(anchors)];
  const boosts = isCode.map((is, at) =>
    is ? Math.max(1, lengths[at] / (anchorLengths[at] || Infinity)) : CORRECTION_WEIGHT,
  );
  const totals = masses.map((mass, at) => mass + boosts[at] * anchorMasses[at]);
  const usual = sum(totals) / totals.filter(Boolean).length;
  const scales = totals.map((total, at) => (isCode[at] && total > 0 ? usual / total : 1));
  mixInto(
    sums,
    scales,
    anchors,
    boosts.map((boost, at) => boost * scales[at]),
  );
}

/**
 * Affinities from which the average text's has been taken, since a code of common words is close to everything. The
 * biases do the same for the scorer, and leave the rivals as they are.
 */
export async function relativeAffinities(
  evidence: Evidence,
  sums: Sums,
  codes: readonly number[],
  rivals: readonly number[],
) {
  const affinities = await affinitiesOf(
    evidence,
    new Int32Array(evidence.vectors.rows).fill(-1),
    tablesOf(sums),
  );
  const rows = rowsWithEvidence(evidence);
  const means = columnMeans(affinities, rows);
  const level = sum(rivals.map((rival) => means[rival])) / (rivals.length || 1);
  const biases = means.map((mean, at) => (codes.includes(at) ? level - mean : 0));
  const { cols, data } = affinities;
  for (let at = 0; at < data.length; ) for (let col = 0; col < cols; col++) data[at++] += biases[col] - level;
  return { affinities, biases };
}

function columnMeans({ cols, data }: Matrix, rows: readonly number[]): number[] {
  const means = new Float64Array(cols);
  for (const row of rows)
    for (let col = 0; col < cols; col++) means[col] += data[row * cols + col] / rows.length;
  return [...means];
}

/** The best of some profiles with its probability, unless none beats the bar. */
function choose(affinities: Float32Array, profiles: readonly number[], bar: number) {
  const profile = profiles[argmax(profiles.map((at) => affinities[at]))];
  const best = affinities[profile];
  if (!(best > bar)) return undefined;
  let odds = Math.exp(SHARPNESS * (bar - best));
  for (const at of profiles) odds += Math.exp(SHARPNESS * (affinities[at] - best));
  return { profile, probability: 1 / odds };
}
