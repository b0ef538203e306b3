import { allToEnd } from "../compute/parallel.ts";
import { groupsOf } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { checkMatrix } from "../core/matrix.ts";
import { checkpoint } from "../core/run.ts";
import { analyzeCorpus, type Corpus } from "../text/corpus.ts";
import { type Document, fullTexts, idOf } from "../text/document.ts";
import { clusterVectors } from "./cluster-vectors.ts";
import { type Description, describeTopics } from "./describe.ts";
import { evidenceFromWords } from "./evidence.ts";
import { parseTopicOptions, type TopicOptions, type TopicSettings } from "./options.ts";
import type { Assignment } from "./refine.ts";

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

  const [corpus, { labels, confidences }] = await analyzeAndCluster(texts, settings);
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

async function analyzeAndCluster(texts: string[], settings: TopicSettings): Promise<[Corpus, Assignment]> {
  const { vectors } = settings;
  if (!vectors) {
    const corpus = await analyzeCorpus(texts, settings, settings);
    return [corpus, await clusterVectors(texts, await evidenceFromWords(corpus, settings), settings)];
  }
  checkMatrix(vectors, "the vectors");
  if (vectors.rows !== texts.length) {
    throw new InputError(
      `Got ${vectors.rows} vectors for ${texts.length} documents. Pass one vector a document, blank ones included.`,
    );
  }
  // Here the words only name the topics, so they are read while the vectors are clustered.
  return allToEnd([
    analyzeCorpus(texts, settings, { ...settings, onProgress: undefined }),
    clusterVectors(texts, { vectors }, settings),
  ]);
}
