import { groupsOf } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { checkpoint } from "../core/run.ts";
import { analyzeCorpus } from "../text/corpus.ts";
import { type Document, fullTexts, idOf } from "../text/document.ts";
import { clusterVectors } from "./cluster-vectors.ts";
import { type Description, describeTopics } from "./describe.ts";
import { gatherEvidence } from "./evidence.ts";
import { parseTopicOptions, type TopicOptions } from "./options.ts";

export interface Topic extends Description {
  /** From 0, by decreasing size. */
  readonly id: number;
  readonly size: number;
}

export interface TopicAssignment {
  readonly id: string | number;
  /** -1 for no topic. */
  readonly topic: number;
  /** From 0 to 1: how clearly this topic fits the document better than the others. */
  readonly confidence: number;
}

export interface TopicResult {
  readonly topics: Topic[];
  /** One for every document, in the order given. */
  readonly documents: TopicAssignment[];
}

/** Finds the topics of some documents, names them, and says which document has which. */
export async function fitTopics(
  documents: readonly Document[],
  options: TopicOptions = {},
): Promise<TopicResult> {
  const settings = parseTopicOptions(options);
  const texts = fullTexts(documents);
  if (!texts.some((text) => text.trim())) {
    throw new InputError(
      texts.length === 0
        ? "There are no documents. Pass at least one."
        : `All ${texts.length} documents are blank. Check that the right field is read as their text.`,
    );
  }

  const corpus = await analyzeCorpus(texts, settings, settings);
  const { labels, confidences } = await clusterVectors(
    texts,
    await gatherEvidence(corpus, settings),
    settings,
  );
  await checkpoint(settings, "Naming", 0, 1);
  const members = groupsOf(labels);
  return {
    topics: describeTopics(corpus, labels, settings).map((description, id) => ({
      id,
      size: members[id].length,
      ...description,
    })),
    documents: documents.map((document, index) => ({
      id: idOf(document, index),
      topic: labels[index],
      confidence: labels[index] < 0 ? 0 : Math.round(confidences[index] * 1e4) / 1e4,
    })),
  };
}
