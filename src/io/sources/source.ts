import type { ReadContext, ReadOptions } from "../options.ts";

/** Tells the user something. Of the notes that share a `topic`, only the first is told. */
export type Note = (message: string, topic?: string) => void;

/** One open input. */
export interface Source {
  /** What messages call it. */
  readonly name: string;
  readonly bytes: AsyncIterable<Buffer>;
  readonly options: ReadOptions & Pick<ReadContext, "signal" | "headings">;
  readonly note: Note;
}

/** The content of an input, for a decoder in another process. */
export interface WholeFile {
  readonly name: string;
  readonly data: Uint8Array;
}

/** One record of a file, by column name. Values are JSON-safe. */
export type Fields = Readonly<Record<string, unknown>>;

/** Reads a format that holds many documents. */
export type RecordReader = (source: Source) => AsyncIterable<Fields>;

/** What is left of a formatted document without its formatting. */
export interface Prose {
  readonly title?: string;
  /** None is blank. The first may repeat the title. */
  readonly paragraphs: readonly string[];
  /** Why a file that is not empty gave no text, and what to do about it. */
  readonly whyBlank?: string;
}

/** Reads a format in which the file is a document made of paragraphs. */
export type ProseReader = (source: Source) => Promise<Prose>;
