import { grouped, quoted, quotedList } from "../format.ts";
import type { Wordings } from "../wording.ts";

export const topics = {
  "topics.noDocuments": () => "There are no documents. Pass at least one.",
  "topics.notArray": () => "Pass the documents as an array.",
  "topics.allBlank": ({ count }: { count: number }) =>
    `All ${count} documents are blank. Check that the right field is read as their text.`,
  "topics.vectorCount": ({ vectors, documents }: { vectors: number; documents: number }) =>
    `Got ${vectors} vectors for ${documents} documents. Pass one vector a document, blank ones included.`,
  "topics.tooFewDistinct": ({ wanted, distinct }: { wanted: number; distinct: number }) =>
    `cannot be ${wanted}: only ${distinct} of the documents are distinct and have words to compare.`,
  "topics.presetFoundFew": ({ missing, total, least }: { missing: number; total: number; least: number }) =>
    `${missing} of ${total} documents have no topic. The preset needs dense clusters of ${least} or more; try without it.`,
  "topics.encoderFoundFew": ({ missing, total }: { missing: number; total: number }) =>
    `${missing} of ${total} documents have no topic. The encoder knows none of their words, or they share none; try another encoder.`,
  "topics.conflict": ({ rival }: { rival: string }, name) =>
    `cannot be used with ${name(rival)}. Choose one.`,
  "topics.notForMethod": ({ method }: { method: string }) =>
    `cannot be used with the method ${method}. Choose one.`,
  "topics.needsPreset": () => "belongs to the bertopic preset. Add that, or choose a level of detail.",

  "topics.tryPassages": (_: unknown, name) =>
    `Many of these texts make several points. Set ${name("unit")} to passage to give each point its own topic.`,
  "topics.notCondition": ({ condition }: { condition: string }) =>
    `cannot be ${quoted(condition)}. Write a column, then =, !=, <, >, <= or >=, and a value, as in rating<3.`,
  "topics.notComparable": ({ condition, column }: { condition: string; column: string }) =>
    `cannot be ${quoted(condition)}: only numbers or dates can be compared so, and ${quoted(column)} and the value are not both such.`,
  "topics.nothingMatches": ({ condition, values }: { condition: string; values: string[] }) =>
    `leaves no row: none has ${quoted(condition)}. The column holds ${quotedList(values, 10)}.`,
  "topics.nothingMatchesAll": ({ conditions }: { conditions: string[] }) =>
    `leaves no text: none meets all of ${quotedList(conditions)}.`,
  "topics.filtered": ({ kept, total }: { kept: number; total: number }) =>
    `Analysed the ${grouped(kept)} of ${grouped(total)} rows that meet the filter. The others have no topic.`,

  "topics.notAnalysis": () => "Pass what fitTopics, an edit or a load returned, with all its parts.",
  "topics.loadFirst": () => "Load a saved model with loadTopics, and pass that.",
  "topics.needsDocuments": () =>
    "That needs the documents, and a model has none. Use the whole analysis: save it with --keep-documents, or with saveAnalysis.",
  "topics.noTopics": () => "The analysis has no topics, so there is no model to make of it.",
  "topics.encoderNotCopied": () =>
    "This copy of the topics has lost its encoder. Use the original, or save the topics and load them.",
  "topics.notSaved": ({ folder }: { folder: string }) =>
    `${folder} holds no topics. Save some with \`wenmai topics --save\`.`,
  "topics.onlyModel": ({ folder }: { folder: string }) =>
    `${folder} holds a model without its documents. Save the whole analysis with \`wenmai topics --save --keep-documents\`.`,
  "topics.updatesAnalysis": ({ folder }: { folder: string }) =>
    `changes a model, and ${folder} is a whole analysis. Take its model out with \`wenmai edit ${folder} --save-model FOLDER\`, and update that.`,
  "topics.damaged": ({ folder, part }: { folder: string; part: string }) =>
    `The parts of ${folder} do not fit each other (${part}). Copy or save it again.`,

  "topics.unknownEdit": ({ known }: { known: string[] }) => `An edit needs a type: ${known.join(", ")}.`,
  "topics.unknownId": ({ id, last }: { id: number; last: number }) =>
    `There is no topic ${id}. The ids go from 0 to ${last}.`,
  "topics.unknownKey": ({ key }: { key: string }) =>
    `There is no topic with the key ${quoted(key)}. It may have been merged.`,
  "topics.unknownDocument": ({ name }: { name: string }) => `The analysis has no document ${quoted(name)}.`,
  "topics.badLabel": ({ label }: { label: string }) =>
    `Cannot name a topic ${quoted(label)}. A label must be text that is not blank, and no other topic's.`,
  "topics.notGroups": () => "Pass groups of topic ids, as in [[0, 3], [2, 5]].",
  "topics.cannotReduce": ({ topics, count }: { topics: number; count: string }) =>
    `Cannot reduce ${topics} topics to ${count}. For more topics, set the count with editTopics, or fit again.`,
  "topics.cannotSplit": ({ label, into, distinct }: { label: string; into: number; distinct: number }) =>
    `Cannot split ${quoted(label)} into ${into}: only ${distinct} of its documents are distinct and have words to compare.`,
  "topics.cannotRaise": ({ wanted, most }: { wanted: number; most: number }) =>
    `Cannot make ${wanted} topics: these documents allow ${most} at most.`,
  "topics.moveWhere": () => "Say where the documents go: give either a topic or a label.",
  "topics.nothingToUndo": () => "There is nothing more to undo.",
  "topics.nothingToRedo": () => "There is nothing to redo.",
  "topics.namesMerged": ({ labels }: { labels: string[] }) =>
    `These topics that you named are now part of larger ones: ${quotedList(labels)}. Undo brings them back.`,
  "topics.notRenaming": ({ value }: { value: string }) =>
    `cannot be ${quoted(value)}. Write the topic and its new label, as in 0=Delivery.`,
  "topics.notMerging": () => "needs two topics or more, as in 0,3.",

  "topics.needsOption": ({ other }: { other: string }, name) => `needs ${name(other)}.`,
  "topics.notInRows": ({ format }: { format: string }, name) =>
    `has no place in ${format}, which is a row a document. Use ${name("format")} json or table.`,
  "topics.sameAsOut": (_: unknown, name) => `cannot be the same file as ${name("out")}.`,
  "topics.added": ({ id, label }: { id: number; label: string }) => `New topic ${id}: ${label}`,
  "topics.noneAdded": () => "There are no new topics.",
} satisfies Wordings;
