import type { Passage } from "./passage.ts";

const ROLE = "(?:记者|通讯员|实习生|责任编辑|责编|编辑|作者|来源|摄影|原标题)";
const NAME = "\\p{sc=Han}{2,4}(?=[\\s，、)）]|报道|$)";

/** As in （记者张蕊 通讯员李明）, 责任编辑：王芳, 本报记者 张蕊, and the 本报讯 or 新华社北京5月3日电 that opens a report. */
const CREDIT = new RegExp(
  [
    `[(（][^()（）]{0,10}${ROLE}[^()（）]{0,30}[)）]`,
    `${ROLE}[:：/ \u3000]+(?:${NAME})?`,
    "(?<=^\\s{0,4})[\\p{sc=Han}\\d]{1,16}(?:(?<=[报网社])讯|(?<=日)[电讯])",
  ].join("|"),
  "gmu",
);

/** The positions of the words in Chinese bylines and datelines. They come early and are rare, as keywords are. */
export function creditWords({ text, words }: Passage): number[] {
  if (!/记者|编|作者|来源|标题|[报网社日]讯|日电/.test(text)) return [];
  const found: number[] = [];
  let at = 0;
  for (const { 0: credit, index } of text.matchAll(CREDIT)) {
    for (; at < words.length && words[at].start < index + credit.length; at++)
      if (words[at].start >= index) found.push(at);
  }
  return found;
}
