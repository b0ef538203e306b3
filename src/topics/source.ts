/** Checks what a caller passed as an analysis or a model, which may be a sorted or a JSON copy of one. */
import { InputError } from "../core/errors.ts";
import type { Analysis } from "./analysis.ts";
import { inIdOrder, type TopicModel } from "./model.ts";
import { analysisSchema, modelSchema } from "./storage/schema.ts";

export type Topics = TopicModel | Analysis;

export const isAnalysis = (source: Topics): source is Analysis => "inputs" in Object(source);

export function analysisOf(source: Analysis): Analysis {
  if (!isAnalysis(source))
    throw new InputError("profiles" in Object(source) ? "topics.needsDocuments" : "topics.notAnalysis");
  const isIntact = source.assignments?.topics instanceof Int32Array;
  const analysis = isIntact ? source : analysisSchema.safeParse(source).data;
  if (analysis?.topics.length !== analysis?.model.topics.length || !analysis)
    throw new InputError("topics.notAnalysis");
  return { ...analysis, topics: inIdOrder(analysis.topics) };
}

export function modelOf(source: Topics): TopicModel {
  if (typeof source === "string") throw new InputError("topics.loadFirst");
  if (isAnalysis(source)) return modelOf(analysisOf(source).model);
  const isIntact = source?.memory?.pinned instanceof Int32Array;
  const model = isIntact ? source : modelSchema.safeParse(source).data;
  if (!model) throw new InputError("topics.notAnalysis");
  return model.topics.every(({ id }, place) => id === place)
    ? model
    : { ...model, topics: inIdOrder(model.topics) };
}
