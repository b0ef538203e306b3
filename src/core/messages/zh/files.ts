import type { Excess, files as english, Foreign, Parsed } from "../en/files.ts";
import { grouped, quoted, quotedList } from "../format.ts";

export const placeOf = ({ name, line }: { name: string; line?: number }) =>
  line ? `${name} 的第 ${line} 行` : `${name} `;

const SYSTEM_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "没有这个文件或文件夹，请检查路径。",
  ENOTDIR: "路径中有一段不是文件夹，请检查路径。",
  EISDIR: "这是一个文件夹，请指定文件。",
  EACCES: "没有权限，请修改权限或换一个路径。",
  EPERM: "没有权限，请关闭正在使用它的程序，或换一个路径。",
  EBUSY: "其他程序正在使用它，请先关闭。",
  EROFS: "磁盘是只读的，请换一个路径。",
  ENOSPC: "磁盘已满，请腾出空间或换一个路径。",
  EDQUOT: "磁盘配额已用完，请腾出空间或换一个路径。",
};

const FOREIGN: Record<Foreign, [string, string]> = {
  picture: ["图片", "请先用 OCR 识别出文字。"],
  recording: ["音频或视频", "请先转写成文字。"],
  oldOffice: ["带密码的 Office 文件，或旧版的 .xls、.doc 文件", "请另存为不带密码的 .xlsx 或 .docx。"],
  spreadsheet: ["其他格式的电子表格", "请另存为 .xlsx 或 CSV。"],
  falseSheet: ["用了表格扩展名的网页或 XML", "请用 Excel 或 WPS 打开，再另存为 .xlsx 或 CSV。"],
  document: ["其他格式的文档", "请另存为 .docx、PDF 或纯文本。"],
  archive: ["压缩包", "请先解压，再选择解压出的文件夹。"],
  data: ["其他格式的数据文件", "请导出为 Parquet 或 CSV。"],
  mail: ["邮件文件", "请把邮件导出为 CSV，或逐封另存为纯文本。"],
  subtitles: ["字幕文件", "请把台词导出为纯文本。"],
  xml: [" XML 文件", "请转换为 CSV 或 JSON。"],
  binary: ["二进制文件，不是文本", "请把其中的文字导出为 CSV 或纯文本。"],
};

const PARSED: Record<Parsed, [string, string]> = {
  gzip: ["gzip 数据", "请重新复制或压缩。"],
  zip: ["zip 压缩包", "请重新下载或压缩。"],
  xlsx: ["Excel 工作簿", "请另存为不带密码的 .xlsx，或者 CSV。"],
  docx: ["Word 文档", "请另存为不带密码的 .docx。"],
  parquet: ["Parquet 文件", "请重新复制或导出。"],
  pdf: ["PDF 文件", "请重新下载或导出。"],
  markdown: ["Markdown 文件", "请另存为纯文本。"],
  html: ["HTML 网页", "请另存为纯文本。"],
  npy: [".npy 文件", '请用 numpy.save(path, vectors.astype("float32")) 保存，每篇文档一行。'],
};

const SPLIT = "请拆分，或另存为纯文本。";
const STRAY_CELL = "请删除远离表格的零散单元格，或把工作表另存为 CSV。";

const EXCESS: Record<Excess, string> = {
  bytes: "字节。请拆分；JSON Lines 或 CSV 格式的表格不限大小。",
  rowGroup: "字节（单个行组）。请用较小的行组重新导出。",
  characters: "个字符。请拆成较短的文档。",
  quotedCell: "个字符（同一对引号内）。请补上结尾的引号，单元格内的引号要写两遍。",
  columns: "列。请确认它是每条记录一行的表格。",
  nesting: "层嵌套。请把记录展平。",
  values: "个值。请改存为 JSON Lines，每条记录一行。",
  tags: `个标签。${SPLIT}`,
  nestedTags: `层嵌套。${SPLIT}`,
  marks: `处换行和 Markdown 标记。${SPLIT}`,
  cells: `个单元格（含空白）。${STRAY_CELL}`,
  rows: `行。${STRAY_CELL}`,
  entries: "个词条。请确认它是词表。",
  modelBytes: "字节。请换一个模型。",
};

const UNITS: Readonly<Record<string, string>> = {
  rows: "行",
  columns: "列",
  cells: "个单元格",
  characters: "个字符",
};

export const files: typeof english = {
  "files.system": ({ action, name, fault, reason }) =>
    `无法${action === "read" ? "读取" : "写入"} ${name}：${SYSTEM_FAULTS[fault] ?? `${reason}。`}`,
  "files.damaged": ({ name, format }) => `无法把 ${name} 作为 ${PARSED[format][0]}读取。${PARSED[format][1]}`,
  "files.foreign": ({ name, kind, type }) =>
    `${name} 是${FOREIGN[kind][0]}${type ? `（${type}）` : ""}。${FOREIGN[kind][1]}`,
  "files.tooLarge": (excess) => `${placeOf(excess)}超过了 ${grouped(excess.most)} ${EXCESS[excess.of]}`,
  "files.tooCostly": ({ name, gigabytes, seconds }) =>
    `解码 ${name} 需要超过 ${gigabytes} GB 内存${seconds ? `或 ${seconds} 秒` : ""}。请分成几份重新导出。`,
  "files.empty": ({ name }) => `${name} 是空的。`,
  "files.encrypted": ({ name }) => `${name} 已加密。请另存一份不带密码的副本。`,
  "files.stdinTwice": () => "标准输入只能读一次，请只写一个 -。",
  "files.textForPath": ({ input }) =>
    `无法读取 ${quoted(input)}：没有这个文件或文件夹。如果这就是文本，请通过管道传入，并用 - 作为输入。`,
  "files.noDocuments": ({ names }) =>
    `${names.join("、") || "输入"} 中没有文档。请提供非空的文本、Markdown、HTML、docx、PDF、CSV、TSV、JSON、JSON Lines、xlsx 或 Parquet 文件。`,
  "files.noWords": ({ names, column }, option) =>
    column === undefined
      ? `${names.join("、")} 中没有任何文字。请确认文件是否选对。`
      : `${names.join("、")} 的 ${quoted(column)} 列中没有任何文字。请用 ${option("textField")} 另选一列。`,
  "files.skipped": ({ reason }) => `已跳过一个文件：${reason}`,
  "files.readme": ({ names }) => `已跳过 ${quotedList(names, 3)}，只读取表格。`,
  "files.moreSkipped": ({ count }) => `共跳过 ${grouped(count)} 个不含文档的文件。`,
  "files.unknownFormats": ({ names, count }, option) =>
    `已跳过 ${grouped(count)} 个格式未知的文件，如 ${quotedList(names)}。指定 ${option("inputFormat")} 可读取全部文件。`,
  "files.textAsTable": ({ name }, option) =>
    `已把 ${name} 当作表格读取。如果不是表格，请把 ${option("inputFormat")} 设为 text。`,
  "files.tookLines": ({ name }) => `已把 ${name} 的每一行当作一篇文档。`,
  "files.tookParagraphs": ({ name }) => `已把${name ? ` ${name} ` : "各文件"}的每一段当作一篇文档。`,
  "files.outsideArticle": ({ name, start }, option) =>
    `已略去网页正文以外的文字，例如 ${name} 中的 ${quoted(start)}。使用 ${option("lines")} 可以保留。`,

  "files.encoding": ({ name, encoding }, option) =>
    `已按 ${encoding} 编码读取 ${name}。如果不对，请用 ${option("encoding")} 指定。`,
  "files.unknownEncoding": ({ encoding }, option) =>
    `没有 ${quoted(encoding)} 这种编码。${option("encoding")} 可以是 utf-8、gbk、big5 等。`,
  "files.wrongEncoding": (place, option) =>
    `${placeOf(place)}有不符合 ${place.encoding} 编码的字节。请用 ${option("encoding")} 指定编码，或另存为 UTF-8。`,
  "files.damagedCharacter": ({ name, line, encoding }) =>
    `已按 ${encoding} 编码读取 ${name}，损坏的字符以 \ufffd 代替，第一处在第 ${line} 行。`,

  "files.scan": ({ name }) => `${name} 中没有文字。如果是扫描件，请先用 OCR 识别。`,
  "files.scannedPages": ({ name, count, pages, first }) =>
    `${name} 的 ${pages} 页中有 ${count} 页没有文字，最早的是第 ${first} 页。如果是扫描件，请先用 OCR 识别。`,
  "files.needsPdfPackage": ({ name }) =>
    `读取 ${name} 需要一个可选的软件包，但未能加载。请运行：npm install --include=optional pdfjs-dist@5.6`,

  "files.outIsFolder": ({ name }) => `无法写入 ${name}：这是一个文件夹，请指定文件名。`,
  "files.outIsInput": ({ name }) => `无法写入 ${name}：它是输入文件之一，请换一个路径。`,
  "files.xlsxOnTerminal": (_, option) => `终端无法显示 xlsx 文件，请用 ${option("out")} 指定文件。`,
  "files.tooLargeToWrite": ({ most, of }) =>
    `结果超过了 ${grouped(most)} ${UNITS[of]}，电子表格放不下。请改用 ${of === "columns" ? "" : "CSV 或 "}JSON Lines。`,
  "files.guardedCells": ({ count, example }) =>
    `有 ${grouped(count)} 个单元格可能被表格软件当作公式运行，已在开头加上 '，例如 ${quoted(example)}。xlsx 和 JSON Lines 会原样保留。`,
  "files.longCells": ({ columns }) =>
    `Excel 的单元格最多容纳 32,767 个字符，${quotedList(columns)} 列超出的部分已写入新增的列。`,
  "files.renamedColumn": ({ from, to }) => `输入中的 ${quoted(from)} 列在输出中改名为 ${quoted(to)}。`,
};
