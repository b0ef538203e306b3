/** A word cut at the end of a line, with the punctuation that follows it. Chinese is never hyphenated. */
const CUT_WORD = /(?<![\p{LC}-])([\p{LC}-]*\p{LC})([-\u2010\u00ad])\n(\p{LC}[\p{LC}-]*)([!-~]*)[ \n]?/gu;
const WORD = /\p{LC}+(?:-\p{LC}+)*/gu;

/** Moves the rest of each cut word up to its start. The hyphen stays only in what seems to be a compound. */
export function mendHyphens(paragraphs: readonly string[]): string[] {
  const words = new Set(paragraphs.flatMap((paragraph) => paragraph.toLowerCase().match(WORD) ?? []));
  const isCompound = (head: string, tail: string) =>
    !words.has(`${head}${tail}`.toLowerCase()) &&
    (words.has(`${head}-${tail}`.toLowerCase()) ||
      `${head}${tail}`.includes("-") ||
      /^\p{Lu}\p{Ll}/u.test(tail));
  const mend = (_: string, head: string, hyphen: string, tail: string, punctuation: string) =>
    `${head}${hyphen !== "\u00ad" && isCompound(head, tail) ? "-" : ""}${tail}${punctuation}\n`;
  return paragraphs.map((paragraph) => paragraph.replace(CUT_WORD, mend).trimEnd());
}
