import { Failure } from "./client.ts";
import type { AppStrings } from "./strings.ts";

/** The library words its messages in English, for the command line. These are the ones that analysts meet most. */
export const REWORDINGS: readonly (readonly [pattern: RegExp, en: string, zh: string])[] = [
  [
    /^Read (.+) as (\S+)\. If it is not, pass --encoding\.$/,
    "Read $1 as $2. If it looks garbled, set --encoding.",
    "已按 $2 编码读取 $1。如有乱码，请设置--encoding。",
  ],
  [
    /^Read sheet (.+) of (.+), not (.+)\. Choose with --sheet\.$/,
    "$&",
    "已读取 $2 的工作表 $1，未读取 $3。可通过--sheet另选。",
  ],
  [/^Took each line of (.+) as a document\.$/, "$&", "已将 $1 的每一行作为一篇文档。"],
  [/^Took each paragraph of (.+) as a document\.$/, "$&", "已将每一段作为一篇文档。"],
  [
    /^Took line (\d+) of (.+) as its header and skipped.*/,
    "$&",
    "已将 $2 的第 $1 行作为表头，并跳过其上的内容。",
  ],
  [/^Took the text of (.+) from the column headed (.+)\.$/, "$&", "已将 $1 的 $2 列作为正文。"],
  [
    /^Skipped files of no known format: (.+)\. --input-format.*/,
    "Skipped files of no known format: $1.",
    "已跳过格式未知的文件：$1。",
  ],
  [/^(.+) has a header but no rows\.$/, "$&", "$1 只有表头，没有数据行。"],
  [/^Found no documents in (.+?)\. Give .*/, "$&", "$1 中没有找到文档。请上传非空的表格或文档。"],
  [
    /^Articles in different languages share.*/,
    "$&",
    "不同语言的文章只有数字、日期和未翻译的名称可比，因此得分偏低。",
  ],
  [
    /^Cannot read (.+) as an Excel workbook .*/,
    "$&",
    "无法将 $1 作为 Excel 工作簿读取。请另存为不带密码的 .xlsx 或 CSV 文件。",
  ],
  [/^Every document is blank\..*/, "$&", "所有文档都是空的，请检查所选的正文列。"],
  [
    /^There are no trends\. Document \d+ has (".+") for a date, which is not one\..*/,
    "There are no trends: $1 is not a date. Write dates like 2024-01-05, or leave them blank.",
    "无法显示趋势：$1 不是日期。请写成 2024-01-05 的形式，或留空。",
  ],
  [
    /^(.+) has bytes that are not (\S+) text\. Name its encoding with --encoding.*/,
    "$&",
    "$1 含有不属于 $2 编码的字节。请设置--encoding，或另存为 UTF-8。",
  ],
  [
    /^Option "dateOrder" is needed: (".+") could be (.+) or (.+)\. Choose.*/,
    "The date $1 could be $2 or $3. Set --date-order under More options.",
    "日期 $1 可能是 $2，也可能是 $3。请在“更多选项”中设置--date-order。",
  ],
  [
    /^Option "topics" cannot be (\d+): only (\d+) of the documents.*/,
    "There cannot be $1 topics: only $2 of the documents are distinct and have words to compare.",
    "无法分出 $1 个主题：内容不同且可比较的文档只有 $2 篇。",
  ],
];

/** A message of the server's in the page's language, if it is a usual one, and with fields in place of flags. */
export function reword({ tag, options, roles }: AppStrings, message: string): string {
  const fields: Record<string, string> = {
    "--text-field": roles.text,
    "--title-field": roles.title,
    "--date-field": roles.date,
    "--date-order": options.dateOrder,
    "--sheet": options.sheet,
    "--encoding": options.encoding,
    "--delimiter": options.delimiter,
    "--lines": options.lines,
  };
  const [pattern = /^/, en = "", zh = ""] = REWORDINGS.find(([known]) => known.test(message)) ?? [];
  return message
    .replace(pattern, tag === "en" ? en : zh)
    .replace(/--[a-z-]+/g, (flag) => (fields[flag] ? `“${fields[flag]}”` : flag));
}

export function explain(text: AppStrings, error: unknown): string {
  if (error instanceof Failure && error.status === 0) return text.unreachable;
  if (error instanceof Failure && error.status === 404) return text.missing;
  return reword(text, error instanceof Error ? error.message : String(error));
}
