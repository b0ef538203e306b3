// The pairs that the built-in matchers learn from. Each names its `source`, so that a corpus can be left out.
import { readRecords } from "../../bench/support.js";
import { argmax } from "../../dist/core/arrays.js";
import { KIND } from "../../dist/matching/articles/terms.js";
import { Frequencies } from "../../dist/matching/events/frequencies.js";
import { leadingTerms, neighbourFinder } from "../../dist/matching/events/neighbours.js";
import * as vary from "./variations.js";

const { chance, pick, sample, times } = vary;

/** Only bodies are used: the ids, dates and Chinese titles of these sets give their labels away. */
function labelled(pathOf, source, docs, split) {
  const articles = new Map(readRecords(pathOf(docs)).map((each) => [each.id, each]));
  return readRecords(pathOf(`${source}-pairs-${split}`)).map(({ a, b, label }) => {
    const [first, second] = [articles.get(a), articles.get(b)];
    const subject = first.topic ?? first.story ?? first.event;
    return { a: first.text, b: second.text, label, source, subject, title: first.title };
  });
}

/** For each text, the nearest others that `isOther` allows: the same people, or the same kind of event. */
function nearestOthers(texts, count, isOther) {
  const articles = texts.map(vary.read);
  const frequencies = new Frequencies();
  for (const { terms } of articles) frequencies.add(terms.keys);
  const nearest = neighbourFinder(articles.map(({ terms }) => leadingTerms(frequencies.weigh(terms))));
  return texts.map((_, row) => nearest(row, count, (other) => isOther(row, other)));
}

/** Unlabelled news has no splits, so its last sixth serves for development. */
function part(records, split) {
  const cut = Math.floor((5 * records.length) / 6);
  return split === "train" ? records.slice(0, cut) : records.slice(cut);
}

/** Outlets' reports of political events: as they are, as headlines, and with long backgrounds. */
function politics(pathOf, split) {
  const source = "en/roundups";
  const reports = readRecords(pathOf("en/roundups-docs")).filter(({ event }) => event.startsWith(split));
  const texts = reports.map(({ text }) => text);
  const near = nearestOthers(texts, 12, (a, b) => reports[a].event !== reports[b].event);
  const rowOf = new Map(texts.map((text, row) => [text, row]));
  const given = labelled(pathOf, source, "en/roundups-docs", split);
  const namesOf = (text) => {
    const { keys, kinds } = vary.read(text).terms;
    return keys.filter((_, term) => kinds[term] === KIND.name);
  };
  // Among a few random others, the one with most names in common has the same people, and seldom the same story.
  const samePeople = sample(reports, 0.4).map(({ text, event }) => {
    const names = namesOf(text);
    const others = times(25, () => pick(reports)).filter((other) => other.event !== event);
    const shared = others.map((other) => namesOf(other.text).filter((name) => names.includes(name)).length);
    return { a: text, b: others[argmax(shared)].text, label: 0, source };
  });
  const withBackground = (text) =>
    [text, ...sample(near[rowOf.get(text)].slice(2), 0.6).map((row) => texts[row].replace(/.*\n/, ""))].join(
      "\n",
    );
  return [
    ...given,
    ...samePeople,
    // Outlets share few words, and without this weight the other corpora would set the bar too high for them.
    ...given.filter(({ label }) => label),
    ...sample(given, 0.15).map((pair) => ({ ...pair, a: pair.a.split("\n")[0] })),
    ...sample(given, 0.12).map((pair) => ({ ...pair, a: withBackground(pair.a), b: withBackground(pair.b) })),
  ];
}

/** An article's headline or half matches the rest of it, and not that of the nearest other article. */
function selfLabelled(articles, source, isOther) {
  const near = nearestOthers(
    articles.map(({ text }) => text),
    3,
    isOther,
  );
  return articles.flatMap(({ summary, text }, row) => {
    if (near[row].length === 0) return [];
    const other = articles[pick(near[row])].text;
    const [first, second] = vary.halves(text);
    const [a, same, different] = chance(0.5)
      ? [summary, text, other]
      : [first, second, vary.halves(other)[1]];
    return [
      { a, b: same, label: 1, source },
      { a, b: different, label: 0, source },
    ].filter((pair) => pair.a.trim() && pair.b.trim());
  });
}

function longNews(pathOf, split) {
  const articles = part(readRecords(pathOf("en/cnndm-train")), split).filter((_, at) => at % 2 === 0);
  const summarized = articles.map(({ text, summaries }) => ({ text, summary: summaries[0] }));
  return selfLabelled(summarized, "en/cnndm", () => true);
}

/** Broadcast news has the same leaders meet and speak for years, so items a month apart report different events. */
function broadcasts(pathOf, split) {
  const items = part(readRecords(pathOf("zh/dated")), split).filter((_, at) => at % 12 === 0);
  const headed = items.map(({ text }) => ({ summary: text.split("\n")[0], text: text.replace(/.*\n/, "") }));
  const days = items.map(({ date }) => Date.parse(date) / 86_400_000);
  return selfLabelled(headed, "zh/dated", (a, b) => Math.abs(days[a] - days[b]) > 30);
}

/** Two articles, or two headlines with a word in common, on different subjects. */
function unrelated(pairs, count) {
  const lastWith = new Map();
  return times(count, () => pick(pairs)).flatMap((pair) => {
    if (chance(0.35)) {
      const other = pick(pairs);
      return other.subject === pair.subject ? [] : { ...pair, b: other.a, label: 0 };
    }
    const a = vary.headline(pick(vary.sentencesOf(pair.a)));
    const { keys } = vary.read(a).terms;
    const others = keys
      .flatMap((key) => lastWith.get(key) ?? [])
      .filter(({ subject }) => subject !== pair.subject);
    for (const key of keys) lastWith.set(key, { ...pair, a });
    return others.length > 0 && keys.length > 2 ? { ...pair, a, b: pick(others).a, label: 0 } : [];
  });
}

/** Two long collections on different subjects share much of the language, and no event. */
function collections(pairs) {
  const some = times(pick([6, 12, 30]), () => pick(pairs));
  const subjects = [...new Set(some.map(({ subject }) => subject))];
  const [a, b] = [0, 1].map((side) =>
    some
      .filter(({ subject }) => subjects.indexOf(subject) % 2 === side)
      .map((pair) => pair.a)
      .join("\n"),
  );
  return a && b ? [{ ...some[0], a, b, label: 0 }] : [];
}

export function pairsFor(pathOf, level, split) {
  vary.reseed(0);
  const ecb = labelled(pathOf, "en/ecb", "en/ecb-docs", split);
  const [events, stories] = ["zh/events", "zh/stories"].map((set) =>
    labelled(pathOf, set, "zh/events-docs", split),
  );
  // Articles of two stories report two events, and those of one story's events belong to that story.
  const chinese =
    level === "event"
      ? [...events, ...sample(stories, 0.3).filter(({ label }) => !label)]
      : [...stories, ...sample(events, 0.2).map((pair) => ({ ...pair, label: 1 }))];
  const whole = [...ecb, ...chinese];
  const titled = sample(chinese, 0.25).flatMap((pair) => (pair.title ? { ...pair, a: pair.title } : []));
  const easy = [ecb, stories].flatMap((pairs) => unrelated(pairs, 0.13 * whole.length));
  const briefs = sample([...whole, ...easy], 0.15).map(vary.shortened);
  const reprints = sample([...whole, ...briefs, ...briefs], 0.03).map(vary.reprint);
  const matching = [...whole, ...briefs, ...briefs].filter(({ label }) => label);
  const donorFor = ({ b }) => pick(vary.isChinese(b) ? stories : ecb).a;
  return [
    ...[whole, titled, easy, briefs, reprints].flat(),
    ...[...sample([...whole, ...easy, ...briefs], 0.04), ...sample(reprints, 0.5)].map(vary.withoutFacts),
    ...[...sample(matching, 0.05), ...reprints].map((pair) => vary.withOtherFacts(pair, donorFor(pair))),
    ...times(0.005 * whole.length, () => collections(pick([ecb, stories]))).flat(),
    ...politics(pathOf, split),
    // The pairs above are mostly easier, and would lower the bar for two events of one Chinese story.
    ...(level === "event" ? events.filter(({ label }) => !label) : []),
    ...(level === "event" ? [...longNews(pathOf, split), ...broadcasts(pathOf, split)] : []),
  ];
}
