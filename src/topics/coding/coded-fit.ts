import { labelSizes, range } from "../../core/arrays.ts";
import { OptionError } from "../../core/options.ts";
import type { Assignments } from "../analysis.ts";
import type { Grouping } from "../assemble.ts";
import { pickEvidence } from "../assign/evidence.ts";
import { reconcile } from "../assign/reconcile.ts";
import { type Basis, corpusOf, layoutOf } from "../derived.ts";
import { clusterVectors } from "../discover/cluster-vectors.ts";
import type { TopicSettings } from "../options.ts";
import type { Coding } from "./codebook.ts";
import { codedRows } from "./coded-rows.ts";
import { withCopiesPlaced } from "./copies.ts";
import { listedIn } from "./listed-words.ts";
import { profilesOf, teach } from "./teach.ts";

/** Fewer texts that fit no code are too few to find topics in. */
const FEWEST_LEFT = 10;

/** Makes a topic of each code, and finds new topics among the texts that fit none. */
export async function codedGrouping(
  basis: Basis,
  coding: Coding,
  settings: TopicSettings,
): Promise<Grouping> {
  const { codebook } = coding;
  checkSeeds(basis, coding);
  const assignments = await codedRows(basis, coding, settings);
  const added = settings.newTopics ? await addNewTopics(basis, assignments, codebook.length, settings) : 0;
  const owners = range(codebook.length + added);
  const profiles = await profilesOf(basis, { owners, assignments }, settings);
  return {
    topics: owners.map((topic) => {
      const { name, description } = codebook[topic] ?? {};
      return name === undefined
        ? {}
        : { label: name, namedBy: "codebook", ...(description && { description }) };
    }),
    owners,
    profiles,
    assignments: await reconcile(
      basis,
      { profiles, owners },
      withCopiesPlaced(basis, assignments),
      () => true,
      settings,
    ),
    keysUsed: 0,
  };
}

function checkSeeds(basis: Basis, { codebook }: Coding): void {
  for (const code of codebook.filter(({ name }) => name === undefined)) {
    const found = listedIn({ ...basis.model, codebook: [code], owners: [0] }, corpusOf(basis).texts);
    if (found.size === 0)
      throw new OptionError("seedWords", "coding.unusedSeeds", { words: [...code.words] });
  }
}

/** Gives the texts that fit no code profiles after those of the codes, and returns how many. */
async function addNewTopics(
  basis: Basis,
  assignments: Assignments,
  codes: number,
  settings: TopicSettings,
): Promise<number> {
  const { left } = await teach(basis, { owners: range(codes), assignments }, settings, true);
  const topics = settings.topics && settings.topics - codes;
  if (topics === 0 || (topics === undefined && left.length < FEWEST_LEFT)) return 0;

  const texts = left.map((row) => corpusOf(basis).texts[row]);
  const { labels } = await clusterVectors(texts, pickEvidence(await layoutOf(basis, settings), left), {
    ...settings,
    topics,
  });
  for (const [at, row] of left.entries()) {
    if (labels[at] < 0) continue;
    assignments.profiles[row] = codes + labels[at];
    // Unless a count was asked for, a new topic whose texts all prefer a code may vanish.
    if (topics) assignments.topics[row] = codes + labels[at];
  }
  return labelSizes(labels).length;
}
