import type { Progress } from "../../core/run.ts";
import { gatherTopics } from "../../report/gather.ts";
import type { Analysis as TopicResult } from "../../topics/analysis.ts";
import { mergeTopics, reduceTopics, renameTopics } from "../../topics/edit/edit.ts";
import { fitTopics } from "../../topics/fit.ts";
import { topicTree } from "../../topics/views/tree.ts";
import type { Edit } from "../api/requests.ts";
import type { Revision } from "../job-store.ts";
import { StoredJob } from "./stored-job.ts";

const LABELS_LISTED = 3;

interface Task {
  readonly folder: string;
  /** The id of the revision to write. */
  readonly revision: string;
}

export async function fit({ folder, revision }: Task, onProgress: (progress: Progress) => void) {
  onProgress({ stage: "Starting", done: 0, total: 1 });
  const notes: string[] = [];
  const job = StoredJob.openAnew(folder);
  const { options } = await job.plan((note) => notes.push(note));
  const result = await fitTopics(await job.documents(), { ...options, onProgress });
  onProgress({ stage: "Drawing the report", done: 0, total: 1 });
  return { revision: await publish(job, revision, result, (note) => notes.push(note)), notes };
}

export async function edit(task: Task & { from: string; change: Edit }): Promise<Revision> {
  const { folder, revision, from, change } = task;
  const job = StoredJob.open(folder);
  const { topics = 0, merge, rename } = change;
  if (topics > (await job.state(from)).snapshot.topics.length) {
    const { options } = await job.plan();
    return publish(
      job,
      revision,
      await fitTopics(await job.documents(), { ...options, detail: undefined, topics }),
    );
  }
  const before = await job.result(from);
  if (!rename)
    return publish(job, revision, await (merge ? mergeTopics(before, merge) : reduceTopics(before, topics)));

  // Labels stand only in the topics and the tree, so the map and the trends are kept.
  const result = renameTopics(before, rename);
  const [{ analyses }, view, tree] = [await job.state(from), await job.view(from), await topicTree(result)];
  await job.write(
    revision,
    result,
    { ...analyses, tree },
    { ...view, topics: await gatherTopics(result), tree },
  );
  return revisionOf(revision, result);
}

async function publish(
  job: StoredJob,
  revision: string,
  result: TopicResult,
  onNote?: (note: string) => void,
) {
  const { analyze } = await job.plan(onNote);
  await job.write(revision, result, await analyze(result));
  return revisionOf(revision, result);
}

function revisionOf(id: string, { topics }: TopicResult): Revision {
  return { id, topics: topics.length, labels: topics.slice(0, LABELS_LISTED).map(({ label }) => label) };
}

export const fitting = { module: import.meta.url, run: fit };
export const editing = { module: import.meta.url, run: edit };
