import { anyOf, matches, NOTHING, type Rule, stretchesOf } from "./rule.ts";

const { raw } = String;
const HAN = raw`\u3400-\u9fff`;

/** Nothing but a space or a sign ends a Chinese name, so a longer run may hold words of the post too. */
const NAME = raw`(?:[\w·-]{0,16}[${HAN}](?:[\w${HAN}·-]{0,19}(?=[\s:：@/)）])|[\w${HAN}·-]{0,9}(?![\w${HAN}]))|(?!\d+(?:[ap]m|k)?\b)\w[\w-]{1,29}(?![\w/]))`;

/** With what leads into it: a reply, a repost, or a link of a `//@` chain. An e-mail address has no handle. */
const HANDLE = new RegExp(
  raw`(?:回[复覆] ?|// ?|\b(?:RT|MT|via|cc):? ?|(?<![\w.+-])|(?=@[${HAN}]))[@＠]${NAME}(?:@[\w.-]+)?[:：]?`,
  "g",
);

/** Chinese platforms write a face as its name in brackets. In English, brackets mostly hold an editor's own words. */
const FACE = new RegExp(raw`\[(?:[${HAN}]{1,5}[a-z\d]{0,4}|[a-z]{2,10}[${HAN}]{0,3})\]`, "gi");
const SHORT_CODE =
  /(?<![\w:]):[a-z][a-z_+-]{1,30}:(?![a-z\d/])|\[(?:image|cid|photo|sticker):[^\]\n]{0,200}\]/g;

/** What a platform writes in place of a repost, a link or a picture. */
const PLATFORM_WORDS = anyOf(
  "gm",
  "[转轉][发發]微博|快转微博",
  "O?[网網][页頁][链鏈連][接結]",
  raw`(?:展开|收起)全文[cd]?`,
  raw`(?:L[\w${HAN}-]{1,20}的)?(?:微博|秒拍)视频(?![${HAN}])`,
  raw`(?<![${HAN}])(?:查看图片|图片评论|评论配图|分享图片|分享视频)(?![${HAN}])`,
  raw`[(（]分享自[^()（）\n]{1,30}[)）]`,
);

const HAS_FACES = /[\u3400-\u9fff]|\[(?:doge|Facepalm|Smile|Grin|Sob|ThumbsUp)\]/;

export const SOCIAL: readonly Rule[] = [
  { kind: "markup", cues: ["@", "＠"], find: matches(HANDLE) },
  {
    kind: "markup",
    cues: ["["],
    find: (text) => (HAS_FACES.test(text) ? stretchesOf(FACE, text) : NOTHING),
  },
  { kind: "markup", cues: [":"], find: matches(SHORT_CODE) },
  {
    kind: "markup",
    cues: "微博 链接 鏈接 連結 全文 视频 图片 配图 分享自".split(" "),
    find: matches(PLATFORM_WORDS),
  },
];
