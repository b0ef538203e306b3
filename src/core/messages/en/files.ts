import { grouped, quoted, quotedList } from "../format.ts";
import type { OptionNamer, Wordings } from "../wording.ts";

type File = { name: string };
type Place = File & { line: number };

export const placeOf = ({ name, line }: File & { line?: number }) =>
  line ? `Line ${line} of ${name}` : name;

const SYSTEM_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder. Check the path.",
  ENOTDIR: "part of the path is not a folder. Check the path.",
  EISDIR: "it is a folder. Name a file.",
  EACCES: "permission denied. Change its permissions or choose another path.",
  EPERM: "permission denied. Close any program that has it open, or choose another path.",
  EBUSY: "another program has it open. Close it there.",
  EROFS: "the disk is read-only. Choose another path.",
  ENOSPC: "the disk is full. Free some space or choose another path.",
  EDQUOT: "the disk quota is used up. Free some space or choose another path.",
};

/** What a file that we do not read is, and what to do with it. */
const FOREIGN = {
  picture: ["a picture", "Run it through OCR first, and give the text."],
  recording: ["a recording", "Transcribe it first, and give the text."],
  oldOffice: [
    "an Office file with a password, or in the old .xls or .doc format",
    "Save it as .xlsx or .docx, without a password.",
  ],
  spreadsheet: ["a spreadsheet in another format", "Save it as .xlsx or CSV."],
  falseSheet: [
    "a web page or XML under a spreadsheet's name",
    "Open it in Excel, and save it as .xlsx or CSV.",
  ],
  document: ["a document in another format", "Save it as .docx, PDF or plain text."],
  archive: ["an archive", "Unpack it, and give the folder."],
  data: ["a data file in another format", "Export it as Parquet or CSV."],
  mail: ["saved mail", "Export the messages as CSV, or save each as plain text."],
  subtitles: ["a subtitle file", "Export its transcript as plain text."],
  xml: ["XML", "Convert it to CSV or JSON."],
  binary: ["a binary file, not text", "Export its text as CSV or plain text."],
};
export type Foreign = keyof typeof FOREIGN;

/** What a damaged file should have been, and how to get a sound one. */
const PARSED = {
  gzip: ["gzip data", "Copy or compress it again."],
  zip: ["a zip archive", "Download or make it again."],
  xlsx: ["an Excel workbook", "Save it as .xlsx, without a password, or as CSV."],
  docx: ["a Word document", "Save it as .docx, without a password."],
  parquet: ["Parquet", "Copy or export it again."],
  pdf: ["a PDF", "Download or export it again."],
  markdown: ["Markdown", "Save it as plain text."],
  html: ["a web page", "Save it as plain text."],
  npy: ["a .npy file", 'Save one row a document with numpy.save(path, vectors.astype("float32")).'],
};
export type Parsed = keyof typeof PARSED;

const SPLIT = "Split it, or save it as plain text.";
const STRAY_CELL = "Delete any stray cell far from the table, or save the sheet as CSV.";

/** What there is too much of, and the remedy. */
const EXCESS = {
  bytes: "bytes of data. Split it. A table may be any size as JSON Lines or CSV.",
  rowGroup: "bytes in one row group. Export it again, with smaller row groups.",
  characters: "characters. Split it into shorter documents.",
  quotedCell: "characters in one quoted cell. Close the quote, and double any quote inside the cell.",
  columns: "columns. Check that it is a table, with a line for each row.",
  nesting: "levels of nesting. Flatten its records.",
  values: "values. Split it into the lines of a JSON Lines file.",
  tags: `tags. ${SPLIT}`,
  nestedTags: `levels of nesting. ${SPLIT}`,
  marks: `lines and marks of Markdown. ${SPLIT}`,
  cells: `cells, empty ones included. ${STRAY_CELL}`,
  rows: `rows. ${STRAY_CELL}`,
  entries: "entries. Check that it is a list of words.",
  modelBytes: "bytes. Choose another model.",
};
export type Excess = keyof typeof EXCESS;

const nameEncoding = (option: OptionNamer) =>
  `Name its encoding with ${option("encoding")}, or save it as UTF-8.`;

export const files = {
  "files.system": ({ action, name, fault, reason }: File & Record<"action" | "fault" | "reason", string>) =>
    `Cannot ${action} ${name}: ${SYSTEM_FAULTS[fault] ?? `${reason}.`}`,
  "files.damaged": ({ name, format, reason }: File & { format: Parsed; reason: string }) =>
    `Cannot read ${name} as ${PARSED[format][0]} (${reason}). ${PARSED[format][1]}`,
  "files.foreign": ({ name, kind, type }: File & { kind: Foreign; type?: string }) =>
    `${name} is ${FOREIGN[kind][0]}${type ? ` (${type})` : ""}. ${FOREIGN[kind][1]}`,
  "files.tooLarge": (excess: File & { line?: number; most: number; of: Excess }) =>
    `${placeOf(excess)} has more than ${grouped(excess.most)} ${EXCESS[excess.of]}`,
  "files.tooCostly": ({ name, gigabytes, seconds }: File & { gigabytes: number; seconds?: number }) =>
    `${name} takes more than ${gigabytes} GB of memory${seconds ? ` or ${seconds} seconds` : ""} to decode. Export it again in smaller parts.`,
  "files.empty": ({ name }: File) => `${name} is empty.`,
  "files.encrypted": ({ name }: File) => `${name} is encrypted. Save a copy without the password.`,
  "files.stdinTwice": () => "Standard input can be read only once. Give - once.",
  "files.textForPath": ({ input }: { input: string }) =>
    `Cannot read ${quoted(input)}: no such file or folder. If it is the text itself, pipe it in and give - as the input.`,
  "files.noDocuments": ({ names }: { names: string[] }) =>
    `Found no documents in ${names.join(", ") || "the input"}. Give text, Markdown, HTML, docx, PDF, CSV, TSV, JSON, JSON Lines, xlsx or Parquet files that are not empty.`,
  "files.noWords": ({ names, column }: { names: string[]; column?: string }, option) =>
    column === undefined
      ? `Found no words in ${names.join(", ")}. Check that it is the right file.`
      : `Found no words under ${quoted(column)} in ${names.join(", ")}. Choose another column with ${option("textField")}.`,
  "files.skipped": ({ reason }: { reason: string }) => `Skipped a file: ${reason}`,
  "files.readme": ({ names }: { names: string[] }) =>
    `Skipped ${quotedList(names, 3)}, and read the tables alone.`,
  "files.moreSkipped": ({ count }: { count: number }) =>
    `Skipped ${grouped(count)} files in all that hold no documents.`,
  "files.unknownFormats": ({ names, count }: { names: string[]; count: number }, option) =>
    `Skipped files of no known format: ${quotedList(names)}${count > names.length ? ` and ${grouped(count - names.length)} more` : ""}. ${option("inputFormat")} reads every file.`,
  "files.textAsTable": ({ name }: File, option) =>
    `Read ${name} as a table. If it is not one, set ${option("inputFormat")} to text.`,
  "files.tookLines": ({ name }: File) => `Took each line of ${name} as a document.`,
  "files.tookParagraphs": ({ name = "each formatted file" }: Partial<File>) =>
    `Took each paragraph of ${name} as a document.`,
  "files.outsideArticle": ({ name, start }: File & { start: string }, option) =>
    `Left out the text around each page's article, such as ${quoted(start)} in ${name}. ${option("lines")} keeps it.`,

  "files.encoding": ({ name, encoding }: File & { encoding: string }, option) =>
    `Read ${name} as ${encoding}. If it is not, name its encoding with ${option("encoding")}.`,
  "files.unknownEncoding": ({ encoding }: { encoding: string }, option) =>
    `Unknown encoding ${quoted(encoding)}. Give ${option("encoding")} a name such as utf-8, gbk or big5.`,
  "files.wrongEncoding": (place: Place & { encoding: string }, option) =>
    `${placeOf(place)} has bytes that are not ${place.encoding} text. ${nameEncoding(option)}`,
  "files.damagedCharacter": ({ name, line, encoding }: Place & { encoding: string }) =>
    `Read ${name} as ${encoding}, with \ufffd for each damaged character. The first is on line ${line}.`,

  "files.scan": ({ name }: File) => `${name} holds no text. If it is a scan, run it through OCR first.`,
  "files.scannedPages": ({ name, count, pages, first }: File & Record<"count" | "pages" | "first", number>) =>
    `${name} holds no text on ${count} of its ${pages} pages, starting with page ${first}. If they are scans, run it through OCR first.`,
  "files.needsPdfPackage": ({ name, reason }: File & { reason: string }) =>
    `Reading ${name} needs an optional package, which did not load (${reason}). Run: npm install --include=optional pdfjs-dist@5.6`,

  "files.outIsFolder": ({ name }: File) => `Cannot write ${name}: it is a folder. Give the name of a file.`,
  "files.outIsInput": ({ name }: File) => `Cannot write ${name}: it is one of the inputs. Give another path.`,
  "files.xlsxOnTerminal": (_: unknown, option) =>
    `A terminal cannot show an xlsx file. Name a file with ${option("out")}.`,
  "files.tooLargeToWrite": ({ most, of }: { most: number; of: string }) =>
    `The result has more than ${grouped(most)} ${of}, too many for a spreadsheet. Write it as ${of === "columns" ? "" : "CSV or "}JSON Lines.`,
  "files.guardedCells": ({ count, example }: { count: number; example: string }) =>
    `Put ' before ${count === 1 ? "1 cell" : `${grouped(count)} cells`} that a spreadsheet could run as a formula, such as ${quoted(example)}. xlsx and JSON Lines keep every cell as it is.`,
  "files.longCells": ({ columns }: { columns: string[] }) =>
    `An Excel cell holds 32,767 characters, so ${quotedList(columns)} continues in added columns.`,
  "files.renamedColumn": ({ from, to }: { from: string; to: string }) =>
    `The input's ${quoted(from)} column is written as ${quoted(to)}.`,
} satisfies Wordings;
