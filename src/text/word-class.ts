/** Coarse parts of speech, shared by both languages. A "nounOrVerb" is a word such as "control" or 控制. */
export type WordClass =
  "noun" | "name" | "nounOrVerb" | "verb" | "participle" | "gerund" | "adjective" | "adverb" | "other";
