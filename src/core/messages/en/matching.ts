import { quoted, quotedList } from "../format.ts";
import type { Wordings } from "../wording.ts";

type File = { file: string };
/** A pair's number counts from 1, and is absent for a lone pair. */
type Side = { article: string; pair?: number };
type Row = File & { pair: number };

const ofPair = (pair?: number) => (pair ? ` of pair ${pair}` : "");

export const matching = {
  "match.notPairs": () => "Pass the pairs as an array, or another iterable, of { a, b }.",
  "match.missing": ({ article, pair }: Side) =>
    `Article ${article}${ofPair(pair)} is missing. Pass a string, or { text, title?, id? }.`,
  "match.blank": ({ article, pair }: Side) =>
    `Article ${article}${ofPair(pair)} is blank, so there is nothing to match. Give it a text or leave it out.`,
  "match.twoLanguages": () =>
    "Articles in different languages are compared word by word through the built-in table. It lacks most names, so they may score too low.",
  "match.graphOfMany": ({ count }: { count: number }) =>
    `Got ${count} articles. A concept graph is made of one or two.`,
  "match.notOnQueue": () => "cannot take a matcher with an encoder or word vectors. Leave it out.",
  "match.notMatcher": ({ file }: File) =>
    `${file} holds no matcher. Name a folder that \`wenmai train matcher\` saved.`,
  "match.withOwnModel": () => "cannot go with a model of your own, which keeps what it was trained with.",
  "match.nameTwo": () => "Name two articles, or many with --docs and --pairs.",
  "match.notTwo": ({ count, files }: { count: number; files: string[] }) =>
    `Found ${count} ${count === 1 ? "document" : "documents"} in ${files.join(" and ")}. ` +
    "Name two articles, say which pairs to compare with --pairs, or group them all with `wenmai events`.",
  "match.needsEvidence": () => "needs the evidence.",
  "match.needs": ({ other }: { other: string }, name) => `needs ${name(other)}.`,
  "match.sameFile": ({ other }: { other: string }, name) => `cannot be the same file as ${name(other)}.`,
  "match.notResults": () =>
    "Pass an array of what matchPairs yields: { pair: { a, b }, score, concepts, ... }.",
  "match.firstPairs": ({ count }: { count: number }) =>
    `To stay small, the report shows the first ${count} pairs.`,

  "matcher.notLabelled": () => "Pass the pairs as an array of { a, b, label }.",
  "matcher.oddLabel": ({ pair, label }: { pair: number; label: string }) =>
    `Pair ${pair} has the label ${label}. Use true or false, 1 or 0.`,
  "matcher.fewLabels": (given: { isDev: boolean; fewest: number; matching: number; others: number }) =>
    `${given.isDev ? "Calibrating" : "Training"} needs at least ${given.fewest} of each label, and has ` +
    `${given.matching} pairs that match and ${given.others} that do not. Label more: some hundreds serve well.`,
  "matcher.needsGraph": () => "needs the graph.",
  "matcher.noParts": () => "Every part of the matcher is switched off. Leave it something to judge by.",
  "matcher.hasTfidf": () => "A matcher has TF-IDF already. Add built-in, lsa, neural or word vectors.",
  "matcher.needsPairs": () => "is needed.",
  "matcher.saved": ({ percent, pairs, file }: File & { percent: string; pairs: number }) =>
    `Saved a matcher that is right on ${percent}% of ${pairs} held-out pairs. Use it with --model ${file}`,

  "pairTable.notTable": ({ file }: File) =>
    `${file} is no table. Give the pairs a row each, as CSV or JSON Lines.`,
  "pairTable.none": ({ file }: File) => `${file} holds no pairs. Give each a row, with two ids.`,
  "pairTable.noColumns": (given: File & { hasSides: boolean; needsLabels: boolean; columns: string[] }) =>
    `Found no ${given.hasSides ? "column of labels" : "two columns of articles"} in ${given.file}. ` +
    `Give --pair-fields a,b${given.needsLabels ? ",label" : ""} from: ${quotedList(given.columns)}.`,
  "pairTable.needsDocs": ({ file }: File) => `is needed, since ${file} holds ids, not texts.`,
  "pairTable.emptyCell": ({ pair, file, column }: Row & { column: string }) =>
    `Pair ${pair} of ${file} has nothing under ${quoted(column)}. Fill it in or remove the row.`,
  "pairTable.oddLabel": ({ pair, file, label }: Row & { label: string }) =>
    `Pair ${pair} of ${file} has the label ${quoted(label)}. Use 1 or 0, yes or no, true or false, 是 or 否.`,
  "pairTable.unknownId": ({ pair, file, id, ids }: Row & { id: string; ids: string[] }) =>
    `Pair ${pair} of ${file} names ${quoted(id)}, which is no document's id. Their ids are ${quotedList(ids, 3)}; ` +
    "--id-field chooses another column.",
  "pairTable.sharedId": ({ pair, file, id, count }: Row & { id: string; count: number }) =>
    `Pair ${pair} of ${file} names ${quoted(id)}, the id of ${count} different documents. Give each its own.`,

  "events.noDates": () => "No article has a date, so the limit of days has no effect.",
  "events.notResult": () => "Pass what findEvents returned, and the same documents.",
  "events.cutTexts": ({ length }: { length: number }) =>
    `To stay small, the report keeps the first ${length} characters of long texts.`,
  "events.feedNeeded": () => "Pass a feed from addToFeed or loadFeed first, or undefined to start one.",
  "events.otherLevel": ({ level }: { level: string }) =>
    `must stay "${level}", as it was when the feed began.`,
  "events.notFeed": ({ file }: File) =>
    `${file} is not a saved feed of events. Name one that --feed saved, or a new file to start one.`,
  "events.newerFeed": ({ file }: File) => `${file} was saved in a newer format. Upgrade wenmai.`,
  "events.damagedFeed": ({ file }: File) =>
    `The feed ${file} is damaged or cut short. Copy it again, or start a new one.`,
  "events.fed": ({ articles, events, file }: File & { articles: number; events: number }) =>
    `Saved ${file}. New articles: ${articles}; new events: ${events}.`,
} satisfies Wordings;
