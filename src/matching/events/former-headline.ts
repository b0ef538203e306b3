/** Chinese reprints open with the headline that they first had, perhaps after a bracket or their own name. */
export const FORMER_HEADLINE = /^.{0,12}原[标標][题題][:：]\s*/;
/** What stands before the bracket is too long to be only a site's name. */
const IN_BRACKETS = /^(?:(.{7,}?)|.{0,6})[（(【[]原[标標][题題][:：]\s*(.*?)[）)】\]]?$/;

/** A reprint's own headline, or else its former one, without the words that say so. */
export function plainHeadline(line: string): string {
  const [, own, former] = IN_BRACKETS.exec(line) ?? [];
  return own ?? former ?? line.replace(FORMER_HEADLINE, "");
}
