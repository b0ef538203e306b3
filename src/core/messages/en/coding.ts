import { grouped, quoted, quotedList } from "../format.ts";
import type { Wordings } from "../wording.ts";

export const coding = {
  "coding.noNames": ({ columns }: { columns: string[] }) =>
    `needs a column called "name". It has ${quotedList(columns)}.`,
  "coding.unnamed": ({ row }: { row: number }) => `has a code without a name: entry ${row}.`,
  "coding.repeated": ({ code }: { code: string }) =>
    `has the code ${quoted(code)} twice. Keep one, with all its words.`,
  "coding.noCodes": ({ column }: { column: string }) =>
    `needs some coded rows, but ${quoted(column)} is empty.`,
  "coding.tooMany": ({ column, count, most }: { column: string; count: number; most: number }) =>
    `The column ${quoted(column)} holds ${grouped(count)} different codes, and the most is ${grouped(most)}. Check that it is the column of codes.`,
  "coding.added": ({ codes }: { codes: string[] }) =>
    `Some rows have codes that the codebook lacks, and these were added to it: ${quotedList(codes)}.`,
  "coding.unusedSeeds": ({ words }: { words: string[] }) =>
    `has a list of words that no document has: ${words.join(", ")}.`,
  "coding.needsCodes": (_: unknown, name) =>
    `Without new topics there must be codes. Give ${name("codebook")} or ${name("codeField")}.`,
  "coding.wrongCount": ({ topics, codes }: { topics: number; codes: number }) =>
    `cannot be ${topics}: there are ${codes} codes or lists of seed words, and each gets a topic.`,
  "coding.byPassage": ({ rows }: { rows: number }) =>
    `Rows with several codes: ${grouped(rows)}. So topics are given by passage, and a document can have several.`,
  "coding.firstCodeOnly": ({ rows }: { rows: number }, name) =>
    `Rows with several codes: ${grouped(rows)}. Each has its first as its topic; set ${name("unit")} to passage to keep them all.`,
  "coding.noTopicColumn": () =>
    'The table has no column called "topic" or "topic_label". Give back a table that wenmai labelled, with those cells corrected.',
  "coding.unknownRow": ({ id }: { id: string }) =>
    `The row ${quoted(id)} is not in this analysis. Give back a table that was written from it, with its texts unchanged.`,
  "coding.twoAnswers": ({ id, topic, label }: { id: string; topic: string; label: string }) =>
    `In the row ${quoted(id)}, the topic ${quoted(topic)} and the label ${quoted(label)} were both changed, and disagree. Change one of them.`,
  "coding.noPassageLeft": ({ id, label }: { id: string; label: string }) =>
    `The row ${quoted(id)} cannot also have ${quoted(label)}: a passage has one topic, and all of its passages are needed for its others.`,
  "coding.corrected": ({ moved, followed }: { moved: number; followed: number }) =>
    `You moved ${grouped(moved)} of the texts, and ${grouped(followed)} of the others changed topic as a result.`,
  "coding.tableAndEdit": () => "Give a corrected table or ask for another edit, but not both at once.",
  "coding.nothingCorrected": () => "The table has the topics that the analysis has, so nothing was changed.",
} satisfies Wordings;
