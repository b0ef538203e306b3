export { type Clustering, type HdbscanOptions, hdbscan } from "./cluster/hdbscan.ts";
export { type NeighbourOptions, nearestNeighbours } from "./cluster/nearest-neighbours.ts";
export type { Neighbours } from "./cluster/neighbour-search.ts";
export { type UmapOptions, umap } from "./cluster/umap.ts";
export { InputError } from "./core/errors.ts";
export type { Matrix } from "./core/matrix.ts";
export type { Progress, RunOptions } from "./core/run.ts";
export type { SparseMatrix } from "./core/sparse.ts";
export type { Vectors } from "./core/vectors.ts";
export { type DistilOptions, distilStatic } from "./encoders/distil.ts";
export type { EncodeOptions, Encoder, Fitted } from "./encoders/encoder.ts";
export type { FlowEncoder } from "./encoders/flow.ts";
export { loadEncoder } from "./encoders/load.ts";
export { type FittedLsa, fitLsa, type LsaOptions } from "./encoders/lsa.ts";
export type { LoadOptions } from "./encoders/options.ts";
export { saveEncoder } from "./encoders/saved.ts";
export { type FittedTfidf, fitTfidf, type TfidfOptions } from "./encoders/tfidf.ts";
export { fitWhitening, type WhiteningOptions } from "./encoders/whitening.ts";
export { type Graph, type PageRankOptions, pageRank, type Ranking } from "./graph/pagerank.ts";
export { type InputDocument, type ReadOptions, readDocuments, streamDocuments } from "./io/documents.ts";
export { readVectors } from "./io/npy.ts";
export type { Keyword } from "./keywords/keyword.ts";
export { keywords, keywordsOfEach } from "./keywords/keywords.ts";
export type { KeywordOptions } from "./keywords/options.ts";
export * from "./matching/index.ts";
export type { ParaphraseOptions } from "./paraphrase/options.ts";
export { type Paraphrase, paraphrase } from "./paraphrase/paraphrase.ts";
export { eventReport, type MatchingReportOptions, matchReport } from "./report/matching/report.ts";
export { type ReportOptions, topicReport } from "./report/report.ts";
export {
  type Match,
  type SearchOptions,
  type SimilarityOptions,
  search,
  similarity,
} from "./search/search.ts";
export type { KeySentence } from "./summary/key-sentences.ts";
export type { SummaryOptions } from "./summary/options.ts";
export { type SourcedSentence, summarize, summarizeEach, summarizeTogether } from "./summary/summarize.ts";
export { type CtfidfOptions, ctfidf } from "./text/corpus/ctfidf.ts";
export type { Document } from "./text/document.ts";
export type { TextOptions } from "./text/options.ts";
export { sentences } from "./text/sentences/sentences.ts";
export type { Span } from "./text/span.ts";
export { type Token, tokenize } from "./text/tokenize.ts";
export type {
  Analysis,
  Analysis as TopicResult,
  Mention,
  Topic,
  TopicAssignment,
} from "./topics/analysis.ts";
export { type AssignOptions, assignTopics, findTopics, topicMix } from "./topics/assign/assign.ts";
export { type Update, updateTopics } from "./topics/assign/update.ts";
export type { CodebookEntry } from "./topics/coding/codebook.ts";
export { correctionsIn } from "./topics/coding/corrections.ts";
export { type CodeQuality, codeQuality } from "./topics/coding/quality.ts";
export { type ReviewItem, type ReviewOptions, reviewOrder } from "./topics/coding/review.ts";
export { type EditOptions, editTopics, mergeTopics, reduceTopics, renameTopics } from "./topics/edit/edit.ts";
export type { Edit } from "./topics/edit/options.ts";
export { fitTopics } from "./topics/fit.ts";
export type { ModelTopic, TopicModel } from "./topics/model.ts";
export type { TopicWord } from "./topics/name/describe.ts";
export type { GivenName, Namer, TopicToName } from "./topics/name/namer/options.ts";
export type { TopicOptions } from "./topics/options.ts";
export { loadAnalysis, loadTopics, type TopicLoadOptions } from "./topics/storage/load.ts";
export { saveAnalysis, saveTopics } from "./topics/storage/save.ts";
export {
  type EvaluationOptions,
  evaluateTopics,
  type TopicEvaluation,
} from "./topics/views/evaluation/evaluate.ts";
export { type GroupedTopics, type GroupOptions, topicsByGroup } from "./topics/views/groups.ts";
export { topicMap } from "./topics/views/map.ts";
export { measureTopics } from "./topics/views/measure-topics.ts";
export { type TopicParent, topicParents } from "./topics/views/parents.ts";
export {
  type TopicTrend,
  type TrendOptions,
  type Trends,
  topicsOverTime,
} from "./topics/views/time/trends.ts";
export { type TopicBranch, topicTree } from "./topics/views/tree.ts";
export type { Trained } from "./training/fine-tune.ts";
export { fitFlow } from "./training/flow.ts";
export type { TrainingProgress } from "./training/meter.ts";
export type { FineTuningOptions, FlowOptions, TextPair } from "./training/options.ts";
export { trainSimbert } from "./training/simbert.ts";
export { trainEsimcse, trainSimcse } from "./training/simcse.ts";
