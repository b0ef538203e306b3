import type { BatchOptions } from "../compute/stream.ts";
import { InputError } from "../core/errors.ts";
import { OptionError } from "../core/options.ts";
import { notify } from "../core/run.ts";
import { withBoilerplateOf } from "../text/corpus/learn.ts";
import type { Document } from "../text/document.ts";
import type { Analysis } from "./analysis.ts";
import { textsOf } from "./derived.ts";
import type { TopicSettings } from "./options.ts";
import { passagesIn } from "./passages.ts";
import { excludedBy } from "./where.ts";

/** What is to get topics: the documents that are not excluded, or their passages. */
export type Units = Pick<Analysis, "inputs" | "excluded" | "passages">;

export async function unitsOf(
  documents: readonly Document[],
  settings: TopicSettings & BatchOptions,
): Promise<Units> {
  const { where = [], unit } = settings;
  const hasText = (units: Units) => textsOf(units).some((text) => text.trim());
  if (!hasText({ inputs: documents }))
    throw documents.length > 0
      ? new InputError("topics.allBlank", { count: documents.length })
      : new InputError("topics.noDocuments");

  const inputs = [...documents];
  const excluded = where.length > 0 ? excludedBy(where, inputs) : undefined;
  if (excluded && !hasText({ inputs, excluded }))
    throw new OptionError("where", "topics.nothingMatchesAll", { conditions: where });
  if (excluded)
    notify(settings, "topics.filtered", { kept: inputs.length - excluded.length, total: inputs.length });
  if (unit !== "passage") return { inputs, excluded };
  const options = withBoilerplateOf(textsOf({ inputs, excluded }), settings);
  return { inputs, excluded, passages: await passagesIn(inputs, excluded ?? [], options, settings) };
}
