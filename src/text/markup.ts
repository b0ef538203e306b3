import { decodeHTML } from "entities/decode";

const ENTITY = /&(?:#\d{1,7};|#x[\da-f]{1,6};|[a-z][a-z\d]{1,30};|nbsp|(?:amp|quot|[gl]t)\b)/iy;
const URL_BODY = /[!#-&*-;=?-Z_a-z~|]/.source;
const ADDRESS = new RegExp(
  [
    `(?:https?|ftp)://${URL_BODY}*`,
    `www\\.${URL_BODY}+`,
    "[\\w.+%-]{1,64}@[a-z\\d-]{1,63}(?:\\.[a-z\\d-]{1,63}){1,8}",
    `(?:[a-z\\d-]{1,63}\\.){1,4}(?:com|org|net|edu|gov|cn|io|co|ly|me|be)/${URL_BODY}+`,
  ].join("|"),
  "iy",
);
const TAG =
  /<\/?(?:a|b|br|div|em|font|h[1-6]|hr|i|img|li|ol|p|span|strong|table|t[dhr]|u|ul)(?:\s+[\w-]+=[^<>]{0,500})?\s*\/?>/iy;

/** What follows the escape character in a terminal's colour or cursor code, as logs have them. */
const TERMINAL_CODE = /\[[\d;?]{0,40}[a-z]/iy;

function lengthAt(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex - index : 0;
}

/** The length of the HTML entity that starts at an index, or 0. */
export const entityLength = (text: string, index: number) => lengthAt(ENTITY, text, index);
/** The length of the URL or e-mail address that starts at an index, or 0. */
export const addressLength = (text: string, index: number) => lengthAt(ADDRESS, text, index);
/** The length of the common HTML tag that starts at an index, or 0. */
export const tagLength = (text: string, index: number) => lengthAt(TAG, text, index);

/** The length of the terminal's code that starts with the escape character at an index. */
export const escapeLength = (text: string, index: number) => 1 + lengthAt(TERMINAL_CODE, text, index + 1);

export function decodeEntities(text: string): string {
  return /;|&nbsp/.test(text) ? decodeHTML(text) : text;
}
