import { literalPattern, trimEnd, trimStart, WORD } from "./patterns.ts";
import type { AddedToken } from "./schema.ts";

/** Cuts text into the ids of added tokens, such as "[SEP]", and the stretches between them. None is empty. */
export type AddedTokenSplitter = (text: string) => (string | number)[];

const ENDS_IN_WORD = new RegExp(`[${WORD}]$`, "u");
const STARTS_WITH_WORD = new RegExp(`^[${WORD}]`, "u");

export function addedTokenSplitter(tokens: readonly AddedToken[]): AddedTokenSplitter {
  const byContent = new Map(tokens.filter(({ content }) => content).map((token) => [token.content, token]));
  const whole = (text: string) => (text ? [text] : []);
  if (byContent.size === 0) return whole;
  const longestFirst = [...byContent.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(literalPattern).join("|"), "g");

  return (text) => {
    if (text.search(pattern) < 0) return whole(text);
    const parts: (string | number)[] = [];
    let done = 0;
    for (const { 0: content, index } of text.matchAll(pattern)) {
      const token = byContent.get(content) as AddedToken;
      const end = index + content.length;
      if (token.single_word && touchesWord(text, index, end)) continue;
      const gap = text.slice(done, index);
      parts.push(token.lstrip ? trimEnd(gap) : gap, token.id);
      done = token.rstrip ? text.length - trimStart(text.slice(end)).length : end;
    }
    parts.push(text.slice(done));
    return parts.filter((part) => part !== "");
  };
}

function touchesWord(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 2), start);
  return ENDS_IN_WORD.test(before) || STARTS_WITH_WORD.test(text.slice(end, end + 2));
}
