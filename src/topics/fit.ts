import { allToEnd } from "../compute/parallel.ts";
import { groupsOf } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { checkMatrix, type Matrix } from "../core/matrix.ts";
import { checkpoint } from "../core/run.ts";
import { encodeWith } from "../encoders/choice.ts";
import { isFittedAnew } from "../encoders/encoder.ts";
import { analyzeCorpus, type Corpus } from "../text/corpus.ts";
import { type Document, fullTexts, idOf } from "../text/document.ts";
import { type Clusters, clusterVectors } from "./cluster-vectors.ts";
import { describeTopics, type TopicWord } from "./describe.ts";
import { evidenceFromWords } from "./evidence.ts";
import { mostTypical, summarizeTopic, TYPICAL_DOCUMENTS } from "./examples.ts";
import { parseTopicOptions, type TopicOptions, type TopicSettings } from "./options.ts";

export interface Topic {
  /** From 0, by decreasing size. */
  readonly id: number;
  readonly size: number;
  readonly label: string;
  /** Best first. */
  readonly words: TopicWord[];
  /** A sentence or two from its typical documents. */
  readonly summary: string[];
  /** The ids of the documents nearest its centre, nearest first. */
  readonly typicalDocuments: (string | number)[];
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

  const [corpus, { labels, confidences, typicality }] = await analyzeAndCluster(texts, settings);
  explainMissingTopics(texts, labels, settings);
  await checkpoint(settings, "Naming", 0, 1);
  const members = groupsOf(labels);
  const topics: Topic[] = [];
  for (const [id, { label, words, terms }] of describeTopics(corpus, labels, settings).entries()) {
    const typical = mostTypical(members[id], typicality);
    const summary = await summarizeTopic(corpus, typical, terms);
    const typicalDocuments = typical
      .slice(0, TYPICAL_DOCUMENTS)
      .map((index) => idOf(documents[index], index));
    topics.push({ id, size: members[id].length, label, words, summary, typicalDocuments });
  }
  return {
    topics,
    documents: documents.map((document, index) => ({
      id: idOf(document, index),
      topic: labels[index],
      confidence: labels[index] < 0 ? 0 : Math.round(confidences[index] * 1e4) / 1e4,
    })),
  };
}

async function analyzeAndCluster(texts: string[], settings: TopicSettings): Promise<[Corpus, Clusters]> {
  const { vectors: given, encoder = "lsa" } = settings;
  if (!given && isFittedAnew(encoder)) {
    const corpus = await analyzeCorpus(texts, settings, settings);
    return [corpus, await clusterVectors(texts, await evidenceFromWords(corpus, settings), settings)];
  }
  const vectors = given
    ? checkVectors(given, texts.length)
    : (await encodeWith(encoder, texts, settings)).vectors;
  // Here the words only name the topics, so they are read while the vectors are clustered.
  return allToEnd([
    analyzeCorpus(texts, settings, { ...settings, onProgress: undefined }),
    clusterVectors(texts, { vectors }, settings),
  ]);
}

function checkVectors(vectors: Matrix, documents: number): Matrix {
  checkMatrix(vectors, "the vectors");
  if (vectors.rows === documents) return vectors;
  throw new InputError(
    `Got ${vectors.rows} vectors for ${documents} documents. Pass one vector a document, blank ones included.`,
  );
}

function explainMissingTopics(texts: readonly string[], labels: Int32Array, settings: TopicSettings): void {
  const written = texts.filter((text) => text.trim()).length;
  const missing = written - labels.filter((label) => label >= 0).length;
  if (missing <= written / 2 || settings.keepOutliers) return;
  const cause = settings.preset
    ? "The preset needs dense clusters of ten or more; try without it."
    : "The encoder knows none of their words, or they share none; try another encoder.";
  settings.onNote?.(`${missing} of ${written} documents have no topic. ${cause}`);
}
