import { anyOf, matches, NOTHING, type Rule, type Stretch, stretchesOf } from "./rule.ts";

const { raw } = String;

/** Of Java, JavaScript, .NET, Python, C, PHP, Ruby and Go. The line that names the error stays. */
const STACK_FRAME = anyOf(
  "gm",
  raw`\bat (?:async |new )?[\w$<>/@-]{1,80}(?:\.[\w$<>\x60[\]/-]{1,80}){1,20}\([^()\n]{0,300}\)(?: in .{1,300}:line \d+| ~?\[.{0,100}\])?`,
  raw`^[ \t]{1,16}at .{1,400}:\d+\)?[ \t]*$`,
  raw`Traceback \(most recent call last\):`,
  raw`File "[^"\n]{1,300}", line \d+.*(?:\r?\n {4}.*){0,2}`,
  raw`^[ \t]{0,16}(?:#\d+ +(?:0x[\da-f]+|/)|\.\.\. \d+ (?:more|common frames)|from \S{1,300}:\d+:in |/\S{1,300}\.go:\d+).*`,
);

/** Digits are rare, so words are looked at only around one that starts a long enough run. */
const FROM_DIGIT = /\d[\w:.+-]{2,200}/g;
const ID = anyOf(
  "i",
  raw`^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$`,
  // A hash, or a token that keeps changing between letters and digits. Models such as WH-1000XM4 change less often.
  raw`^(?=.*\d[a-f]+\d|.*[a-f]\d+[a-f])[\da-f]{7,}$`,
  raw`^(?=\w{12})\w*?(?:[a-z]\d+[a-z]\w*?){2}$`,
  raw`^0x[\da-f]{9,}$`,
  // An order or a ticket. An update such as KB5034441, or a share such as SH600519, is a subject.
  raw`^(?!kb|0x|s[hz]\d{6}$)[a-z]{1,8}[-_]?\d{6,}[a-z]{0,2}$`,
  raw`^[a-z]{2,8}[-_](?:\d{5}|(?=.*\d[a-f]+\d)[\da-f]{6,})$`,
  raw`^\d{4}-\d\d-\d\dT\d\d:\d\d[\d:.+z-]*$`,
);
const LOG_PREFIX =
  /\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d[\d.,:+Z-]{0,16}\]?(?: {1,4}\[?(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)\]?)?/g;

function ids(text: string): readonly Stretch[] {
  let found: Stretch[] | undefined;
  for (let [start, end] of stretchesOf(FROM_DIGIT, text)) {
    const digit = start;
    while (digit - start < 40 && start > 0 && /[\w-]/.test(text[start - 1])) start--;
    while (".:+-".includes(text[end - 1])) end--;
    if (end - start < 7 || !ID.test(text.slice(start, end))) continue;
    const key = text[start - 1] === "=" ? /\w*=$/.exec(text.slice(Math.max(0, start - 30), start)) : null;
    found ??= [];
    found.push([start - (key?.[0].length ?? 0), end]);
  }
  return found ?? NOTHING;
}

const DIGITS = [..."0123456789"];

export const MACHINE: readonly Rule[] = [
  {
    kind: "code",
    cues: ["\tat ", "  at ", "\nat ", ".java:", '", line ', "#0 ", ".rb:", ".go:"],
    find: matches(STACK_FRAME),
  },
  { kind: "code", cues: DIGITS.map((digit) => `:${digit}`), find: matches(LOG_PREFIX) },
  { kind: "code", cues: DIGITS, find: ids },
];
