export const WORD_CLASSES = [
  "noun",
  "name",
  "nounOrVerb",
  "verb",
  "participle",
  "gerund",
  "adjective",
  "adverb",
  "other",
] as const;

/** Coarse parts of speech, shared by both languages. A "nounOrVerb" is a word such as "control" or 控制. */
export type WordClass = (typeof WORD_CLASSES)[number];
