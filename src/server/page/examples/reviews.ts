import { randomSource } from "../../../core/random.ts";

const MONTHS = 24;
const REVIEWS = 1200;

const summer = (month: number) => 1 + Math.cos(((month - 6.5) * Math.PI) / 6);

/** How much each subject is written about in each month, and by which kind of traveller most. */
const SUBJECTS = {
  breakfast: { weight: () => 1.7, traveller: 2 },
  wifi: { weight: (month: number) => 2 - (1.8 * month) / MONTHS, traveller: 0 },
  noise: { weight: (month: number) => (month === 14 || month === 15 ? 6 : 0.5), traveller: 2 },
  arrival: { weight: () => 1.2, traveller: 0 },
  cleaning: { weight: () => 1.3, traveller: 1 },
  parking: { weight: (month: number) => 0.1 + (2 * month) / MONTHS, traveller: 1 },
  pool: { weight: (month: number) => 0.2 + summer(month), traveller: 1 },
  climate: { weight: (month: number) => 0.2 + 0.6 * summer(month), traveller: 2 },
  billing: { weight: () => 0.8, traveller: 0 },
  location: { weight: () => 1.4, traveller: 2 },
};

type Subject = keyof typeof SUBJECTS;

/** Sentences in which each {one|another} is a choice. */
export interface Phrasebook {
  readonly name: string;
  /** What the column of travellers is called. */
  readonly column: string;
  readonly travellers: readonly string[];
  /** What stands between sentences. */
  readonly gap: string;
  readonly openings: readonly string[];
  readonly subjects: Readonly<Record<Subject, readonly string[]>>;
}

/** Two years of reviews of a hotel that does not exist, as a request for a job. They are the same every time. */
export function exampleJob({ name, column, travellers, gap, openings, subjects }: Phrasebook) {
  const random = randomSource(1);
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const names = Object.keys(SUBJECTS) as Subject[];

  function subjectIn(month: number): Subject {
    const draws = names.map((subject) => -Math.log(1 - random()) / SUBJECTS[subject].weight(month));
    return names[draws.indexOf(Math.min(...draws))];
  }

  const documents = Array.from({ length: REVIEWS }, (_, index) => {
    const month = Math.floor((index * MONTHS) / REVIEWS);
    const subject = subjectIn(month);
    const sentences = new Set(random() < 0.15 ? [pick(openings)] : []);
    for (const length = sentences.size + pick([2, 3, 3]); sentences.size < length; )
      sentences.add(pick(subjects[subject]));
    if (sentences.size > 2 && random() < 0.3) sentences.add(pick(subjects[subjectIn(month)]));
    return {
      id: index + 1,
      date: new Date(Date.UTC(2024, month, 1 + Math.floor(28 * random()))).toISOString().slice(0, 10),
      [column]: random() < 0.45 ? travellers[SUBJECTS[subject].traveller] : pick(travellers),
      text: [...sentences].join(gap).replace(/\{(.*?)\}/g, (_, choices: string) => pick(choices.split("|"))),
    };
  });
  return { name, documents, by: column, topics: names.length };
}
