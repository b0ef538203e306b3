import type { TopicSettings } from "../options.ts";

/**
 * Past this many documents, LSA's axes and the topics are found on a sample of that size, and all documents then
 * settle among those topics. A larger sample finds no better ones.
 */
export const FITTED = 50_000;

/** How many documents the tree of topics is grown on. Only a document that was laid out can be told to be noise. */
export function fittedCount(rows: number, { topics = 0, keepOutliers }: TopicSettings): number {
  return keepOutliers ? rows : Math.min(rows, Math.max(FITTED, 100 * topics));
}

/**
 * In how many documents to look for leaves. Leaves only start topics off, and other documents then take part in
 * shaping them, so a sample finds as good ones.
 */
export function leafSampleSize(rows: number, { topics = 0, keepOutliers }: TopicSettings): number {
  return keepOutliers ? rows : Math.max(4000, 35 * Math.sqrt(rows), 30 * topics);
}
