import { range } from "../../src/core/arrays.ts";
import { randomSource } from "../../src/core/random.ts";

/** Reports on two earthquakes in each language: two of the first, and one of the second in the first's very words. */
export const QUAKES = {
  english: [
    "A magnitude 6.1 earthquake struck Aceh province in Indonesia on Tuesday, killing 22 people. Rescuers in Bener Meriah searched collapsed houses. The quake triggered landslides, officials said on July 2.",
    "Rescuers dug through landslides in Indonesia's Aceh on Wednesday after a 6.1-magnitude quake. At least 22 people died on Tuesday, most of them in Bener Meriah district. Nobody knows more.",
    "A magnitude 7.6 earthquake struck West Papua province in Indonesia on Sunday, killing 4 people. Rescuers in Manokwari searched collapsed houses. The quake triggered a tsunami warning, officials said on January 4.",
  ],
  chinese: [
    "9月5日12时52分，四川甘孜州泸定县发生6.8级地震，震源深度16千米。地震造成46人遇难，救援队伍已抵达磨西镇。",
    "记者从四川省应急管理厅获悉，9月5日泸定6.8级地震已致46人遇难。甘孜州磨西镇房屋受损严重，救援仍在进行。",
    "12月18日23时59分，甘肃临夏州积石山县发生6.2级地震，震源深度10千米。地震造成113人遇难，救援队伍已抵达大河家镇。",
  ],
};

const SYLLABLES = "ka vo ri len tu mar zi pol dra ne sko bu".split(" ");
const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
const SENTENCES = [
  ({ town, day }) => `A fire destroyed a warehouse in ${town} on ${day}.`,
  ({ town, hurt }) => `The blaze in ${town} injured ${hurt} workers.`,
  ({ chief, town }) => `Fire chief ${chief} said that crews from ${town} fought the flames all night.`,
  ({ firm, loss }) => `The owner, ${firm}, put its losses at ${loss} million dollars.`,
  ({ firm, chief }) => `Investigators led by ${chief} questioned managers of ${firm}.`,
  ({ firm, day }) => `Smoke from the ${firm} site closed nearby roads on ${day}.`,
];

/** Reports of made-up fires, which differ only in their facts. Report i is on fire i mod `fires`. */
export function fireReports(fires, each) {
  const random = randomSource(3);
  const below = (limit) => Math.floor(random() * limit);
  const name = () =>
    range(4)
      .map(() => SYLLABLES[below(SYLLABLES.length)])
      .join("")
      .replace(/^./, (first) => first.toUpperCase());
  const facts = range(fires).map((fire) => ({
    town: name(),
    firm: name(),
    chief: name(),
    day: WEEKDAYS[fire % 5],
    hurt: 11 + below(80),
    loss: (1 + below(900) / 10).toFixed(1),
  }));
  return range(fires * each).map((at) => {
    const left = below(SENTENCES.length - 1) + 1;
    const told = SENTENCES.filter((_, index) => index !== left).map((sentence) =>
      sentence(facts[at % fires]),
    );
    return { id: `r${at}`, text: `${told.join(" ")} This is update number ${1000 + at}.` };
  });
}

/** For each report, a pair with another on its fire and a pair with one on the next fire. */
export function firePairs(reports, fires) {
  return reports.slice(0, -fires).flatMap((a, at) => [
    { a, b: reports[at + fires], label: 1 },
    { a, b: reports[at + 1], label: 0 },
  ]);
}
