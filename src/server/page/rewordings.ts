/**
 * The library and the server word their messages in English, for programmers. These are the ones that the page can
 * bring about, in Chinese, and in English again where the page offers another remedy. The first that fits is used.
 */
export const REWORDINGS: readonly (readonly [pattern: RegExp, zh: string, en?: string])[] = [
  [
    /^Read (.+) as (\S+)\. If it is not, pass --encoding\.$/,
    "已按 $2 编码读取 $1。如有乱码，请设置--encoding。",
    "Read $1 as $2. If it looks garbled, set --encoding.",
  ],
  [
    /^Read sheet (.+) of (.+), not (.+)\. Choose with --sheet\.$/,
    "已读取 $2 的工作表 $1，未读取 $3。可通过--sheet另选。",
  ],
  [/^Took each line of (.+) as a document\.$/, "已将 $1 的每一行作为一篇文档。"],
  [/^Took each paragraph of (.+) as a document\.$/, "已将每一段作为一篇文档。"],
  [/^Took line (\d+) of (.+) as its header and skipped.*/, "已将 $2 的第 $1 行作为表头，并跳过其上的内容。"],
  [/^Took the text of (.+) from the column headed (.+)\.$/, "已将 $1 的 $2 列作为正文。"],
  [
    /^Skipped files of no known format: (.+)\. --input-format.*/,
    "已跳过格式未知的文件：$1。",
    "Skipped files of no known format: $1.",
  ],
  [/^(.+) has a header but no rows\.$/, "$1 只有表头，没有数据行。"],
  [/^Found no documents in (.+?)\. Give .*/, "$1 中没有找到文档。请上传非空的表格或文档。"],
  [
    /^Articles in different languages share.*/,
    "不同语言的文章只有数字、日期和未翻译的名称可比，因此得分偏低。",
  ],
  [
    /^Cannot read (.+) as an Excel workbook .*/,
    "无法将 $1 作为 Excel 工作簿读取。请另存为不带密码的 .xlsx 或 CSV 文件。",
  ],
  [/^Every document is blank\..*/, "所有文档都是空的，请检查所选的正文列。"],
  [
    /^There are no trends\. Document \d+ has (".+") for a date, which is not one\..*/,
    "无法显示趋势：$1 不是日期。请写成 2024-01-05 的形式，或留空。",
    "There are no trends: $1 is not a date. Write dates like 2024-01-05, or leave them blank.",
  ],
  [
    /^(.+) has bytes that are not (\S+) text\. Name its encoding with --encoding.*/,
    "$1 含有不属于 $2 编码的字节。请设置--encoding，或另存为 UTF-8。",
  ],
  [
    /^Option "dateOrder" is needed: (".+") could be (.+) or (.+)\. Choose.*/,
    "日期 $1 可能是 $2，也可能是 $3。请在“更多选项”中设置--date-order。",
    "The date $1 could be $2 or $3. Set --date-order under More options.",
  ],
  [
    /^Option "topics" cannot be (\d+): only (\d+) of the documents.*/,
    "无法分出 $1 个主题：内容不同且可比较的文档只有 $2 篇。",
    "There cannot be $1 topics: only $2 of the documents are distinct and have words to compare.",
  ],
  [
    /^Cannot read (.+) as a Word document .*/,
    "无法将 $1 作为 Word 文档读取。请另存为不带密码的 .docx 文件。",
  ],
  [/^Cannot read (.+) as (?:a )?(PDF|Parquet) .*/, "无法将 $1 作为 $2 文件读取。请重新下载或导出。"],
  [
    /^(.+) is an Office file with a password, .*/,
    "$1 带有密码，或是旧版的 .xls、.doc 文件。请另存为不带密码的 .xlsx 或 .docx 文件。",
  ],
  [/^(.+) is encrypted\..*/, "$1 已加密。请另存一份不带密码的副本。"],
  [/^(.+) holds no text\..*/, "$1 中没有文字。如果是扫描件，请先进行文字识别（OCR）。"],
  [
    /^(.+) holds no text on (\d+) of its (\d+) pages, starting with page (\d+)\..*/,
    "$1 共 $3 页，其中 $2 页没有文字（最早为第 $4 页）。如果是扫描件，请先进行文字识别（OCR）。",
  ],
  [/^The gzip data in (.+) is damaged .*/, "$1 的压缩数据已损坏或不完整。请重新复制或压缩。"],
  [
    /^(Line (\d+) of (.+) is not valid JSON .*\))\..*/,
    "$3 的第 $2 行不是有效的 JSON，请修正后重试。",
    "$1. Correct it.",
  ],
  [/^((.+) is not valid JSON .*)\. Correct it, .*/, "$2 不是有效的 JSON，请修正后重试。", "$1. Correct it."],
  [
    /^In record (\d+) of (.+), (".+") holds nested data.*/,
    "$2 第 $1 条记录的 $3 是嵌套数据，不是文本。请先将其展开。",
  ],
  [
    /^Line (\d+) of (.+) has (\d+) cells, but its header has (\d+)\..*/,
    "$2 的第 $1 行有 $3 个单元格，表头却只有 $4 个。请给含分隔符的文本加上引号，或设置--delimiter。",
  ],
  [
    /^The quote that opens on line (\d+) of (.+) is not closed .*/,
    "$2 第 $1 行的引号没有正确闭合。请补上引号，单元格内的引号要写两次。",
  ],
  [
    /^Kept stray quotes as text, the first on line (\d+) of (.+)\.$/,
    "已将不成对的引号作为文字保留，最早见于 $2 的第 $1 行。",
  ],
  [
    /^Skipped the header where it is repeated, first on line (\d+) of (.+)\.$/,
    "已跳过重复的表头，最早见于 $2 的第 $1 行。",
  ],
  [/^Read (.+) as a table\. If .*/, "已将 $1 作为表格读取。", "Read $1 as a table."],
  [
    /^(.+) has no sheet (".*")\. Give --sheet one of: (.+)\.$/,
    "$1 中没有工作表 $2。请将--sheet设为以下之一：$3。",
  ],
  [
    /^The first row of (.+), (".+"), may be a document or a heading\..*/,
    "$1 的第一行 $2 可能是文档，也可能是表头。如果是文档，请在“更多选项”中设置--no-header；如果是表头，请在文件中将它改为“正文”。",
    'The first row of $1, $2, may be a document or a heading. If it is a document, set --no-header under More options. If not, change it to "text" in the file.',
  ],
  [/^Record (\d+) of (.+) has no text field\..*/, "$2 的第 $1 条记录没有正文，这类记录按空白处理。"],
  [
    /^(?:.+ of )?(.+) (?:has|takes) more than [\d,]+ .*/,
    "$1 过大或过于复杂，超出了读取上限。请拆分或重新导出。",
  ],

  [/^No document has a value to group by\.$/, "用于分组对比的列是空的，请另选一列。"],
  [
    /^(\d+) documents have (\d+) different values to group by, .*/,
    "$1 篇文档有 $2 个不同的分组值，看起来像编号。请选择表示类别的列。",
  ],
  [
    /^The limit is (\d+) groups, so the (\d+) smallest are joined as (.+)\.$/,
    "最多显示 $1 组，最小的 $2 组已合并为 $3。",
  ],
  [/^Left .*?(\S+) out of the trends, .*/, "趋势中未计入 $1 这类日期：它们与其余日期相距过远，或不够精确。"],
  [
    /^(\d+) of (\d+) documents have no topic\..*/,
    "$2 篇文档中有 $1 篇没有主题：它们与其他文档没有可比较的词语。",
  ],
  [
    /^Found the topics in a sample of (\S+) documents\. All (\S+) .*/,
    "已从 $1 篇抽样文档中找出主题，再将全部 $2 篇不同的文档归入其中。",
  ],
  [
    /^The report's map, search and CSV cover a sample of (\d+) of the (\d+) .*/,
    "报告的地图、搜索和 CSV 只包含 $2 篇文档中抽样的 $1 篇。",
  ],
  [
    /^To stay small, the report keeps the first (\d+) characters of (\d+) long .*/,
    "为控制报告大小，$2 篇长文只保留了前 $1 个字符。",
  ],
  [/^Cannot name a topic (".*")\..*/, "不能将主题命名为 $1：名称不能为空，也不能与其他主题相同。"],

  [/^A file cannot be called (.+), or two are\..*/, "文件名 $1 无法使用，或有两个文件同名。请重命名。"],
  [/^The upload holds more than .*/, "上传的内容过多。请拆分，或在命令行使用 `wenmai topics`。"],
  [/^The request is larger than (\S+) MB\..*/, "内容超过了 $1 MB，请分开提交。"],
  [/^The server has too much waiting\..*/, "服务器繁忙，请稍后再试。"],
  [/^The limit is (\d+) jobs\..*/, "最多保留 $1 项分析，请先删除一些。"],
  [/^The limit is (\d+) unused uploads\..*/, "未使用的上传已达 $1 个的上限，请稍后再试。"],
  [/^(\d+) jobs are waiting or running, .*/, "已有 $1 项分析在等待或运行，请稍后再试。"],
  [
    /^(?:The topics have changed since|The job changed meanwhile|The job is .+, and needs no retry|The job has no topics|There is no edit to undo).*/,
    "这项分析已在别处改动，请刷新页面。",
  ],
  [/^Another server is running this job\..*/, "另一个服务器正在运行这项分析，请在那里取消。"],
  [/^A newer release of wenmai saved this job\..*/, "这项分析由更新版本的 wenmai 保存，请升级后再打开。"],
  [/^The job's record is damaged\..*/, "这项分析的记录已损坏，请将它删除。"],
  [/^The work was cancelled\.$/, "操作已取消。"],
  [/^The work stopped unexpectedly, .*/, "处理意外中止，很可能是内存不足。"],
  [/^The server is shutting down\.$/, "服务器正在关闭。"],
  [/^The server failed\..*/, "服务器出错，原因见其日志。"],
];
