import type { BatchOptions } from "../compute/stream.ts";
import { InputError } from "../core/errors.ts";
import { OptionError } from "../core/options.ts";
import { notify } from "../core/run.ts";
import { isNonAnswer } from "../text/asides/asides.ts";
import { noteAsides } from "../text/asides/tally.ts";
import { noteCopies, withBoilerplateOf } from "../text/corpus/learn.ts";
import type { Document } from "../text/document.ts";
import type { Analysis } from "./analysis.ts";
import { type Coding, codingOf } from "./coding/codebook.ts";
import { withRoomForCodes } from "./coding/coded-rows.ts";
import { textsOf } from "./derived.ts";
import type { TopicSettings } from "./options.ts";
import { passagesIn } from "./passages.ts";
import { excludedBy } from "./where.ts";

/** What is to get topics: the documents that are not excluded, or their passages. */
export type Units = Pick<Analysis, "inputs" | "excluded" | "passages">;

/** Checks the documents against the options, and gives what is to get topics, with any codes that are to be given. */
export async function unitsOf(
  documents: readonly Document[],
  settings: TopicSettings & BatchOptions,
): Promise<{ units: Units; coding?: Coding }> {
  if (!hasText({ inputs: documents }))
    throw documents.length > 0
      ? new InputError("topics.allBlank", { count: documents.length })
      : new InputError("topics.noDocuments");
  const table = filtered([...documents], settings);
  const coding = codingOf(table, settings);
  if (coding) checkCount(coding, settings);
  if (unitFor(coding, settings) === "document") return { units: table, coding };

  const texts = textsOf(table);
  const options = withBoilerplateOf(texts, settings);
  noteAsides(texts, { ...settings, ...options });
  noteCopies(
    texts.filter((text) => !isNonAnswer(text, options)),
    texts.length,
    settings,
  );
  const passages = await passagesIn(table.inputs, table.excluded ?? [], options, settings);
  return {
    units: { ...table, passages: coding ? withRoomForCodes(passages, coding.given) : passages },
    coding,
  };
}

const hasText = (units: Units) => textsOf(units).some((text) => text.trim());

function filtered(inputs: readonly Document[], settings: TopicSettings): Units {
  const { where = [] } = settings;
  if (where.length === 0) return { inputs };
  const excluded = excludedBy(where, inputs);
  if (!hasText({ inputs, excluded }))
    throw new OptionError("where", "topics.nothingMatchesAll", { conditions: where });
  notify(settings, "topics.filtered", { kept: inputs.length - excluded.length, total: inputs.length });
  return { inputs, excluded };
}

function checkCount({ codebook: { length } }: Coding, { topics, newTopics }: TopicSettings): void {
  if (topics !== undefined && (newTopics ? topics < length : topics !== length))
    throw new OptionError("topics", "coding.wrongCount", { topics, codes: length });
}

/** Only passages can give a document several codes. */
function unitFor(coding: Coding | undefined, settings: TopicSettings) {
  const rows = coding?.given.filter(({ length }) => length > 1).length ?? 0;
  const unit = settings.unit ?? (rows > 0 && !settings.vectors ? "passage" : "document");
  if (rows > 0 && settings.unit !== "passage")
    notify(settings, unit === "passage" ? "coding.byPassage" : "coding.firstCodeOnly", { rows });
  return unit;
}
